import { createHash } from "node:crypto";
import type { Cloud } from "../engine/cloud.js";
import { Group } from "../engine/group.js";
import type { Model } from "../engine/types.js";
import type { Revision } from "../engine/vm.js";
import { HttpError } from "../http/exchange.js";
import { Limits } from "./limits.js";
import { catalogue } from "./shapes.js";
import type { OciGroupOptions, OciKind, OciShape, OciSimulatorOptions } from "./types.js";

export const REGION = "us-phoenix-1";
export const TENANCY = ocid("tenancy", "simulated", "");
const AVAILABILITY_DOMAIN = "Sims:PHX-AD-1";

/** A pool with what only OCI knows of it. Loose instances are in one with no name. */
export interface Pool extends OciGroupOptions {
  readonly kind: OciKind;
  readonly id: string;
  readonly compartmentId: string;
  readonly clusterId: string;
  readonly shape: string;
  readonly availabilityDomains: readonly string[];
  readonly engine: Group;
}

const NO_CAPACITY = {
  "node-pool": { code: "InternalError", message: "Out of host capacity." },
  "instance-pool": { code: "OutOfCapacity", message: "OutOfCapacity: Out of host capacity." },
};

export function ocid(type: string, seed: string, region = "phx"): string {
  const unique = createHash("sha256").update(`${type}/${seed}`).digest("hex").slice(0, 52);
  return `ocid1.${type}.oc1.${region}.aaaaaaaa${unique}`;
}

export function imageOf({ image = "oke" }: Model): string {
  return ocid("image", image);
}

/** A configuration cannot be edited, so each change of model is a new one. */
export function configurationOf({ id }: Pool, { revision }: Revision): string {
  return ocid("instanceconfiguration", revision > 0 ? `${id}/${revision}` : id);
}

/** OCI does not tell a missing thing from one that the caller may not see. */
export function notFound(): never {
  throw new HttpError(
    404,
    "NotAuthorizedOrNotFound",
    "Authorization failed or resource not found.",
  );
}

export class Tenancy {
  readonly cloud: Cloud;
  readonly compartmentId: string;
  readonly clusterId: string;
  readonly shapes: ReadonlyMap<string, OciShape>;
  readonly limits: Limits;
  /** By OCID. */
  readonly #pools = new Map<string, Pool>();
  #loose: Pool | undefined;

  constructor(cloud: Cloud, options: OciSimulatorOptions) {
    this.cloud = cloud;
    this.compartmentId = options.compartmentId ?? ocid("compartment", "nodes", "");
    this.clusterId = options.clusterId ?? ocid("cluster", "cluster");
    this.shapes = catalogue(options.shapes);
    this.limits = new Limits(this.shapes, () => [...cloud.groups].map((one) => this.owner(one)));
    this.limits.set(options.limits ?? []);
  }

  add(options: OciGroupOptions): Pool {
    const { name, kind = "node-pool", shape = "VM.Standard.E4.Flex" } = options;
    const { compartmentId = this.compartmentId, clusterId = this.clusterId } = options;
    const id = options.id ?? ocid(kind.replace("-", ""), name);
    const engine = new Group(this.cloud, options, {
      id,
      kind,
      sized: name !== "",
      leaves: kind === "node-pool" ? "slot" : "nothing",
      noCapacity: NO_CAPACITY[kind],
      room: () => this.limits.room(pool),
      names(serial, given) {
        const instanceId = ocid("instance", `${id}/${serial}`);
        const vm = given ?? `${kind === "node-pool" ? "oke" : "inst"}-${name}-${serial}`;
        return { name: vm, nodeName: vm.toLowerCase(), instanceId, providerID: instanceId };
      },
    });
    const pool: Pool = {
      ...options,
      ...{ id, kind, compartmentId, clusterId, shape, engine },
      availabilityDomains: options.availabilityDomains ?? [AVAILABILITY_DOMAIN],
    };
    this.#pools.set(id, pool);
    return pool;
  }

  get loose(): Pool {
    this.#loose ??= this.add({ name: "" });
    return this.#loose;
  }

  /** Even one that was removed. */
  owner(engine: Group): Pool {
    return this.#pools.get(engine.id) ?? notFound();
  }

  get(kind: OciKind, id: string): Pool {
    const pool = this.#pools.get(id);
    return pool?.kind === kind && this.cloud.groups.has(pool.engine) ? pool : notFound();
  }

  list(kind: OciKind, compartmentId: string | undefined): Pool[] {
    required(compartmentId);
    return [...this.cloud.groups]
      .map((engine) => this.owner(engine))
      .filter(
        (pool) => pool.kind === kind && pool.name !== "" && pool.compartmentId === compartmentId,
      );
  }
}

export function required(compartmentId: string | undefined): void {
  if (!compartmentId) throw new HttpError(400, "MissingParameter", "compartmentId is required.");
}
