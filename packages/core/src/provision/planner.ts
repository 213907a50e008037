import { endsWithin } from "../calls/time.js";
import type { ProvisionOptions } from "../contract/provider.js";
import type { LiveGroup } from "../groups/live-group.js";
import type { Limit } from "../headroom/fit.js";
import { printable } from "../parse/text.js";
import { type Allocation, addNode, allocate, isAffordable, type Offer } from "./allocate.js";
import type { Attempt } from "./attempt.js";

/** Where prices only break ties, a slow price list must not hold up the nodes. */
const TIE_BREAK_WAIT_MS = 3000;

type Tier = readonly LiveGroup[];

export interface Plan {
  readonly nodes: ReadonlyMap<LiveGroup, number>;
  /** The nodes that no group has room for. */
  readonly left: number;
  /** The nodes that wait for failed VMs to give their quota back. */
  readonly heldBack: number;
  readonly passedOver: ReadonlyMap<LiveGroup, string>;
}

/** Decides which groups to ask, on their headroom and prices, and on the attempts so far. */
export class Planner {
  readonly #options: ProvisionOptions;
  readonly #attempts: readonly Attempt[];
  readonly #tiers: readonly Tier[];
  readonly #prices = new Map<LiveGroup, number | undefined>();

  constructor(options: ProvisionOptions, tiers: readonly Tier[], attempts: readonly Attempt[]) {
    this.#options = options;
    this.#tiers = tiers;
    this.#attempts = attempts;
  }

  /** Reads what a plan over the first `tiers` needs. */
  async read(tiers: number, signal: AbortSignal): Promise<void> {
    const { strategy, maxHourly } = this.#options;
    const open = this.#tiers.slice(0, tiers).map((tier) => tier.filter((one) => !this.#bar(one)));
    const priced = open.filter((tier) => tier.length > 1 || maxHourly !== undefined).flat();
    const prices = Promise.all(
      priced
        .filter((group) => !this.#prices.has(group))
        .map(async (group) => {
          this.#prices.set(group, (await group.handle.price({ signal }))?.hourly);
        }),
    );
    const mustKnow = strategy === "cheapest" || maxHourly !== undefined;
    const readQuota = (groups: Tier): Promise<unknown> =>
      Promise.all(groups.map(({ client, tracked }) => client.supply.read(tracked, signal)));
    await Promise.all([
      mustKnow ? prices : endsWithin(prices, TIE_BREAK_WAIT_MS),
      readQuota(open.flat()),
    ]);
    // A launch that ended meanwhile may have changed the usage.
    await readQuota(open.flat().filter((one) => one.client.supply.dueInMs(one.tracked) === 0));
  }

  /** Plans from memory. Act on it before any `await`, or another call may take the same quota. */
  plan(count: number, tiers: number): Plan {
    let plan = this.#start(count);
    let heldBack = 0;
    const passedOver = new Map<LiveGroup, string>();
    for (const tier of this.#tiers.slice(0, tiers)) {
      if (plan.left === 0) break;
      const offers = this.#offers(tier);
      plan = this.#allocate(plan, offers);
      if (plan.left === 0) break;
      for (const group of tier) passedOver.set(group, printable(this.#whyNoMore(group, plan)));
      const freed = Math.min(plan.left, this.#beingFreed(offers, plan) - heldBack);
      if (freed <= 0) continue;
      heldBack += freed;
      plan.left -= freed;
    }
    return { nodes: plan.nodes, left: plan.left, heldBack, passedOver };
  }

  /** Where nodes that must wait in this group could go at once, within its tier. */
  alternatives(group: LiveGroup, count: number): Plan["nodes"] {
    const tier = this.#tiers.find((one) => one.includes(group)) ?? [];
    const offers = this.#offers(tier).filter((one) => one.group !== group && !one.waits);
    const start = this.#start(count);
    const { maxHourly } = this.#options;
    // Each node that moves pays for itself out of what it would have cost here.
    const own = this.#prices.get(group) ?? 0;
    const most = maxHourly === undefined ? start.budget : own + start.budget / count;
    const affordable = offers.filter(({ hourly }) => isAffordable(hourly, most));
    return this.#allocate({ ...start, budget: Number.POSITIVE_INFINITY }, affordable).nodes;
  }

  #allocate(plan: Allocation<LiveGroup>, offers: Offer<LiveGroup>[]): Allocation<LiveGroup> {
    const { strategy = "spread" } = this.#options;
    return allocate(plan, offers, strategy, (group, nodes) => limitOf(group, nodes).nodes > 0);
  }

  #start(count: number): Allocation<LiveGroup> {
    const zones = new Map<string, number>();
    for (const group of this.#tiers.flat()) {
      const own = zonesOf(group);
      for (const { state, error, zone } of group.tracked.instances) {
        if (error || state === "stopped" || state === "deleting") continue;
        addNode(zones, zone && group.handle.zones.includes(zone) ? [zone] : own);
      }
    }
    const spent = this.#attempts.reduce(
      (sum, { group, expected }) => sum + expected * (this.#prices.get(group) ?? 0),
      0,
    );
    const { maxHourly = Number.POSITIVE_INFINITY } = this.#options;
    return { nodes: new Map(), zones, left: count, budget: maxHourly - spent };
  }

  #offers(tier: Tier): Offer<LiveGroup>[] {
    return tier
      .filter((group) => !this.#bar(group) && !this.#lacksPrice(group))
      .map((group) => ({
        group,
        zones: zonesOf(group),
        hourly: this.#prices.get(group),
        spot: group.handle.spot,
        // Once found busy, a group stays so for this call, or two would pass nodes back and forth.
        waits:
          group.client.supply.waitsFor(group.tracked) !== undefined ||
          this.#attempts.some((one) => one.group === group && one.hasWaited),
      }));
  }

  /** Why the group is not asked, whatever room it has. */
  #bar(group: LiveGroup): string | undefined {
    const { readOnlyReason, stale } = group.handle;
    if (!group.exposed) return "It is no longer a node group.";
    if (readOnlyReason) return `It is read-only: ${readOnlyReason.replace(/\.$/, "")}.`;
    if (group.state.definition.growth === "none") return "It has no VM template to grow from.";
    if (stale) return "The last refresh could not read it.";
    const errors = this.#attempts.flatMap((one) => (one.group === group && one.error) || []);
    // A request that passed the maximum was planned on old data, so it gets a second try.
    const failure = errors.find(({ code }, at) => code !== "out-of-bounds" || at > 0);
    return failure && `It failed to deliver (${failure.code}).`;
  }

  #lacksPrice(group: LiveGroup): boolean {
    return this.#options.maxHourly !== undefined && this.#prices.get(group) === undefined;
  }

