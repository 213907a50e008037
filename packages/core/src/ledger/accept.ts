import type { Member, Operation } from "../contract/driver.js";
import {
  type Clock,
  type Doubt,
  expectedSize,
  type Ledger,
  leavingCount,
  type Placeholder,
  type Removal,
  sameVm,
  staying,
} from "./ledger.js";
import { fitPlaceholders, newPlaceholders, without } from "./placeholders.js";

/** A size write, and what it means for the group's requests. */
export interface Resize {
  readonly size: number;
  readonly etag: string | undefined;
  /** The size that callers asked for. `size` is higher when anything lower would be unsafe. */
  readonly requested: number;
  /** How many nodes it newly asks for. */
  readonly adds: number;
  /** The placeholders that it does away with. */
  readonly drops: readonly Placeholder[];
}

export function acceptResize(
  ledger: Ledger,
  resize: Resize,
  sent: { readonly request: string; readonly operation: Operation },
  clock: Clock,
): Ledger {
  const { etag } = sent.operation;
  const until = clock.now + clock.settleMs;
  const grows = resize.adds > 0 || resize.size > ledger.size;
  const kept = without(ledger, resize.drops).map((one) => ({
    ...one,
    since: clock.now,
  }));
  // The size that we read may still count deletes that the cloud will take off later.
  const uncounted = ledger.trail.length > 0 ? ledger.removals.length : 0;
  const slack = Math.max(uncounted, ledger.promised?.slack ?? 0);
  const overlaps = resize.adds > 0 && ledger.removals.length + leavingCount(ledger) + slack > 0;
  const over = [...(ledger.written?.over ?? []), ...(resize.etag ? [resize.etag] : [])];
  // A lower size that still leaves a shortfall has the cloud try for it again.
  const launches = grows || resize.size > staying(ledger).length;
  const followed = launches && sent.operation.poll !== undefined;
  return fitPlaceholders(
    {
      ...ledger,
      trail: [...startedTrail(ledger), resize.size],
      lagsUntil: until,
      // Writing the same size relaunches the shortfall, and no read can show that it came after that.
      doubts: resize.size === ledger.size ? [...ledger.doubts, { until }] : ledger.doubts,
      written: etag ? { etag, over } : undefined,
      promised: overlaps ? { size: resize.requested, slack, until } : undefined,
      launches: followed ? [...ledger.launches, sent] : ledger.launches,
      placeholders: [...kept, ...newPlaceholders(ledger, sent.request, resize.adds, clock.now)],
      failedResize: grows || (launches && !followed) ? undefined : ledger.failedResize,
      oldFailureId: grows ? (ledger.failure?.id ?? ledger.oldFailureId) : ledger.oldFailureId,
    },
    clock.now,
  );
}

export function acceptCreation(
  ledger: Ledger,
  request: string,
  operation: Operation & { readonly member: Member },
  clock: Clock,
): Ledger {
  const { member } = operation;
  const launch = { request, operation, key: member.key };
  return {
    ...ledger,
    lagsUntil: clock.now + clock.settleMs,
    unlisted: [...ledger.unlisted, { ...member, state: "creating" }],
    launches: operation.poll ? [...ledger.launches, launch] : ledger.launches,
  };
}

/** With no `operation`, the reply was lost and the delete is only in doubt. */
export function acceptRemoval(
  ledger: Ledger,
  members: readonly Member[],
  sent: { readonly token: string; readonly operation?: Operation },
  clock: Clock,
): Ledger {
  const until = clock.now + clock.settleMs;
  const { token, operation } = sent;
  let steps = 0;
  const added = members.map((member): Removal => {
    const earlier = ledger.removals.find((removal) => sameVm(removal.member, member));
    const isRetry = earlier?.status === "retry";
    // The first attempt already lowered the target.
    if (operation && !isRetry) steps++;
    const accepted = operation?.poll ? "running" : "ended";
    const status = operation || isRetry ? accepted : "doubted";
    const attempts = (earlier?.attempts ?? 0) + 1;
    return { member, status, operation: operation ?? {}, token, attempts, until };
  });
  const next = { ...forgetRemovals(ledger, members), lagsUntil: until };
  return moveSize({ ...next, removals: [...next.removals, ...added] }, -steps, clock);
}

export function forgetRemovals(ledger: Ledger, members: readonly Member[]): Ledger {
  const removals = ledger.removals.filter(
    (removal) => !members.some((member) => sameVm(removal.member, member)),
  );
  return { ...ledger, removals };
}

/** Follows deletes, or puts them back, a node at a time: a read may catch a batch half done. */
export function moveSize(ledger: Ledger, by: number, clock: Clock): Ledger {
  if (by === 0 || !ledger.sized) return ledger;
  const from = expectedSize(ledger);
  const steps = Array.from({ length: Math.abs(by) }, (_, index) =>
    Math.max(0, from + Math.sign(by) * (index + 1)),
  );
  const { promised } = ledger;
  return {
    ...ledger,
    trail: [...startedTrail(ledger), ...steps],
    lagsUntil: clock.now + clock.settleMs,
    promised: promised && { ...promised, size: Math.max(0, promised.size + by) },
    // What is put back also comes on top of a size write whose reply was lost.
    doubts: ledger.doubts.map((doubt) =>
      by > 0 && doubt.size !== undefined ? { ...doubt, size: doubt.size + by } : doubt,
    ),
  };
}

function startedTrail(ledger: Ledger): readonly number[] {
  return ledger.trail.length > 0 ? ledger.trail : [ledger.size];
}

export function acceptDoubt(ledger: Ledger, doubt: Omit<Doubt, "until">, clock: Clock): Ledger {
  return { ...ledger, doubts: [...ledger.doubts, { ...doubt, until: clock.now + clock.settleMs }] };
}

/** Drops the reported target. The cloud's size follows when that is safe. */
export function withdraw(ledger: Ledger, chosen: readonly Placeholder[], clock: Clock): Ledger {
  if (!ledger.sized) {
    // A failed creation may have left a VM that is not listed yet, and that takes a place.
    const doubts = chosen.map(({ since }) => ({ until: since + clock.settleMs }));
    const placeholders = without(ledger, chosen);
    return { ...ledger, placeholders, doubts: [...ledger.doubts, ...doubts] };
  }
  const ids = new Set(chosen.map(({ id }) => id));
  const placeholders = ledger.placeholders.map((one) =>
    ids.has(one.id) ? { ...one, withdrawn: true } : one,
  );
  return { ...ledger, placeholders };
}

export function acceptPowerOff(ledger: Ledger, key: string, clock: Clock): Ledger {
  return { ...ledger, stopping: [...ledger.stopping, { key, until: clock.now + clock.settleMs }] };
}
