import { NodeGroupsError } from "../contract/errors.js";
import type { Backlog } from "../contract/hooks.js";
import { floor, leaving, mayResize, mostVms, unshown } from "../gate/gate.js";
import { type Clock, finder, hasRecentWrites } from "../gate/state.js";
import { plural } from "../parse/text.js";
import type { Resize, Withdrawal } from "./accept.js";
import { awaited, type Books, held, kept, places, targetSize, whyNeverLowered } from "./ledger.js";

// Proposals only. Each goes to the gate, which has the last word.

/** The write for what is wanted now and `adds` more. Deferred nodes go with any write. */
function propose(books: Books, adds: number, atLeast = 0): Resize {
  const { ledger, gate } = books;
  const covers = awaited(ledger).filter((one) => !one.held);
  const withdrawn = ledger.placeholders.filter((one) => one.withdrawn);
  const accounted = places(books) + held(ledger).length;
  const more = adds + covers.length;
  if (gate.read.relative) {
    // Only a larger size launches anything, so it adds to the gap and to deletes not yet counted.
    const deleting = ledger.members?.filter(({ state }) => state === "deleting").length ?? 0;
    const base = Math.max(accounted, Math.min(gate.size, accounted + deleting));
    return { size: Math.max(base + more, atLeast), adds, covers, drops: [] };
  }
  const wanted = accounted - withdrawn.length + more;
  const size = Math.max(wanted, atLeast);
  return { size, adds, covers, drops: withdrawn.slice(size - wanted) };
}

/** The write that an increase wants. Throws if that would pass the maximum. */
export function planIncrease(books: Books, adds: number, max: number): Resize {
  const { ledger } = books;
  const resize = propose(books, adds);
  const target = targetSize(books);
  const size = resize.size - kept(books).filter(finder(ledger.doomed)).length;
  if (size <= max) return resize;
  const advice = gapAdvice(books) ?? "Ask for fewer, or raise the maximum.";
  throw new NodeGroupsError(
    "out-of-bounds",
    `Adding ${plural(adds + resize.covers.length, "node")} would take ${ledger.group.id} from ` +
      `${target - resize.covers.length} to ${size}, above its maximum of ${max}. ${advice}`,
  );
}

/**
 * The increase as it may go now, if it may. One that is `overdue`, or whose floor will never drop,
 * takes the floor itself.
 */
export function readyIncrease(
  books: Books,
  wanted: Resize,
  { max, overdue }: { readonly max: number; readonly overdue: boolean },
): Resize | undefined {
  const { ledger, gate } = books;
  const fixed = !gate.read.lowering && !hasRecentWrites(gate);
  const resize = overdue || fixed ? propose(books, wanted.adds, floor(gate)) : wanted;
  // The gate would let these through, but the count would be off.
  const unknown = unshown(gate).some(
    ({ size = 0, answered, etag }) =>
      (answered || etag === undefined) && size > Math.max(gate.size, ledger.resizedTo ?? 0),
  );
  const behind = gate.read.relative && gate.size > wanted.size - wanted.adds - wanted.covers.length;
  const ready = resize.size <= max && mayResize(gate, resize.size);
  return ready && (overdue || !(unknown || behind)) ? resize : undefined;
}

/** Whether `count` more VMs may be created now. Throws if waiting would not make room. */
export function readyCreations(books: Books, count: number, max: number): boolean {
  const { ledger, gate } = books;
  const { size } = planIncrease(books, count, max);
  const lost = gate.sent.flatMap(({ key = "", answered }) => (answered ? [] : { key }));
  const back = leaving(gate).filter(({ serial, accepted }) => serial && !accepted);
  const isKept = finder(kept(books));
  const unseen = [...lost, ...back].filter((vm) => !isKept(vm)).length;
  if (unseen === 0 || size + unseen <= max) return mostVms(gate) < max;
  throw new NodeGroupsError(
    "out-of-bounds",
    `${plural(unseen, "earlier write")} in ${ledger.group.id} may have left VMs that are not ` +
      `listed yet, so more could pass its maximum of ${max}. Try again after the settling time.`,
  );
}

