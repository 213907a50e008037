// The writes that change a group's size. Each is a proposal: the gate has the last word.
import { NodeGroupsError } from "../contract/errors.js";
import { etagProvesSize, floor, mayFollowUnknownWrites, mayResize, mostVms } from "../gate/gate.js";
import { type Clock, finder, type Gate } from "../gate/state.js";
import { hasRecentWrites, isRelative, leaving, unanswered, unshown } from "../gate/terms.js";
import { plural } from "../parse/text.js";
import { checkMax, maxFor, nodesAfter, ownNodes } from "./bounds.js";
import { planStart, toStart } from "./parking.js";
import type { Increase, Placeholder, State } from "./state.js";
import { type Resize, type Step, type Wait, type Write, wait } from "./steps.js";
import {
  kept,
  parked,
  placed,
  queued,
  unwanted,
  vmPlaces,
  whyNeverLowered,
  withStatus,
} from "./view.js";

export function planIncrease(state: State, request: Increase, { now }: Clock): Step | Wait {
  const nodes = queued(state, request);
  if (nodes.length === 0) return { do: "finish", request };
  checkMax(state, request, nodes.length);
  const start = planStart(state, request);
  if (start) return start;
  if (state.definition.growth !== "size") return planCreation(state, request, nodes);

  const max = maxFor(state, request);
  const alone = planResize(state, nodes, max);
  // Increases that are each too small to pass the floor may pass it together.
  const later = state.requests
    .slice(state.requests.findIndex(({ id }) => id === request.id) + 1)
    .filter(({ status, retry }) => status === "open" && (retry?.at ?? now) <= now)
    .flatMap((other) => queued(state, other));
  const write =
    "do" in alone && later.length > 0 ? planResize(state, [...nodes, ...later], max) : alone;
  return "do" in write ? (alone as Wait) : { do: "send", request, write };
}

/** The size that adds exactly these nodes, if it may go now. */
function planResize(state: State, nodes: readonly Placeholder[], max: number): Resize | Wait {
  const { gate } = state;
  const resize = resizeFor(state, nodes, max);
  const { size } = resize;
  if (isRelative(gate) && !gate.learnt.sizes) {
    // An empty group is reset to 0 first, which makes the next size exact under both readings.
    const reset = planLowering(state);
    if (reset) return reset;
    if (resize.tries.length > 0 && !whyNeverLowered(state)) return whyHeld(state);
    if (resize.tries.length > 0 && gate.sizeTest) {
      return wait(
        "the group is at its maximum, and has yet to show whether its gap fills",
        "many-deletes",
      );
    }
  }
  const fits = size <= max || (isRelative(gate) && gate.learnt.sizes === "relative");
  if (!fits || nodesAfter(state, []) + parked(state).length + nodes.length > max) {
    return wait(`it would pass the maximum of ${max} until VMs have gone`);
  }
  return isExact(state, resize) && mayResize(gate, size) ? resize : whyHeld(state);
}

function resizeFor(state: State, nodes: readonly Placeholder[], max: number): Resize {
  const { gate } = state;
  const counted = placesTaken(state, max - nodes.length);
  const taken = Math.min(counted, mostPlaces(state));
  const spare = unwanted(state);
  const all = { kind: "resize", adds: nodes, tries: [], drops: [], surplus: 0 } as const;
  if (isRelative(gate)) {
    // Only a larger size launches anything, so the nodes go on top of the gap.
    if (gate.learnt.sizes) return { ...all, size: taken + nodes.length };
    const room = Math.min(nodes.length, Math.max(0, max - taken));
    const parts = { adds: nodes.slice(0, room), tries: nodes.slice(room) };
    return { ...all, ...parts, size: taken + room };
  }
  // The cloud fills every place, so those that cannot be given back come as well.
  const surplus = whyNeverLowered(state) ? Math.max(0, spare.length - nodes.length) : 0;
  const size = Math.min(taken, counted - spare.length + surplus) + nodes.length;
  return { ...all, size, surplus, drops: spare.slice(surplus) };
}

/**
 * The size that the group is heading for. Under an ETag that covers the size, the size read is
 * exact even if it still counts VMs that are being deleted, which take their places with them later.
 */
function placesTaken(state: State, most: number): number {
  const { gate } = state;
  const counted = countedPlaces(state);
  // A node whose write had no reply may have its place in that size already.
  const mayHaveLanded = withStatus(state, "queued").filter(({ unsure }) => unsure === true).length;
  const read = gate.size - gate.pendingDeletion.length - mayHaveLanded;
  const fits = read - (gate.learnt.sizes || !isRelative(gate) ? unwanted(state).length : 0) <= most;
  return etagProvesSize(gate) && fits ? Math.max(counted, read) : counted;
}

/** The most that the cloud's size can be. A placeholder may outlast its place, which is not bought again. */
function mostPlaces(state: State): number {
  const { gate } = state;
  const isKept = finder(kept(state));
  const sizes = unshown(gate);
  const { answered, serial = 0, size: sent = 0 } = sizes.at(-1) ?? {};
  const deletedSince = gate.deletes.filter((one) => one.serial > serial && !isKept(one)).length;
  const size = answered
    ? sent - deletedSince
    : Math.max(gate.size, ...sizes.map((one) => one.size ?? 0));
  // Reads may not show yet that a failed delete gave its place back, which our own nodes may need.
  const own = ownNodes(state).filter(({ status }) => status !== "queued").length;
  const withOwn = Math.min(vmPlaces(state) + own, size + gate.deletes.filter(isKept).length);
  return Math.max(vmPlaces(state), size, withOwn);
}

