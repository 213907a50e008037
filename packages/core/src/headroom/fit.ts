import type { Charge, Offering } from "../contract/needs.js";
import type { Headroom } from "../contract/provider.js";
import { plural } from "../parse/text.js";
import { blockingGap, nodesAfter } from "../reconcile/bounds.js";
import type { State } from "../reconcile/state.js";
import { targetSize } from "../reconcile/view.js";

// How many nodes each kind of limit allows. Where that is uncertain, these give the most.

export interface Limit extends Pick<Headroom, "nodes" | "limitedBy" | "message"> {
  /** The quotas that it comes from. */
  readonly quotas?: readonly Charge[];
}

export function underMaximum(state: State): Limit {
  const { max } = state.match;
  const target = targetSize(state);
  const deferred = state.requests.filter((request) => request.deferred);
  const advice = blockingGap(state);
  const nodes = advice ? 0 : max - Math.max(target, nodesAfter(state, deferred));
  const message = `The maximum is ${max}, and the target is ${target}. ${advice ?? ""}`;
  return { nodes: Math.max(0, nodes), limitedBy: "max-size", message: message.trim() };
}

export function withStandby(limit: Limit, standby: number): Limit {
  if (standby === 0) return limit;
  const message = `${limit.message} Its standby pool adds ${plural(standby, "VM")}.`;
  return { ...limit, nodes: limit.nodes + standby, message };
}

/** Parked VMs hold their quota already. */
export function withParked(limit: Limit, parked: number): Limit {
  if (parked === 0) return limit;
  const message = `${limit.message} ${plural(parked, "parked VM")} can be started.`;
  return { ...limit, nodes: limit.nodes + parked, message };
}

export interface Stock {
  /** What a quota has left, if that is known. */
  left(charge: Charge): number | undefined;
  /** How many such nodes our launches have displaced among these quotas, and in no one for sure. */
  displaced(charges: readonly Charge[]): number;
}

export function underQuota(
  offerings: readonly Offering[],
  { left, displaced }: Stock,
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
  const limitOf = (together: readonly Fit[]): Limit => {
    const taken = together.length > 1 ? wholeNodes(displaced(together)) : 0;
    const nodes = Math.max(0, total(together) - taken);
    const causes = together.map(({ cause }) => cause);
    if (taken > 0) causes.push(`launches since then take the room of ${taken}`);
    const message = `There is quota for ${plural(nodes, "more node")}: ${causes.join("; ")}.`;
    return { nodes, limitedBy: "quota", message, quotas: together };
  };
  return [mostOfEach(tightest), ...mostOfEach(shared).map((one) => [one])]
    .map(limitOf)
    .sort((a, b) => a.nodes - b.nodes)[0];
}

interface Fit extends Charge {
  readonly nodes: number;
  readonly cause: string;
}

/** Fractions of an OCPU do not add up exactly. */
const ROUNDING = 1e-6;

export function wholeNodes(nodes: number): number {
  return Math.floor(nodes + ROUNDING);
}

function fit(charge: Charge, available: number | undefined): Fit | undefined {
  const { title, amount } = charge;
  if (available === undefined || !(amount > 0)) return undefined;
  const left = Math.max(0, available);
  const cause = `${title} has ${Number(left.toFixed(3))} left, and a node takes ${amount}`;
  return { ...charge, nodes: wholeNodes(left / amount), cause };
}

function mostOfEach(fits: readonly Fit[]): Fit[] {
  const ascending = fits.toSorted((a, b) => a.nodes - b.nodes);
  return [...new Map(ascending.map((one) => [one.quota, one])).values()];
}

function total(fits: readonly Fit[]): number {
  return fits.reduce((sum, { nodes }) => sum + nodes, 0);
}
