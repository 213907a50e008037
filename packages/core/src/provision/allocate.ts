// Shares out nodes among the groups of one tier. It is pure.

/** A group that may be given nodes. */
export interface Offer<G> {
  readonly group: G;
  /** At least one. The cloud is taken to spread a group's nodes evenly over them. */
  readonly zones: readonly string[];
  readonly hourly: number | undefined;
  readonly spot: boolean;
  /** An increase would have to wait. */
  readonly waits: boolean;
}

/** A plan so far. */
export interface Allocation<G> {
  readonly nodes: Map<G, number>;
  /** The nodes in each zone, with those that are there already. */
  readonly zones: Map<string, number>;
  /** The nodes that have no group yet. */
  left: number;
  /** What is left to spend, in USD an hour. */
  budget: number;
}

/** Whether a group has room for one more node on top of a plan. */
export type HasRoom<G> = (group: G, nodes: ReadonlyMap<G, number>) => boolean;

/** Sums of prices and of shares of a node are not exact. */
const ROUNDING = 1e-9;

export function isAffordable(hourly: number | undefined, budget: number): boolean {
  return (hourly ?? 0) <= budget + ROUNDING;
}

export function allocate<G>(
  before: Allocation<G>,
  offers: readonly Offer<G>[],
  strategy: "spread" | "cheapest",
  hasRoom: HasRoom<G>,
): Allocation<G> {
  const spreading = (nodes: number): Allocation<G> => fill(before, offers, nodes, hasRoom);
  if (strategy === "cheapest") return spreading(0);
  const spread = spreading(before.left);
  if (spread.left === 0 || before.budget === Number.POSITIVE_INFINITY) return spread;

  // The count comes before the spread, so spread only as many nodes as the budget can bear.
  let best = spreading(0);
  if (best.left >= spread.left) return spread;
  for (let [fits, fails] = [0, before.left]; fails - fits > 1; ) {
    const middle = Math.floor((fits + fails) / 2);
    const tried = spreading(middle);
    if (tried.left > best.left) fails = middle;
    else [fits, best] = [middle, tried];
  }
  return best;
}

/** Places one node at a time: the first `spread` by zone, and the rest by price. */
function fill<G>(
  before: Allocation<G>,
  offers: readonly Offer<G>[],
  spread: number,
  hasRoom: HasRoom<G>,
): Allocation<G> {
  const plan = { ...before, nodes: new Map(before.nodes), zones: new Map(before.zones) };
  const { nodes, zones } = plan;
  const crowding = (offer: Offer<G>): number =>
    offer.zones.reduce((sum, zone) => sum + (zones.get(zone) ?? 0), 0) / offer.zones.length;
  const compare = (a: Offer<G>, b: Offer<G>): number => {
    const gap = crowding(a) - crowding(b);
    const byZone = Math.abs(gap) < ROUNDING ? 0 : gap;
    const isSpreading = before.left - plan.left < spread;
    return (
      Number(a.waits) - Number(b.waits) ||
      (isSpreading ? byZone || byPrice(a, b) : byPrice(a, b) || byZone) ||
      (isSpreading ? (nodes.get(a.group) ?? 0) - (nodes.get(b.group) ?? 0) : 0)
    );
  };

  // Asked once each up front, so that a thousand full groups are not each searched for.
  const open = offers.filter(({ group }) => hasRoom(group, nodes));
  while (plan.left > 0 && open.length > 0) {
    const best = open.reduce((a, b) => (compare(a, b) <= 0 ? a : b));
    if (!isAffordable(best.hourly, plan.budget) || !hasRoom(best.group, nodes)) {
      open.splice(open.indexOf(best), 1);
      continue;
    }
    nodes.set(best.group, (nodes.get(best.group) ?? 0) + 1);
    addNode(zones, best.zones);
    plan.budget -= best.hourly ?? 0;
    plan.left--;
  }
  return plan;
}

/** Counts a node that is in one of these zones. */
export function addNode(counts: Map<string, number>, zones: readonly string[]): void {
  for (const zone of zones) counts.set(zone, (counts.get(zone) ?? 0) + 1 / zones.length);
}

/** Groups with no price come last, and spot first among them. */
function byPrice<G>(a: Offer<G>, b: Offer<G>): number {
  if (a.hourly === undefined && b.hourly === undefined) return Number(b.spot) - Number(a.spot);
  return (a.hourly ?? Number.POSITIVE_INFINITY) - (b.hourly ?? Number.POSITIVE_INFINITY);
}
