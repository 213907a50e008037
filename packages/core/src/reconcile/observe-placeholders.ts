// Keeps one placeholder for each node that a group with a size is short of.
import { finder, type Vm } from "../gate/state.js";
import { hasRecentWrites, isRelative, isSettled, leaving, unshown } from "../gate/terms.js";
import { FOUND, wasFound } from "./bounds.js";
import { placeholderId } from "./placeholder-ids.js";
import { addPlaceholders, changePlaceholders, dropPlaceholders } from "./placeholders.js";
import type { Launch, Placeholder, State } from "./state.js";
import { kept, placed, vmPlaces, withStatus } from "./view.js";

/** Far above any cloud's largest group, so that a nonsensical size cannot exhaust memory. */
const MOST_FOUND = 10_000;

export function fitPlaceholders(
  before: State,
  { arrived, vanished }: { readonly arrived: readonly Vm[]; readonly vanished: readonly Vm[] },
  /** The latest launch that was running at the previous read. It may have ended since. */
  launch: Launch | undefined,
): State {
  const state = deliver(undeliver(before, vanished), arrived, launch);
  if (!state.members) return state;
  return giveUpOnGap(addMissing(removeExcess(state)));
}

/** A VM that went before it had started is a missing node again. */
function undeliver(state: State, vanished: readonly Vm[]): State {
  if (vanished.length === 0) return state;
  const ours = state.delivered.filter(finder(vanished));
  const nodes = ours.map(({ placeholder }): Placeholder => ({ ...placeholder, status: "sent" }));
  const delivered = state.delivered.filter((vm) => !ours.includes(vm));
  const next = { ...state, delivered, placeholders: [...state.placeholders, ...nodes] };
  return addFound(next, vanished.length - ours.length, "sent");
}

/**
 * A VM meets a waiting request first, then cancels a withdrawal, and then a failure. A node of
 * ours that would otherwise be sent again goes before a shortfall that was only found.
 */
function rank(node: Placeholder): number {
  const { status, error } = node;
  if (status === "queued") return 1;
  if (status === "sent" && !error && wasFound(node)) return 0.25;
  return (error ? 4 : 0) + (status === "sent" ? 0 : 2);
}

function deliver(state: State, arrived: readonly Vm[], launch: Launch | undefined): State {
  const met = [...placed(state), ...unsure(state, "queued")]
    .toSorted((a, b) => rank(a) - rank(b))
    .slice(0, arrived.length);
  const delivered = met.map(({ id, request, status }, at) => {
    const { key, uid } = arrived[at] as Vm;
    return { key, uid, placeholder: { id, request, status } };
  });
  const owner = met.at(-1)?.request ?? launch?.requests.at(-1);
  const spares = sparesOf(state, owner, arrived.slice(met.length));
  const { expected } = state;
  return {
    ...dropPlaceholders(state, met),
    expected: expected && { ...expected, unmet: Math.max(0, expected.unmet - met.length) },
    delivered: [...state.delivered, ...delivered, ...spares],
  };
}

/** A cloud that overprovisions may keep a spare VM in place of another, so the request has them all. */
function sparesOf(
  state: State,
  request: string | undefined,
  vms: readonly Vm[],
): State["delivered"] {
  if (!state.definition.overprovisions || request === undefined) return [];
  return vms.map(({ key, uid }, at) => {
    const id = placeholderId(state, `${request}.spare`, state.delivered.length + at);
    return { key, uid, placeholder: { id, request, status: "sent" } };
  });
}

/** Where the size has too few places, a node that lost its place is queued again. Others go. */
function removeExcess(state: State): State {
  const { gate } = state;
  if (state.failedResize?.undone) return state;
  // Reads lag, so the size may be one too low for each delete that left its VM.
  const back = gate.deletes.filter(finder(kept(state))).length;
  const room = Math.max(0, gate.size - vmPlaces(state) + back);
  const excess = placed(state).length - room;
  const lost = unsure(state, "sent");
  // A read may predate our size. Sending that again does no harm, once the deletes have ended.
  const mayLag = unshown(gate).length > 0;
  if (mayLag && leaving(gate).length > 0) return state;
  const isSure = !hasRecentWrites(gate) && gate.pendingDeletion.length === 0 && !isRelative(gate);
  if (excess <= 0) return isSure ? changePlaceholders(state, lost, { unsure: false }) : state;
  // Failed and withdrawn nodes go first, then those that may have lost their place, then the rest.
  const order = (one: Placeholder): number => (one.unsure ? 0.5 : rank(one));
  const chosen = placed(state)
    .toSorted((a, b) => order(b) - order(a))
    .slice(0, excess);
  const requeued = chosen.filter((one) => one.unsure);
  const next = changePlaceholders(state, requeued, { status: "queued" });
  if (mayLag) return next;
  return dropPlaceholders(
    next,
    chosen.filter((one) => !one.unsure),
  );
}

/** Adds a placeholder for each further place. Those of a write with no reply are taken first. */
function addMissing(state: State): State {
  const { gate, failure, expected } = state;
  if (unshown(gate).some(({ size = 0 }) => size < gate.size)) return state;
  const vms = vmPlaces(state);
  const short = gate.read.size - vms;
  // Reads lag, so the size may still count each VM that is leaving or has just left.
  const isKept = finder(kept(state));
  const deleteOf = finder(gate.deletes);
  const mayCount =
    gate.deletes.filter((vm) => !isKept(vm)).length +
    gate.pendingDeletion.filter((vm) => !deleteOf(vm)).length;
  const foreseen = expected && mayCount > 0 ? Math.min(expected.unmet, expected.size - vms) : 0;
  const vouchedFor = Math.max(failure?.count ?? 0, foreseen);
  const least = Math.max(short - mayCount, Math.min(short, vouchedFor));
  const missing = Math.min(least, MOST_FOUND) - placed(state).length;
  if (missing <= 0) return state;

  const landed = unsure(state, "queued").slice(0, missing);
  const next = changePlaceholders(state, landed, {
    status: "sent",
    unsure: gate.deletes.length + gate.pendingDeletion.length > 0,
  });
  // Where sizes may be relative, nothing will fill a gap that no launch is at work on.
  const isGap = isRelative(gate) && !gate.read.busy && !failure && !state.failedResize;
  return addFound(next, missing - landed.length, isGap ? "unwanted" : "sent");
}

/** Once a group with relative sizes has settled, its empty places will stay empty. */
function giveUpOnGap(state: State): State {
  if (!isRelative(state.gate) || !isSettled(state.gate)) return state;
  const empty = withStatus(state, "sent").filter(({ error }) => !error);
  const lost = empty.filter((one) => one.unsure);
  const next = changePlaceholders(state, empty, { status: "unwanted" });
  return addFound(changePlaceholders(next, lost, { status: "queued" }), lost.length, "unwanted");
}

function unsure(state: State, status: Placeholder["status"]): readonly Placeholder[] {
  const gapMayFill = state.gate.learnt.sizes !== "relative";
  return withStatus(state, status).filter((one) =>
    one.unsure === "in-gap" ? gapMayFill : one.unsure,
  );
}

function addFound(state: State, count: number, status: "sent" | "unwanted"): State {
  if (count <= 0) return state;
  // Made from the size and not at random, so that the ids tend to survive a restart.
  const request = `${FOUND}${state.gate.size}.${state.shortfallsFound}`;
  const next = { ...state, shortfallsFound: state.shortfallsFound + 1 };
  return addPlaceholders(next, count, { request, status });
}
