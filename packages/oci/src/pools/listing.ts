import { type Call, cloudFailure, readError, type Scope, type Spec } from "@nodegroups/core/driver";
import { isDenied } from "../api/errors.js";
import { inWords, keyOf, type PoolKind, poolKind } from "../ids/ocid.js";
import { type Place, selectorsOf } from "../specs/parse.js";
import type { OciGroup } from "./group.js";
import type { Pools } from "./kind.js";

type Found = Promise<Scope<OciGroup>>;

/** Finds the pools that the specs ask for, in as few calls as it can. */
export class Listing {
  readonly #pools: Readonly<Record<PoolKind, Pools>>;
  /** Where each named pool was last seen. */
  readonly #compartments = new Map<string, string>();

  constructor(pools: Readonly<Record<PoolKind, Pools>>) {
    this.#pools = pools;
  }

  async list(specs: readonly Spec[], call: Call): Promise<Scope<OciGroup>[]> {
    const selectors = selectorsOf(specs);
    const places = new Map(selectors.map((selector) => [keyOf(describe(selector)), selector]));
    const searches = [...places.values()].map((place) =>
      scoped(describe(place), () => this.#pools[place.kind].list(place, selectors, call)),
    );
    const names = specs.flatMap((spec) => (spec.type === "nodes" ? [spec.name] : []));
    const ids = [...new Map(names.map((name) => [keyOf(name), name])).values()];
    const named = (["node-pool", "instance-pool"] as const).flatMap((kind) =>
      this.#named(
        kind,
        ids.filter((id) => poolKind(id) === kind),
        call,
      ),
    );
    const scopes = await Promise.all([...searches, ...named]);
    // Bad configuration fails every scope alike, and once is enough to say so.
    const error = scopes[0]?.error;
    const alike = scopes.every((scope) => scope.error?.message === error?.message);
    return error?.code === "invalid-config" && alike ? [{ scope: "oci", error }] : scopes;
  }

  /**
   * Each named pool is a scope of its own, so that none can fail another. Pools that share a
   * compartment share its listing, and a pool not seen before is first sought beside the first one.
   */
  #named(kind: PoolKind, ids: readonly string[], call: Call): Found[] {
    const pools = this.#pools[kind];
    const known = new Map(ids.map((id) => [id, this.#compartments.get(id)]));
    const neighbours = new Map<string | undefined, number>();
    for (const place of known.values()) neighbours.set(place, (neighbours.get(place) ?? 0) + 1);
    const cold = neighbours.get(undefined) === ids.length;

    const listings = new Map<string, Promise<Map<string, OciGroup>>>();
    const listed = (compartmentId: string): Promise<Map<string, OciGroup>> => {
      const listing =
        listings.get(compartmentId) ??
        pools.list({ kind, compartmentId }, [], call).then(
          (groups) => new Map(groups.map((group) => [group.key, group])),
          (error: unknown) => {
            // A policy may allow single pools only. Any other failure would meet each of them too.
            if (isDenied(cloudFailure(error))) return new Map<string, OciGroup>();
            throw error;
          },
        );
      listings.set(compartmentId, listing);
      return listing;
    };

    const find = (id: string, where: () => Promise<string | undefined>): Found =>
      scoped(`${inWords(kind)} ${id}`, async () => {
        const compartment = await where();
        const inListing = compartment ? (await listed(compartment)).get(keyOf(id)) : undefined;
        const group = inListing ?? (await pools.find(id, call));
        this.#compartments.set(id, group.compartmentId);
        return [group];
      });

    let first: Found | undefined;
    return ids.map((id) => {
      const leader = first;
      const found = find(id, async () => {
        if (cold) return ids.length > 2 ? (await leader)?.groups?.[0]?.compartmentId : undefined;
        return (neighbours.get(known.get(id)) ?? 0) > 1 ? known.get(id) : undefined;
      });
      first ??= found;
      return found;
    });
  }
}

function describe({ kind, compartmentId, clusterId }: Place): string {
  return `${inWords(kind)}s${clusterId ? ` of ${clusterId}` : ""} in ${compartmentId}`;
}

async function scoped(scope: string, list: () => Promise<OciGroup[]>): Found {
  try {
    // Pages can overlap while pools come and go.
    const groups = new Map((await list()).map((group) => [group.key, group]));
    return { scope, groups: [...groups.values()] };
  } catch (error) {
    return { scope, error: readError(error, "OCI") };
  }
}
