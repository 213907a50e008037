import { type Ledger, leavingCount, type Placeholder, requestedSize, staying } from "./ledger.js";
import { placeholderId } from "./placeholder-ids.js";

/** Far above any cloud's largest group, so that a nonsensical size cannot exhaust memory. */
const MOST_FOUND = 10_000;

export function newPlaceholders(
  ledger: Ledger,
  request: string,
  count: number,
  now: number,
): Placeholder[] {
  return Array.from({ length: count }, (_, index) => ({
    id: placeholderId(ledger.group, request, index + 1),
    request,
    since: now,
  }));
}

export function without(ledger: Ledger, gone: readonly Placeholder[]): readonly Placeholder[] {
  const ids = new Set(gone.map(({ id }) => id));
  return ledger.placeholders.filter(({ id }) => !ids.has(id));
}

/** Keeps one placeholder for each node that a group with a size is short of. */
export function fitPlaceholders(ledger: Ledger, now: number): Ledger {
  if (!ledger.sized) return ledger;
  const { placeholders } = ledger;
  const short = Math.max(0, requestedSize(ledger) - staying(ledger).length);
  if (short < placeholders.length) {
    // A VM that arrives meets a waiting request first, then cancels a withdrawal, then a failure.
    const rank = (one: Placeholder): number => (one.error ? 2 : 0) + (one.withdrawn ? 1 : 0);
    const met = placeholders.toSorted((a, b) => rank(a) - rank(b));
    return { ...ledger, placeholders: without(ledger, met.slice(0, placeholders.length - short)) };
  }
  // The size may still count VMs that are being deleted, and those are no shortfall.
  const sure = Math.max(short - leavingCount(ledger), Math.min(short, ledger.failure?.count ?? 0));
  const missing = Math.min(sure, MOST_FOUND) - placeholders.length;
  // A size that we only expect, as after a failed delete, is no evidence of a shortfall.
  const shown = ledger.members && (ledger.trail.length === 0 || ledger.failedResize);
  if (missing <= 0 || !shown) return ledger;
  // Made from the size and not at random, so that the ids tend to survive a restart.
  const request = `size${ledger.size}.${ledger.found}`;
  return {
    ...ledger,
    found: ledger.found + 1,
    placeholders: [...placeholders, ...newPlaceholders(ledger, request, missing, now)],
  };
}
