// The state gives the loop its next step. Requests are taken in the order in which they came.
import { NodeGroupsError } from "../contract/errors.js";
import { observe } from "../gate/observe.js";
import { type Clock, finder } from "../gate/state.js";
import { leaving, unanswered } from "../gate/terms.js";
import { planDelete, previewDelete } from "./plan-delete.js";
import { leastIncrease, planIncrease, planLowering, previewIncrease } from "./plan-size.js";
import { addRequest, admit, findRequest, newIncrease } from "./requests.js";
import type { Delete, Increase, Request, State } from "./state.js";
import { type Step, type Wait, type Write, wait } from "./steps.js";
import { openRequests, queued, unwanted } from "./view.js";

/** Nothing can be done now. It says why for each open request, by id. */
export interface Idle {
  readonly do: "idle";
  readonly waits: ReadonlyMap<string, Wait>;
}

export function plan(state: State, clock: Clock): Step | Idle {
  const waits = new Map<string, Wait>();
  for (const request of state.requests) {
    if (request.status !== "open") continue;
    try {
      const step = planRequest(state, request, waits, clock);
      if (step.do !== "wait") return step;
      if (isOverdue(request, clock)) throw gaveUp(state, request, step, clock);
      waits.set(request.id, step);
    } catch (error) {
      if (error instanceof NodeGroupsError) return { do: "fail", request, error };
      throw error;
    }
  }
  return { do: "idle", waits };
}

/** `waits` holds the earlier requests that must wait. Throws if this one is to fail. */
function planRequest(
  state: State,
  request: Request,
  waits: ReadonlyMap<string, Wait>,
  clock: Clock,
): Step | Wait {
  if (!request.admitted) return planAdmission(state, request, clock);
  if (request.kind === "decrease") return { do: "finish", request };
  const next =
    request.kind === "increase"
      ? planIncrease(state, request, clock)
      : planDelete(state, request, clock);
  if (next.do !== "send") return next;
  const { retry } = request;
  if (retry && clock.now < retry.at) return wait(retry.error.message.replace(/\.$/, ""));
  // Neither changes the size, so neither conflicts with any other request.
  if (next.write.kind === "park" || next.write.kind === "start") return next;
  const earlier =
    request.kind === "increase"
      ? deleteAhead(state, request)
      : increaseAhead(state, next.write, waits);
  return earlier ? wait(`an earlier request, to ${earlier.what}, goes first`) : next;
}

function planAdmission(state: State, request: Request, clock: Clock): Step {
  const next = admit(state, request, clock);
  const admitted = findRequest(next, request.id) as Request;
  if (admitted.kind === "delete") {
    // The batch is checked whole before any of it takes effect.
    const check = planDelete(next, admitted, clock);
    if (check.do === "confirm" || (check.do === "assess" && request.dryRun === true)) return check;
  }
  if (request.dryRun === "check") return { do: "preview", request, writes: [] };
  if (request.dryRun) return { do: "preview", request, writes: preview(state, next, admitted) };
  // The size goes down first, because it may not while a delete is running.
  const lowers =
    withdrew(state, next).length > 0 || (request.kind === "decrease" && !request.count);
  const write = lowers && !request.retry && planLowering(next);
  return write ? { do: "send", request, write } : { do: "admit", request };
}

/** The writes that a request needs, whether or not they would have to wait. */
function preview(before: State, state: State, request: Request): readonly Write[] {
  if (request.kind === "increase") return previewIncrease(state, request);
  const withdrawn = withdrew(before, state);
  // Capacity that has failed is sure to be given back in the end.
  const foreseen = withdrawn.every(({ error }) => error);
  const lowering = withdrawn.length > 0 ? planLowering(state, foreseen) : undefined;
  const deletes = request.kind === "delete" ? previewDelete(state, request) : [];
  return lowering ? [lowering, ...deletes] : deletes;
}

function withdrew(before: State, after: State): State["placeholders"] {
  const earlier = new Set(unwanted(before));
  return unwanted(after).filter((one) => !earlier.has(one));
}

/** A delete raises the floor, so it does not pass an increase that it would keep waiting. */
function increaseAhead(
  state: State,
  write: Write,
  waits: ReadonlyMap<string, Wait>,
): Increase | undefined {
  const { pendingDeletion } = state.gate;
  const members = write.kind === "delete" ? write.members : [];
  const deletes = leaving(state.gate).length + members.length;
  const isPending = members.some(finder(pendingDeletion));
  return state.requests.find((other): other is Increase => {
    const { hurtBy } = waits.get(other.id) ?? {};
    const adds = queued(state, other).length;
    // VMs that are pending deletion stay in the floor, so a smaller increase needs them gone first.
    if (isPending && adds < pendingDeletion.length) return false;
    return hurtBy === "any-delete" || (hurtBy === "many-deletes" && deletes > adds);
  });
}

/**
 * Two sizes with no reply hold every delete. So a second one does not pass a delete that waits,
 * and an increase whose own reply was lost goes behind them all.
 */
function deleteAhead(state: State, request: Increase): Delete | undefined {
  if (unanswered(state.gate).length === 0) return undefined;
  const open = openRequests(state);
  const isRepeat = queued(state, request).some(({ unsure }) => unsure);
  const ahead = isRepeat ? open : open.slice(0, open.indexOf(request));
  return ahead.find((other) => other.kind === "delete");
}

/** The autoscaler leaves a node tainted once it is told OK, so a deferred delete has no deadline. */
export function isOverdue(request: Request, { now }: Clock): boolean {
  return now >= request.deadline && !(request.kind === "delete" && request.persistent);
}

function gaveUp(state: State, request: Request, { reason }: Wait, clock: Clock): NodeGroupsError {
  const { retry } = request;
  if (retry && clock.now < retry.at) return retry.error;
  const least = request.kind === "increase" ? leastIncrease(state, request) : undefined;
  const advice = least
    ? `The least increase that could go now is ${least}.`
    : `No ${request.kind === "increase" ? "increase" : "such request"} could go now. Try again when the group has settled.`;
  return new NodeGroupsError(
    "conflict",
    `Gave up waiting to ${request.what}: ${reason}. ${advice}`,
  );
}

/** Why an increase of one would wait, if a fresh read showed what the last one did. */
export function waitsFor(known: State, clock: Clock): string | undefined {
  const { read, tagged } = known.gate;
  const etag = read.etag ?? tagged?.etag ?? (known.definition.hasEtag ? "" : undefined);
  const gate = observe(known.gate, { ...read, etag, startedAt: clock.now }, clock);
  const request = newIncrease(known, "", 1, clock);
  try {
    const state = admit(addRequest({ ...known, gate }, request), request, clock);
    const step = planIncrease(state, request, clock);
    return step.do === "wait" ? `An increase would wait, because ${step.reason}.` : undefined;
  } catch (error) {
    // It would be refused at once.
    if (error instanceof NodeGroupsError) return undefined;
    throw error;
  }
}