/** What a decrease withdraws: failed requests, the newest others, then failed and stuck VMs. */
export function planDecrease(books: Books, count: number, { now, settleMs }: Clock): Withdrawal {
  const { ledger, gate } = books;
  const unmet = ledger.placeholders.filter((one) => !one.withdrawn).reverse();
  const off = finder([...ledger.doomed, ...ledger.writtenOff]);
  const stuck = now - gate.arrivedAt >= settleMs;
  const vms = (ledger.members ?? []).filter(finder(kept(books))).filter((vm) => !off(vm));
  const useless = vms.filter(({ failed, state }) => failed || (stuck && state === "creating"));
  if (count > unmet.length + useless.length) {
    throw new NodeGroupsError(
      "out-of-bounds",
      `${ledger.group.id} has a target of ${targetSize(books)} with ` +
        `${plural(unmet.length + useless.length, "node")} unmet, so it cannot drop by ${count}: the ` +
        "cloud would choose VMs to remove. Delete the nodes that you want gone by name.",
    );
  }
  return {
    placeholders: unmet.toSorted((a, b) => Number(!a.error) - Number(!b.error)).slice(0, count),
    vms: useless.slice(0, Math.max(0, count - unmet.length)),
  };
}

/** The write that gives withdrawn capacity back, if one may go now, or with `foreseen` later. */
export function planLowering(books: Books, foreseen = false): Resize | undefined {
  const { ledger, gate } = books;
  if (withdrawnOf(books)?.never !== false) return undefined;
  const withdrawn = ledger.placeholders.filter((one) => one.withdrawn);
  const wanted = places(books) + held(ledger).length - withdrawn.length;
  const size = gate.read.relative || foreseen ? wanted : Math.max(wanted, floor(gate));
  if (size >= gate.size || !(foreseen || mayResize(gate, size))) return undefined;
  return { size, adds: 0, covers: [], drops: withdrawn.slice(size - wanted) };
}

/** The capacity that is still to be given back, and why it has not been. */
export function withdrawnOf(books: Books): Backlog["withdrawn"] {
  const nodes = books.ledger.placeholders.filter((one) => one.withdrawn).length;
  if (nodes === 0) return undefined;
  const never = whyNeverLowered(books);
  return { nodes, never: never !== undefined, reason: never ?? whyHeld(books) };
}

/** The write that asks again for what the cloud's size has lost of an increase, if one may go. */
export function planTopUp(books: Books, max: number): Resize | undefined {
  const { ledger, gate } = books;
  if (!ledger.owed || (unshown(gate).length > 0 && leaving(gate).length > 0)) return undefined;
  const asked = { gate, ledger: { ...ledger, placeholders: held(ledger) } };
  const resize = propose(asked, 0);
  const size = Math.min(resize.size, max);
  return size > gate.size && mayResize(gate, size) ? { ...resize, size } : undefined;
}

/** Where sizes may be relative, capacity with no VM behind it stays and counts toward the maximum. */
export function gapAdvice({ ledger, gate }: Books): string | undefined {
  const gap = gate.read.relative ? ledger.placeholders.filter((one) => one.withdrawn).length : 0;
  if (gap === 0) return undefined;
  return (
    `Its size of ${gate.size} counts ${plural(gap, "place")} with no VM, and lowering it may ` +
    "remove running VMs. Raise the maximum, or delete every node, after which the size is reset to 0."
  );
}

/** In words, what keeps a size from being sent or lowered. */
export function whyHeld({ gate }: Books): string {
  if (gate.blind) return "its record in the journal was damaged, and earlier writes may still land";
  if (unshown(gate).some(({ answered }) => !answered)) return "an earlier resize may still land";
  const deletes = leaving(gate).length;
  if (deletes > 0) return `${plural(deletes, "delete")} may still give capacity back`;
  if (hasRecentWrites(gate)) return "reads may not show the last write yet";
  return gate.read.launching
    ? "a launch is in flight"
    : "VMs that are not listed yet may have come";
}
