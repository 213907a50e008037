import { NodeGroupsError } from "@nodegroups/core";
import { Cache, type Call, cloudFailure } from "@nodegroups/core/driver";
import type { Api } from "../api/api.js";
import { isDenied } from "../api/errors.js";
import { compute } from "../api/services.js";
import { type Blueprint, configurationBlueprint } from "../templates/blueprint.js";
import type { InstancePoolGroup } from "./group.js";

const TTL_MS = 3_600_000;
/** How many configurations a refresh reads for pools that have members. */
const MOST_IN_A_REFRESH = 16;

interface Seen {
  size?: number;
  /** A configuration never changes: a pool is given a new one. */
  read?: { readonly id: string; readonly blueprint: Blueprint };
  deniedUntil?: number;
}

/** Instance pools' configurations, which alone say whether a pool is preemptible. */
export class Configurations {
  readonly #api: Api;
  readonly #blueprints = new Cache<Blueprint>(TTL_MS);
  readonly #pools = new Map<string, Seen>();
  readonly #refreshes = new WeakMap<Call, { pools: number; spent: number }>();
  readonly #full = new WeakSet<Call>();

  constructor(api: Api) {
    this.#api = api;
  }

  /** This refresh leaves none for later, since it may be the only one that its caller makes. */
  readAll(call: Call): void {
    this.#full.add(call);
  }

  /** The pool's present configuration, if anything has read it. */
  known(pool: InstancePoolGroup): Blueprint | undefined {
    const read = this.#pools.get(pool.key)?.read;
    return read?.id === pool.configurationId ? read?.blueprint : undefined;
  }

  async get(
    pool: InstancePoolGroup,
    call: Call,
    options?: { readonly retry: boolean },
  ): Promise<Blueprint> {
    const id = pool.configurationId;
    if (!id) throw new NodeGroupsError("unsupported", `${pool.id} has no instance configuration.`);
    const blueprint = await this.#blueprints.get(id, async () => {
      const reply = await this.#api.read(
        call,
        compute,
        "GetInstanceConfiguration",
        (client) => client.getInstanceConfiguration({ instanceConfigurationId: id }),
        options,
      );
      const { instanceConfiguration: found } = reply;
      if (found.id || found.instanceDetails) return configurationBlueprint(found);
      throw new NodeGroupsError("unavailable", `OCI gave no details of ${id}.`);
    });
    this.#seen(pool).read = { id, blueprint };
    return blueprint;
  }

  /**
   * Call it as a read of a pool begins, and its result once the members are known. That gives the
   * configuration if it is known or cheap to read, and never fails for it.
   *
   * Reading them all would double a large fleet's first refresh. So they then wait for the pools'
   * routine rereads, which are spread out. No write, and no pool that is resizing, is held up.
   */
  expect(
    call: Call,
    fresh: boolean,
  ): (pool: InstancePoolGroup, empty: boolean) => Promise<Blueprint | undefined> {
    const refresh = this.#refreshes.get(call) ?? { pools: 0, spent: 0 };
    this.#refreshes.set(call, refresh);
    refresh.pools++;
    return async (pool, empty) => {
      const seen = this.#seen(pool);
      const { size, deniedUntil = 0 } = seen;
      seen.size = pool.size;
      const known = this.known(pool);
      if (known) return known;
      // An empty pool has nothing else to say what it launches.
      if (!empty) {
        const timely = size === undefined ? refresh.pools <= MOST_IN_A_REFRESH : size === pool.size;
        if (fresh || Date.now() < deniedUntil) return undefined;
        const due = this.#full.has(call) || (timely && refresh.spent++ < MOST_IN_A_REFRESH);
        if (!due) return undefined;
      }
      return this.get(pool, call, { retry: false }).catch((error: unknown) => {
        // It takes a permission of its own.
        if (isDenied(cloudFailure(error))) seen.deniedUntil = Date.now() + TTL_MS;
        return undefined;
      });
    };
  }

  #seen({ key }: InstancePoolGroup): Seen {
    const seen = this.#pools.get(key) ?? {};
    this.#pools.set(key, seen);
    return seen;
  }
}