  #whyNoMore(group: LiveGroup, { nodes }: Allocation<LiveGroup>): string {
    const bar = this.#bar(group);
    if (bar) return bar;
    if (this.#lacksPrice(group)) return "It has no price to hold against the hourly limit.";
    const limit = limitOf(group, nodes);
    if (limit.nodes > 0) return "Another of its nodes would pass the hourly limit.";
    if (limit.limitedBy !== "max-size" || !nodes.has(group)) return limit.message;
    return `The plan takes it to its maximum of ${group.handle.maxSize}.`;
  }

  /** How many of our failed VMs still hold quota that one of these groups is short of. */
  #beingFreed(offers: readonly Offer<LiveGroup>[], { nodes }: Allocation<LiveGroup>): number {
    const holds = ({ group: { tracked, client } }: Attempt): boolean =>
      offers.some(
        ({ group }) =>
          group.client === client &&
          client.supply.sharing(limitOf(group, nodes), [tracked]).length > 0,
      );
    return this.#attempts
      .filter((one) => one.failedVms > 0 && holds(one))
      .reduce((sum, { failedVms }) => sum + failedVms, 0);
  }
}

function limitOf({ client, tracked }: LiveGroup, nodes: ReadonlyMap<LiveGroup, number>): Limit {
  const own = [...nodes].filter(([group]) => group.client === client);
  return client.supply.limit(tracked, new Map(own.map(([one, count]) => [one.tracked, count])));
}

/** The groups of a cloud that name no zone count as one zone. */
function zonesOf({ handle: { zones, cloud } }: LiveGroup): readonly string[] {
  return zones.length > 0 ? zones : [cloud];
}
