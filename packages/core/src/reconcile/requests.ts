// A request's life: it is asked for, admitted, and ended.
import type { Member } from "../contract/driver.js";
import { NodeGroupsError } from "../contract/errors.js";
import { type Clock, finder, type Vm } from "../gate/state.js";
import { plural } from "../parse/text.js";
import { checkMax, checkMin, chooseUnmet, sortNamed } from "./bounds.js";
import { addPlaceholders, changePlaceholders, dropPlaceholders } from "./placeholders.js";
import type { Decrease, Delete, Increase, Request, RequestBase, State } from "./state.js";
import type { Write } from "./steps.js";
import { queued, shown, unwanted, withStatus } from "./view.js";

const DEADLINE_IN_SETTLING_TIMES = 5;
/** Lets a small settling time still leave room for a retry. */
const SHORTEST_DEADLINE_MS = 1000;

function deadlineOf({ now, settleMs }: Clock): number {
  return now + Math.max(DEADLINE_IN_SETTLING_TIMES * settleMs, SHORTEST_DEADLINE_MS);
}

function base(id: string, what: string, clock: Clock): RequestBase {
  const times = { askedAt: clock.now, deadline: deadlineOf(clock) };
  return { id, what, ...times, status: "new", admitted: false, deferred: false, dryRun: false };
}

export function newIncrease(state: State, id: string, count: number, clock: Clock): Increase {
  const what = `add ${plural(count, "node")} to ${state.id}`;
  return { ...base(id, what, clock), kind: "increase", count, ignoreMaxSize: false };
}

export function newDecrease(state: State, id: string, count: number, clock: Clock): Decrease {
  const nodes = plural(count || unwanted(state).length, "unmet node");
  return { ...base(id, `withdraw ${nodes} from ${state.id}`, clock), kind: "decrease", count };
}

export function newDelete(
  state: State,
  id: string,
  { vms, placeholders }: Pick<Delete, "vms" | "placeholders">,
  clock: Clock,
): Delete {
  const what = `delete ${plural(vms.length + placeholders.length, "node")} from ${state.id}`;
  return {
    ...base(id, what, clock),
    kind: "delete",
    vms,
    placeholders,
    deleted: [],
    ignoreMinSize: false,
    park: "if-fit",
    persistent: false,
    attempts: 0,
    existedAt: vms.every(finder(state.members)) ? state.gate.arrivedAt : clock.now,
  };
}

export function addRequest(state: State, request: Request): State {
  return { ...state, requests: [...state.requests, request] };
}

export function findRequest(state: State, id: string): Request | undefined {
  return state.requests.find((request) => request.id === id);
}

export function changeRequest<R extends Request>(
  state: State,
  { id }: R,
  changes: Partial<R>,
): State {
  const requests = state.requests.map((one) => (one.id === id ? { ...one, ...changes } : one));
  return { ...state, requests };
}

/** Checks the whole request against the state, and has it take effect there. Throws if it may not. */
export function admit(state: State, request: Request, clock: Clock): State {
  if (request.admitted) return state;
  const next = changeRequest(state, request, { admitted: true });
  if (request.kind === "increase") {
    checkCanGrow(state);
    checkMax(state, request, request.count);
    return addPlaceholders(next, request.count, { request: request.id, status: "queued" });
  }
  if (request.kind === "decrease") return withdraw(next, chooseUnmet(state, request.count, clock));

  const placeholders = shown(state).filter(({ id }) => request.placeholders.includes(id));
  const { members, waiting, vanished } = sortNamed(state, request);
  checkMin(state, request, [...members, ...waiting], placeholders);
  const deleted = [...request.deleted, ...placeholders.map(({ id }) => id)];
  const vms = request.vms.filter(finder<Vm>([...members, ...waiting, ...vanished]));
  const changed = changeRequest(giveUpStarts(next, vms), request, { vms, deleted });
  return withdraw(changed, { placeholders, vms: [] });
}

function checkCanGrow({ definition, id }: State): void {
  if (definition.growth !== "none") return;
  throw new NodeGroupsError(
    "unsupported",
    `${id} cannot grow: it has no size to set, and no VM template to create from.`,
  );
}

/** Drops the reported target. The cloud's size follows when that is safe. */
export function withdraw(
  state: State,
  { placeholders, vms }: ReturnType<typeof chooseUnmet>,
): State {
  const unplaced = placeholders.filter(({ status }) => status !== "sent");
  const next = changePlaceholders(state, placeholders, { status: "unwanted", unsure: false });
  const offTarget = [...state.offTarget, ...vms];
  return giveUpStarts({ ...dropPlaceholders(next, unplaced), offTarget }, vms);
}

/** A caller no longer wants these VMs, so none is replaced if its start fails. */
function giveUpStarts(state: State, vms: readonly Vm[]): State {
  const isGivenUp = finder(vms);
  const delivered = state.delivered.map((vm) => (isGivenUp(vm) ? { ...vm, start: undefined } : vm));
  return { ...state, delivered };
}

