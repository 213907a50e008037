// What a write's reply changes. With no operation, the reply was lost.
import type { Member, Operation } from "../contract/driver.js";
import type { Clock } from "../gate/state.js";
import { leaving } from "../gate/terms.js";
import { changePlaceholders, dropPlaceholders } from "./placeholders.js";
import { admit, dropVms, findRequest } from "./requests.js";
import type { Delete, Placeholder, Request, State } from "./state.js";
import type { Creation, Removal, Resize } from "./steps.js";
import { placed, vmPlaces } from "./view.js";

export function acceptResize(
  before: State,
  request: Request,
  write: Resize,
  operation: Operation | undefined,
  clock: Clock,
): State {
  const state = withdrawFor(before, request, clock);
  const { gate } = state;
  const { size, adds, tries, drops } = write;
  const nodes = [...adds, ...tries];
  if (!operation) return changePlaceholders(state, nodes, { unsure: true });

  // A delete that ends after this size may take a place off it.
  const unsure = leaving(gate).length + gate.pendingDeletion.length > 0;
  const known = new Set(state.placeholders.map(({ id }) => id));
  // While the write was on its way, a request may have been cancelled, or its nodes withdrawn.
  const dropped = adds
    .filter(({ id }) => !known.has(id))
    .map((one): Placeholder => {
      return {
        ...one,
        unsure: false,
        status: findRequest(state, one.request) ? "unwanted" : "sent",
      };
    });
  let next = dropPlaceholders(
    { ...state, placeholders: [...state.placeholders, ...dropped] },
    drops,
  );
  next = changePlaceholders(
    next,
    adds.filter(({ id }) => known.has(id)),
    { status: "sent", unsure },
  );
  next = changePlaceholders(next, tries, { unsure: "in-gap" });

  const grows = nodes.length > 0;
  // A lower size that still leaves a shortfall has the cloud try for it again.
  const followed = (grows || size > vmPlaces(state)) && operation.poll !== undefined;
  const requests = [...new Set(nodes.map(({ request }) => request))];
  const launch = { serial: gate.lastResize, operation, requests };
  return {
    ...next,
    resizedTo: size,
    countedResize: gate.lastResize,
    expected: undefined,
    launches: followed ? [...state.launches, launch] : state.launches,
    failedResize: grows ? undefined : state.failedResize,
    oldFailureId: grows ? (state.failure?.id ?? state.oldFailureId) : state.oldFailureId,
  };
}

/** A withdrawal takes effect only with its lowering, so that a refusal leaves the target alone. */
function withdrawFor(state: State, { id }: Request, clock: Clock): State {
  const request = findRequest(state, id);
  try {
    return request ? admit(state, request, clock) : state;
  } catch {
    // Another request has withdrawn the same nodes meanwhile. The next plan fails this one.
    return state;
  }
}

export function acceptCreation(
  state: State,
  { node }: Creation,
  operation: Operation & { readonly member: Member },
  { now, settleMs }: Clock,
): State {
  const { member } = operation;
  const { key, uid } = member;
  const launch = { serial: state.gate.counter, operation, requests: [node.request], key };
  return {
    ...dropPlaceholders(state, [node]),
    unlisted: [...state.unlisted, { ...member, state: "creating", until: now + settleMs }],
    delivered: [...state.delivered, { key, uid, placeholder: node }],
    launches: operation.poll ? [...state.launches, launch] : state.launches,
  };
}

export function acceptRemoval(
  state: State,
  request: Delete,
  { members }: Removal,
  operation: Operation | undefined,
): State {
  const attempts = request.attempts + 1;
  const deletion = { serial: state.gate.counter, operation: operation ?? {}, attempts };
  const next = { ...state, vmWrites: [...state.vmWrites, deletion] };
  if (!operation) return next;
  const open = findRequest(state, request.id) as Delete | undefined;
  const unmet = placed(state).length;
  const expected = unmet > 0 ? { size: vmPlaces(state) + unmet, unmet } : undefined;
  return { ...(open ? dropVms(next, open, members, true) : next), expected };
}

export function acceptPowerOff(state: State, key: string, { now, settleMs }: Clock): State {
  return { ...state, stopping: [...state.stopping, { key, until: now + settleMs }] };
}
