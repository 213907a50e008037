import { amend, hasCode } from "../calls/failures.js";
import type { Call, Member, Operation } from "../contract/driver.js";
import { NodeGroupsError } from "../contract/errors.js";
import { accepted, inTime, refused } from "../gate/gate.js";
import type { Gate } from "../gate/state.js";
import type { Ledger } from "../ledger/ledger.js";
import { Replan, type Turn } from "./queue.js";
import type { GroupState } from "./state.js";

export interface Request<T> {
  /** Completes "The request to …". */
  readonly what: string;
  /** The gate with this write recorded, or undefined if the gate refused it. */
  readonly recorded: Gate | undefined;
  send(call: Call, isResend: boolean): Promise<T>;
  /** The cloud would not do it twice. */
  readonly resendable: boolean;
  /** Looks for the effect of a write whose reply was lost. Finding none proves nothing. */
  effect?(): Promise<T | undefined>;
  /** The ledger once the cloud has accepted it, or with no reply once that is in doubt. */
  book(reply: T | undefined): Ledger;
}

/** The one way to the cloud for a group's writes: recorded and saved first, and then sent. */
export async function pass<T extends Operation & { readonly member?: Member }>(
  state: GroupState,
  turn: Turn,
  request: Request<T>,
): Promise<T> {
  const { link, gate: before } = state;
  const { recorded } = request;
  if (!recorded) throw new Replan("the gate does not allow it yet");
  if (state.keeper && !(await state.keeper.save(recorded))) {
    throw new Replan("another writer got there first");
  }
  state.update({ gate: recorded });
  const send = (isResend: boolean): Promise<T> =>
    turn.send(
      (call) => request.send(call, isResend),
      () => inTime(recorded, link.clock()),
    );
  const accept = (reply: T, resent: boolean): T => {
    const news = { newEtag: reply.etag, key: reply.member?.key, polled: !!reply.poll, resent };
    state.update({ gate: accepted(state.gate, news, link.clock()), ledger: request.book(reply) });
    turn.inDoubt = false;
    state.writerHeardAt = performance.now();
    return reply;
  };

  try {
    return accept(await send(false), false);
  } catch (error) {
    if (!turn.inDoubt || !(error instanceof NodeGroupsError)) {
      state.update({ gate: refused(state.gate, before) });
      if (!hasCode(error, "throttled") || !error.retryAfterMs) throw error;
      throw link.holds.add(state.writeSubject, error, error.retryAfterMs);
    }
    // Such a 5xx says why, which matters more to the caller than that it may have landed.
    if (!hasCode(error, "outcome-unknown", "unavailable")) throw error;
    const look = async (): Promise<T | undefined> => request.effect?.().catch(() => undefined);
    const reply = (await look()) ?? (request.resendable ? await send(true).catch(look) : undefined);
    if (reply) return accept(reply, true);
    turn.inDoubt = true;
    state.update({ ledger: request.book(undefined) });
    const advice = `The request to ${request.what} may or may not have taken effect; refresh to see.`;
    throw amend(error, { code: "outcome-unknown", message: `${error.message} ${advice}` });
  }
}

/**
 * Tells the journal what became of our writes, so that no other writer need wait for them. The
 * record is safe without this, so a failure is only logged.
 */
export async function saveNews(state: GroupState): Promise<void> {
  const { keeper, link } = state;
  try {
    for (let attempt = 0; attempt < 3 && keeper?.isBehind(state.gate); attempt++) {
      // A damaged record must go on holding the other writers.
      if (state.gate.blind) return;
      const gate = { ...state.gate, counter: state.gate.counter + 1 };
      if (await keeper.save(gate)) state.update({ gate });
      else await state.recall(undefined);
    }
  } catch (error) {
    const cause = (error as NodeGroupsError).message.replace(/^.*?: /, "");
    link.settings.logger.warn(
      { group: state.id },
      `The journal of ${state.id} is behind: ${cause}`,
    );
  }
}
