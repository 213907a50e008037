import { isSettled, unshown } from "../gate/gate.js";
import { finder } from "../gate/state.js";
import { type Books, held, kept, type Ledger, type Placeholder, places } from "./ledger.js";
import { placeholderId } from "./placeholder-ids.js";

/** Far above any cloud's largest group, so that a nonsensical size cannot exhaust memory. */
const MOST_FOUND = 10_000;
/** Begins the name of a shortfall. Those of our own requests are hexadecimal. */
const FOUND = "size";

export function add(
  ledger: Ledger,
  count: number,
  like: Omit<Placeholder, "id"> & { readonly request: string },
): Ledger {
  const added = Array.from({ length: count }, (_, index) => ({
    ...like,
    id: placeholderId(ledger.group, like.request, index + 1),
  }));
  return { ...ledger, placeholders: [...ledger.placeholders, ...added] };
}

/** Changes the chosen placeholders, or with no changes drops them. */
export function amendAll(
  ledger: Ledger,
  chosen: readonly Placeholder[],
  changes?: Partial<Placeholder>,
): Ledger {
  if (chosen.length === 0) return ledger;
  const ids = new Set(chosen.map(({ id }) => id));
  const placeholders = ledger.placeholders.flatMap((one) => {
    if (!ids.has(one.id)) return one;
    return changes ? { ...one, ...changes } : [];
  });
  return { ...ledger, placeholders };
}

/** Keeps one placeholder for each node that a group with a size is short of. */
export function fitPlaceholders(books: Books, change: { came: number; failed: number }): Ledger {
  const { gate } = books;
  const { relative, launching } = gate.read;
  // A VM that arrives meets a waiting request first, then cancels a withdrawal, then a failure.
  const rank = (one: Placeholder): number => (one.error ? 2 : 0) + (one.withdrawn ? 1 : 0);
  let ledger = drop(find(books.ledger, gate.size, change.failed), change.came, rank);
  if (!ledger.members) return ledger;

  // Reads lag, so the size may be off by one for each recent delete, either way.
  const back = gate.deletes.filter(finder(kept(books))).length;
  const most = Math.max(0, gate.size - places(books) + back);
  const short = gate.read.size - places(books);
  const sure = short - (gate.deletes.length - back);
  const least = Math.max(sure, Math.min(short, ledger.failure?.count ?? 0));
  const sizes = unshown(gate);
  if (sizes.length === 0 && !ledger.owed && !ledger.failedResize?.undone) {
    ledger = drop(ledger, held(ledger).length - most, (one) => -rank(one));
  }
  // Where sizes may be relative, nothing will fill a gap that no launch is at work on.
  const isGap = relative && !launching && !ledger.failure && !ledger.failedResize;
  if (sizes.every(({ size = 0 }) => size >= gate.size)) {
    ledger = find(ledger, gate.size, Math.min(least, MOST_FOUND) - held(ledger).length, isGap);
  }
  const forlorn = relative && isSettled(gate) ? held(ledger).filter((one) => !one.error) : [];
  return amendAll(ledger, forlorn, { withdrawn: true });
}

export function wasFound({ request }: Placeholder): boolean {
  return request.startsWith(FOUND);
}

function drop(ledger: Ledger, count: number, rank: (one: Placeholder) => number): Ledger {
  if (count <= 0) return ledger;
  const order = held(ledger).toSorted((a, b) => rank(a) - rank(b));
  return amendAll(ledger, order.slice(0, count));
}

function find(ledger: Ledger, size: number, count: number, withdrawn = false): Ledger {
  if (count <= 0) return ledger;
  // Made from the size and not at random, so that the ids tend to survive a restart.
  const request = `${FOUND}${size}.${ledger.found}`;
  return add({ ...ledger, found: ledger.found + 1 }, count, { request, held: true, withdrawn });
}
