import { randomUUID } from "node:crypto";
import { amend, hasCode } from "../calls/failures.js";
import type { Member, Operation } from "../contract/driver.js";
import { NodeGroupsError } from "../contract/errors.js";
import {
  acceptCreation,
  acceptDoubt,
  acceptRemoval,
  acceptResize,
  forgetRemovals,
  type Resize,
} from "../ledger/accept.js";
import { sameVm } from "../ledger/ledger.js";
import { plural } from "../parse/text.js";
import type { Turn } from "./queue.js";
import type { GroupState, Sighting } from "./state.js";

// Each function here sends one write, settles a lost reply, and records what the cloud accepted.

/**
 * Sends a write. If its reply is lost, looks for its effect, and sends it once more only where the
 * cloud would not do it twice. Finding no effect proves nothing, since reads lag.
 */
async function sendOnce<T>(write: {
  readonly what: string;
  readonly send: (isResend: boolean) => Promise<T>;
  readonly resendable: boolean;
  readonly effect: () => Promise<T | undefined>;
  readonly onDoubt: () => void;
}): Promise<T> {
  try {
    return await write.send(false);
  } catch (lost) {
    if (!hasCode(lost, "outcome-unknown")) throw lost;
    const nothing = (): undefined => undefined;
    let result = await write.effect().catch(nothing);
    if (!result && write.resendable) {
      result = await write.send(true).catch(() => write.effect().catch(nothing));
    }
    if (result) return result;
    write.onDoubt();
    const advice = `The request to ${write.what} may or may not have taken effect; refresh to see.`;
    throw amend(lost, { message: `${lost.message} ${advice}` });
  }
}

export async function sendResize(state: GroupState, resize: Resize, turn: Turn): Promise<void> {
  const { link, definition, ledger } = state;
  const { size, etag } = resize;
  const description = `set the size of ${state.id} from ${ledger.size} to ${size}`;
  if (!link.settings.dryRun) {
    const token = randomUUID();
    // A write of the size that the cloud already holds leaves no mark, not even a new ETag.
    const shownBefore = [ledger.size, ...ledger.trail].includes(size);
    const guard = shownBefore && ledger.removals.length > 0 ? undefined : etag;
    const operation = await sendOnce<Operation>({
      what: description,
      send: () => turn.send((call) => link.driver.setSize(definition, { size, etag, token }, call)),
      resendable: guard !== undefined || definition.retryTokens === true,
      effect: async () => {
        const { reading } = await state.readFresh(turn.signal);
        return reading.group.size === size && !shownBefore ? {} : undefined;
      },
      onDoubt: () => {
        state.ledger = acceptDoubt(
          state.ledger,
          { size, etag: guard, blind: shownBefore },
          link.clock(),
        );
      },
    }).catch((error: unknown) => {
      if (hasCode(error, "conflict")) state.ledger = { ...state.ledger, written: undefined };
      throw error;
    });
    const sent = { request: requestName(token), operation };
    state.ledger = acceptResize(state.ledger, resize, sent, link.clock());
  }
  link.announce({ group: state.id, action: "set-size", size, description });
}

export async function sendCreation(state: GroupState, turn: Turn): Promise<void> {
  const { link, definition } = state;
  const create = link.driver.create?.bind(link.driver);
  if (!create || definition.growth !== "create") {
    throw new NodeGroupsError(
      "unsupported",
      `${state.id} cannot grow: it has no size to set, and no VM template to create from.`,
    );
  }
  const description = `create a VM in ${state.id}`;
  let instances: string[] | undefined;
  if (!link.settings.dryRun) {
    const token = randomUUID();
    const operation = await sendOnce({
      what: description,
      send: (resend) => turn.send((call) => create(definition, { token, resend }, call)),
      resendable: true,
      // Only the driver knows the VM's name, and the resend asks it.
      effect: async () => undefined,
      onDoubt: () => {
        state.ledger = acceptDoubt(state.ledger, {}, link.clock());
      },
    });
    state.ledger = acceptCreation(state.ledger, requestName(token), operation, link.clock());
    instances = [operation.member.id];
  }
  link.announce({ group: state.id, action: "create", instances, description });
}

/** Calls `onGone` with the members that are on their way out, even if it then fails. */
export async function sendRemoval(
  state: GroupState,
  members: readonly Member[],
  turn: Turn,
  onGone: (members: readonly Member[]) => void,
): Promise<void> {
  const { link, definition } = state;
  const instances = members.map(({ id }) => id);
  const description = `delete ${plural(members.length, "VM")} of ${state.id}: ${instances.join(", ")}`;
  if (!link.settings.dryRun) {
    const doubted = state.ledger.removals.find(
      ({ status, member }) => status === "doubted" && members.some((one) => sameVm(one, member)),
    );
    const token = doubted?.token ?? randomUUID();
    try {
      const operation = await sendOnce<Operation>({
        what: description,
        send: () => turn.send((call) => link.driver.remove(definition, { members, token }, call)),
        resendable: definition.retryTokens === true,
        effect: async () =>
          stillThere(state, members, await state.readFresh(turn.signal)).length === 0
            ? {}
            : undefined,
        onDoubt: () => {
          state.ledger = acceptRemoval(state.ledger, members, { token }, link.clock());
        },
      });
      state.ledger = acceptRemoval(state.ledger, members, { token, operation }, link.clock());
    } catch (error) {
      if (!hasCode(error, "not-found", "conflict")) throw error;
      // Either can mean "already gone", but also no permission or a busy group. Only a read tells.
      const sighting = await state.readFresh(turn.signal).catch(() => Promise.reject(error));
      const left = stillThere(state, members, sighting);
      const gone = members.filter((member) => !left.includes(member));
      state.ledger = forgetRemovals(state.ledger, gone);
      state.absorb(sighting);
      onGone(gone);
      if (gone.length === 0) throw refused(error, instances);
      return left.length > 0 ? sendRemoval(state, left, turn, onGone) : undefined;
    }
  }
  onGone(members);
  link.announce({ group: state.id, action: "remove", instances, description });
}

function stillThere(
  state: GroupState,
  members: readonly Member[],
  { reading }: Sighting,
): readonly Member[] {
  if (!reading.members) return members;
  // A new VM that no read has listed yet is not gone for being absent.
  const known = [...reading.members, ...state.ledger.unlisted];
  return members.filter((member) => {
    const now = known.find((other) => sameVm(other, member));
    return now !== undefined && now.state !== "deleting";
  });
}

function refused(error: NodeGroupsError, instances: readonly string[]): NodeGroupsError {
  const cause =
    error.code === "not-found"
      ? "so either the permission to delete it is missing, or it no longer exists and reads lag"
      : "so try again when the group is less busy";
  const message = `${error.message} A fresh read still shows ${instances.join(", ")}, ${cause}.`;
  return amend(error, { message });
}

function requestName(token: string): string {
  return token.slice(0, 8);
}