/** A VM whose delete had no reply, or was cancelled, may have given up its place already. */
function countedPlaces(state: State): number {
  const isKept = finder(kept(state));
  const lost = state.gate.deletes.filter(
    (one) => ["unknown", "cancelled"].includes(one.phase) && isKept(one),
  );
  return vmPlaces(state) + placed(state).length - lost.length;
}

/** Whether the size adds exactly its nodes. The gate asks only whether it can remove a VM. */
function isExact(state: State, { size, adds, tries, drops }: Resize): boolean {
  const { gate, countedResize } = state;
  const isRepeat = [...adds, ...tries].every(({ unsure }) => unsure);
  // If a size with no reply has landed, its ETag has the cloud refuse this one.
  const isUncounted = unshown(gate).some(
    ({ serial, answered, etag }) =>
      serial > countedResize && (answered || (etag === undefined && !isRepeat)),
  );
  if (isUncounted) return false;
  // The size read may still count VMs that are being deleted, which this write leaves out.
  const lag = gate.size - (size - adds.length + drops.length);
  const running = leaving(gate).length;
  if (lag <= 0) return true;
  if (isRelative(gate)) return lag <= running;
  return running === 0 || size >= gate.size + running;
}

/** In words, what keeps a size from being sent or lowered. */
export function whyHeld(state: State): Wait {
  const { gate } = state;
  const deletes = leaving(gate).length;
  const closed = whyClosed(gate);
  if (closed) return wait(closed, "many-deletes");
  if (
    unwanted(state).length > 0 &&
    floor(gate) > vmPlaces(state) + deletes &&
    !whyNeverLowered(state)
  ) {
    const cause = gate.read.launching
      ? "a launch is in flight"
      : "VMs that are not listed yet may have come";
    return wait(`${cause}, so withdrawn capacity cannot be given back yet`, "many-deletes");
  }
  if (deletes > 0)
    return wait(`${plural(deletes, "delete")} may still give capacity back`, "any-delete");
  if (hasRecentWrites(gate)) return wait("reads may not show the last write yet", "any-delete");
  return wait("the cloud's size and its VMs do not agree yet");
}

export function whyClosed(gate: Gate): string | undefined {
  if (gate.damaged)
    return "its record in the journal was damaged, and earlier writes may still land";
  if (unanswered(gate).length > 0) return "an earlier resize had no reply, and may still land";
  if (!mayFollowUnknownWrites(gate)) return undefined;
  return "with neither a journal nor an ETag, reads may not show an earlier process's writes yet";
}

/** The smallest increase that could go now in place of this one, if any could. */
export function leastIncrease(state: State, request: Increase): number | undefined {
  const [node] = queued(state, request);
  const max = maxFor(state, request);
  const most = Math.min(
    max - nodesAfter(state, []),
    floor(state.gate) + leaving(state.gate).length,
  );
  if (!node || state.definition.growth !== "size" || !Number.isFinite(most)) return undefined;
  for (let count = 1; count <= Math.max(most, 1); count++) {
    const write = planResize(state, Array(count).fill({ ...node, unsure: false }), max);
    if (!("do" in write)) return count;
  }
  return undefined;
}

/** Where VMs are created one by one, the gate keeps the maximum. */
function planCreation(state: State, request: Increase, nodes: readonly Placeholder[]): Step | Wait {
  const { gate } = state;
  const max = maxFor(state, request);
  const lost = gate.sent.flatMap(({ key = "", answered }) => (answered ? [] : { key }));
  const back = leaving(gate).filter(({ serial, accepted }) => serial && !accepted);
  const isKept = finder(kept(state));
  const unseen = [...lost, ...back].filter((vm) => !isKept(vm)).length;
  if (unseen > 0 && nodesAfter(state, []) + nodes.length + unseen > max) {
    throw new NodeGroupsError(
      "out-of-bounds",
      `${plural(unseen, "earlier write")} in ${state.id} may have left VMs that are not ` +
        `listed yet, so more could pass its maximum of ${max}. Try again after the settling time.`,
    );
  }
  const node = nodes[0] as Placeholder;
  if (mostVms(gate) < max) return { do: "send", request, write: { kind: "create", node, max } };
  return wait(
    (gate.damaged && whyClosed(gate)) || `it would pass the maximum of ${max} until VMs have gone`,
  );
}

export function previewIncrease(state: State, request: Increase): readonly Write[] {
  const starts = toStart(state, request);
  const nodes = queued(state, request).slice(starts.length);
  const max = maxFor(state, request);
  if (nodes.length === 0) return starts;
  if (state.definition.growth === "size") return [...starts, resizeFor(state, nodes, max)];
  planCreation(state, request, nodes);
  return [...starts, ...nodes.map((node) => ({ kind: "create", node, max }) as const)];
}

/** The write that gives unwanted capacity back, if one may go now, or with `foreseen` later. */
export function planLowering(state: State, foreseen = false): Resize | undefined {
  const { gate } = state;
  const spare = unwanted(state);
  if (spare.length === 0 || whyNeverLowered(state)) return undefined;
  const wanted = vmPlaces(state) + placed(state).length - spare.length;
  // Lowering only as far as the floor has the cloud retry the rest, so it is not done for a floor
  // that running deletes have raised.
  const inPart = !foreseen && !isRelative(gate) && leaving(gate).length === 0;
  const size = inPart ? Math.max(wanted, floor(gate)) : wanted;
  if (size >= gate.size || !(foreseen || mayResize(gate, size))) return undefined;
  return {
    kind: "resize",
    size,
    adds: [],
    tries: [],
    drops: spare.slice(size - wanted),
    surplus: 0,
  };
}