/**
 * A write has gone for this request, so its earlier setbacks no longer count. A busy pool takes
 * one delete at a time, so a delete's deadline starts again, and so do those of the deletes behind it.
 */
export function madeProgress(state: State, { id, kind }: Request, clock: Clock): State {
  const place = state.requests.findIndex((one) => one.id === id);
  if (place < 0) return state;
  const requests = state.requests.map((one, at) => {
    const isRenewed = kind === "delete" && one.kind === "delete" && at >= place;
    const deadline = isRenewed ? deadlineOf(clock) : one.deadline;
    return { ...one, deadline, retry: at === place ? undefined : one.retry };
  });
  return { ...state, requests };
}

/** While its record is being saved, a write's request may be cancelled, or nodes withdrawn. */
export function isStillWanted(
  planned: State,
  state: State,
  { id }: Request,
  write: Write,
): boolean {
  if (write.kind === "resize" && unwanted(state).length > unwanted(planned).length) return false;
  const waiting = new Set(withStatus(state, "queued").map((node) => node.id));
  const sized = write.kind === "resize" ? [...write.adds, ...write.tries] : [];
  const nodes = "node" in write ? [write.node] : sized;
  return findRequest(state, id) !== undefined && nodes.every((node) => waiting.has(node.id));
}

/** Reports the request as made. Throws if memory says that it may not be. */
export function defer(state: State, request: Request, clock: Clock): State {
  const changes = { deferred: true, ...(request.kind === "delete" && { persistent: true }) };
  return changeRequest(admit(state, request, clock), request, changes);
}

/** Takes VMs out of a delete. With `gone`, the caller is told that they went. */
export function dropVms(state: State, request: Delete, vms: readonly Vm[], gone = false): State {
  const isDropped = finder(vms);
  const dropped = gone ? request.vms.filter(isDropped).map(({ id }) => id) : [];
  return changeRequest(state, request, {
    vms: request.vms.filter((vm) => !isDropped(vm)),
    deleted: [...request.deleted, ...dropped],
  });
}

/** Drops whatever of it was not sent. An increase is kept while its nodes may need sending again. */
export function endRequest(state: State, request: Request): State {
  const next = dropPlaceholders(state, queued(state, request));
  if (mayReopen(next).has(request.id))
    return changeRequest(next, request, { status: "done", retry: undefined });
  return { ...next, requests: next.requests.filter(({ id }) => id !== request.id) };
}

/** The increases whose nodes may yet lose their place, or whose parked VMs may fail to start. */
function mayReopen({ placeholders, delivered, gate }: State): ReadonlySet<string> {
  const marked = new Set(gate.marks.map(({ serial }) => serial));
  const started = delivered.flatMap((vm) =>
    vm.start && marked.has(vm.start) ? vm.placeholder : [],
  );
  const unsure = placeholders.filter((one) => one.unsure || one.status === "queued");
  return new Set([...unsure, ...started].map(({ request }) => request));
}

/** An accepted increase whose nodes were queued again is the loop's to send, with a new deadline. */
export function reopen(state: State, clock: Clock): State {
  const unsent = new Set(withStatus(state, "queued").map(({ request }) => request));
  const needed = mayReopen(state);
  const again = {
    status: "new",
    deferred: true,
    askedAt: clock.now,
    deadline: deadlineOf(clock),
  } as const;
  const reopened = state.requests.filter(({ id, status }) => status === "done" && unsent.has(id));
  const others = state.requests.filter(
    ({ id, status }) => status !== "done" || (needed.has(id) && !unsent.has(id)),
  );
  return { ...state, requests: [...others, ...reopened.map((one) => ({ ...one, ...again }))] };
}

/** A delete that the loop makes for itself, of VMs that a caller named earlier. */
export function deleteAgain(
  state: State,
  members: readonly Member[],
  how: Partial<Delete>,
  clock: Clock,
): State {
  const vms = members.map(({ key, uid, id }) => ({ key, uid, id }));
  if (!vms[0]) return state;
  const request = newDelete(
    state,
    `again-${state.gate.counter}-${vms[0].key}`,
    { vms, placeholders: [] },
    clock,
  );
  const own = {
    admitted: true,
    deferred: true,
    persistent: true,
    ignoreMinSize: true,
    park: "never",
  } as const;
  return addRequest(state, { ...request, ...own, ...how });
}

/** Leaves only what the cloud has accepted, and these requests. A read finds any shortfall again. */
export function forgetRequests(state: State, keep: (request: Request) => boolean): State {
  const ended = state.requests.filter((one) => !keep(one)).reduce(endRequest, neverResend(state));
  return { ...dropPlaceholders(ended, withStatus(state, "unwanted", "refused")), offTarget: [] };
}

/** The nodes that were sent for are not queued again, even if they turn out to have no place. */
export function neverResend(state: State): State {
  return changePlaceholders(state, withStatus(state, "sent"), { unsure: false });
}
