import type { Member } from "../contract/driver.js";
import { NodeGroupsError } from "../contract/errors.js";
import { plural } from "../parse/text.js";
import type { Resize } from "./accept.js";
import {
  type Clock,
  expectedSize,
  type Ledger,
  leavingCount,
  type Placeholder,
  requestedSize,
  staying,
  targetSize,
  withdrawn,
} from "./ledger.js";
import { currentFailure } from "./observe-launches.js";

/** A read that lags behind our last write still has the ETag which that write replaced. */
function currentEtag(ledger: Ledger): string | undefined {
  return ledger.written?.etag ?? ledger.etag;
}

/** How many VMs are back from a failed delete, in a read that is too old to show it. */
function unshownReturns({ doubts, members = [] }: Ledger): number {
  const isBack = (vm: Member): boolean => doubts.some(({ key }) => key === vm.key);
  return members.filter((vm) => vm.state === "deleting" && isBack(vm)).length;
}

/** The lowest size that a write which is not meant to shrink the group may carry. */
function safeFloor(ledger: Ledger): number {
  const etag = currentEtag(ledger);
  // Under the same ETag, the cloud refuses this write if the doubted one went through.
  const doubted = ledger.doubts.filter((doubt) => etag === undefined || doubt.etag !== etag);
  const unshown = [...ledger.trail.slice(-1), ...doubted.flatMap(({ size }) => size ?? [])];
  // A cancelled delete may have put the size back, on top of a write that reads do not show yet.
  const cancelled = ledger.removals.filter(
    ({ status, attempts }) => attempts > 1 || status === "superseded" || status === "retry",
  );
  return Math.max(
    ledger.size + unshownReturns(ledger),
    ...ledger.trail,
    ...unshown.map((size) => size + cancelled.length),
    staying(ledger).filter(({ state }) => state !== "creating").length,
  );
}

function checkMax(ledger: Ledger, delta: number, size: number, max: number): void {
  if (size <= max) return;
  throw new NodeGroupsError(
    "out-of-bounds",
    `Adding ${plural(delta, "node")} would take ${ledger.group.id} from ${targetSize(ledger)} to ` +
      `${size}, above its maximum of ${max}. Ask for fewer, or raise the maximum.`,
  );
}

export function checkCreations(ledger: Ledger, delta: number, max: number): void {
  checkMax(ledger, delta, targetSize(ledger) + delta, max);
  const unseen =
    ledger.doubts.filter(({ key }) => key === undefined).length + unshownReturns(ledger);
  if (targetSize(ledger) + unseen + delta <= max) return;
  throw new NodeGroupsError(
    "out-of-bounds",
    `${plural(unseen, "earlier write")} in ${ledger.group.id} may have left VMs ` +
      `that are not listed yet, so ${delta} more could pass its maximum of ${max}. Try again ` +
      "after the settling time.",
  );
}

/** `unpolled` counts the VMs whose delete could not be asked about, and so may have failed. */
export function planIncrease(ledger: Ledger, delta: number, max: number, unpolled: number): Resize {
  // Withdrawn capacity that the cloud still holds is asked for again first.
  const drops = withdrawn(ledger).slice(0, delta);
  const requested = requestedSize(ledger) + delta - drops.length;
  const size = Math.max(requested, safeFloor(ledger), expectedSize(ledger) + unpolled);
  checkMax(ledger, delta, size, max);
  return { size, etag: currentEtag(ledger), requested, adds: delta, drops };
}

/** The requests that a decrease withdraws: failed ones first, then the newest. */
export function planDecrease(ledger: Ledger, count: number): readonly Placeholder[] {
  const unmet = ledger.placeholders.filter((one) => !one.withdrawn).reverse();
  if (count > unmet.length) {
    throw new NodeGroupsError(
      "out-of-bounds",
      `${ledger.group.id} has a target of ${targetSize(ledger)} with ` +
        `${plural(unmet.length, "node")} unmet, so it cannot drop by ${count}: the cloud would ` +
        "choose VMs to remove. Delete the nodes that you want gone by name.",
    );
  }
  return unmet.toSorted((a, b) => Number(!a.error) - Number(!b.error)).slice(0, count);
}

/** The write that gives withdrawn capacity back, or why it has to wait. */
export function planLowering(ledger: Ledger, clock: Clock): Resize | { readonly waits: string } {
  const candidates = withdrawn(ledger);
  if (candidates.length === 0) return { waits: "nothing is withdrawn" };
  if (!ledger.members) return { waits: "the cloud does not list the members" };
  if (ledger.removals.length > 0 || leavingCount(ledger) > 0) {
    return { waits: "a delete is unsettled" };
  }
  if (
    ledger.trail.length > 0 ||
    ledger.doubts.length > 0 ||
    requestedSize(ledger) !== ledger.size
  ) {
    return { waits: "the cloud does not show the last write yet" };
  }
  const failure = currentFailure(ledger);
  const allFailed = (failure?.count ?? 0) >= ledger.placeholders.length;
  if ((ledger.launching || ledger.launches.length > 0) && !allFailed) {
    return { waits: "a launch is in flight" };
  }
  // An error alone is not enough: it stays on a placeholder while the cloud tries again.
  const all = Number.POSITIVE_INFINITY;
  const reported = ledger.failedResize ? all : failure ? (failure.count ?? all) : 0;
  const drops = candidates.filter(
    (one, at) => (one.error && at < reported) || clock.now - one.since >= clock.settleMs,
  );
  const size = ledger.size - drops.length;
  if (drops.length === 0 || size < staying(ledger).length) {
    return { waits: "the VMs may still arrive" };
  }
  return { size, etag: currentEtag(ledger), requested: size, adds: 0, drops };
}

/** The write that restores what finished deletes took off an increase, if they took any. */
export function planTopUp(ledger: Ledger, max: number): Resize | undefined {
  const { promised } = ledger;
  if (!promised?.slack || ledger.removals.length > 0) return undefined;
  if (requestedSize(ledger) !== promised.size) return undefined;
  const drops = withdrawn(ledger);
  const size = Math.min(promised.size - drops.length, max);
  if (size <= ledger.size || size < safeFloor(ledger)) return undefined;
  return { size, etag: currentEtag(ledger), requested: size, adds: 0, drops };
}
