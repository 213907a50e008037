import type { Charge, Offering } from "../contract/needs.js";
import type { Headroom } from "../contract/provider.js";
import { finder } from "../gate/state.js";
import { type Books, kept, targetSize } from "../ledger/ledger.js";
import { gapAdvice, planIncrease } from "../ledger/plan-size.js";
import { plural } from "../parse/text.js";

// How many nodes each kind of limit allows. Where that is uncertain, these give the most.

export type Limit = Omit<Headroom, "unknown">;

export function underMaximum(books: Books, max: number): Limit {
  const target = targetSize(books);
  const doomed = kept(books).filter(finder(books.ledger.doomed)).length;
  const size = Math.max(target, planIncrease(books, 0, Number.POSITIVE_INFINITY).size - doomed);
  const message = `The maximum is ${max}, and the target is ${target}. ${gapAdvice(books) ?? ""}`;
  return { nodes: Math.max(0, max - size), limitedBy: "max-size", message: message.trim() };
}

/** `left` is what a quota has left, if that is known. */
export function underQuota(
  offerings: readonly Offering[],
  left: (charge: Charge) => number | undefined,
): Limit | undefined {
  const fits = offerings.map(({ charges }) =>
    charges.flatMap((charge) => fit(charge, left(charge)) ?? []).sort((a, b) => a.nodes - b.nodes),
  );
  // Each offering is held to its tightest quota, and all together to any that they share.
  const tightest = fits.flatMap(([first]) => first ?? []);
  if (tightest.length === 0 || tightest.length < fits.length) return undefined;
  const shared = fits
    .flat()
    .filter(({ quota }) => fits.every((own) => own.some((one) => one.quota === quota)));
  const [binding = []] = [mostOfEach(tightest), ...mostOfEach(shared).map((one) => [one])].sort(
    (a, b) => total(a) - total(b),
  );
  const nodes = total(binding);
  const causes = binding.map(({ cause }) => cause).join("; ");
  const message = `There is quota for ${plural(nodes, "more node")}: ${causes}.`;
  return { nodes, limitedBy: "quota", message };
}

interface Fit {
  readonly quota: string;
  readonly nodes: number;
  readonly cause: string;
}

/** Fractions of an OCPU do not add up exactly. */
const ROUNDING = 1e-6;

function fit({ quota, title, amount }: Charge, available: number | undefined): Fit | undefined {
  if (available === undefined || !(amount > 0)) return undefined;
  const left = Math.max(0, available);
  const cause = `${title} has ${Number(left.toFixed(3))} left, and a node takes ${amount}`;
  return { quota, nodes: Math.floor(left / amount + ROUNDING), cause };
}

function mostOfEach(fits: readonly Fit[]): Fit[] {
  const ascending = fits.toSorted((a, b) => a.nodes - b.nodes);
  return [...new Map(ascending.map((one) => [one.quota, one])).values()];
}

function total(fits: readonly Fit[]): number {
  return fits.reduce((sum, { nodes }) => sum + nodes, 0);
}
