import { NodeGroupsError } from "@nodegroups/core";
import type { Reading } from "@nodegroups/core/driver";
import type { models } from "oci-core";
import { keyOf, parseOcid, poolKind } from "../ids/ocid.js";
import {
  type InstancePool,
  instancePoolGroup,
  type NodePool,
  nodePoolGroup,
  type OciGroup,
  stateOf,
  withMachine,
} from "../pools/group.js";
import { instanceMembers, sortNodes } from "../pools/members.js";
import type { Selector } from "../specs/parse.js";
import { type Blueprint, bootstrapIn, configurationBlueprint } from "../templates/blueprint.js";
import type { Export, Resource } from "./documents.js";

/** The resources of several exports, each once. */
export class Catalogue {
  readonly #resources = new Map<string, { readonly from: Export; readonly resource: Resource }>();
  readonly #instances = new Map<string, Resource[]>();

  constructor(exports: readonly Export[]) {
    for (const from of exports) {
      for (const resource of from.resources) {
        if (typeof resource.id !== "string") continue;
        // A pool that is both listed and fetched has the fields of both.
        const earlier = this.#resources.get(keyOf(resource.id));
        const ordered = earlier?.resource.nodes
          ? [resource, earlier.resource]
          : [earlier?.resource, resource];
        this.#resources.set(keyOf(resource.id), {
          from: earlier?.from ?? from,
          resource: Object.fromEntries(ordered.flatMap((part) => Object.entries(part ?? {}))),
        });
      }
    }
    for (const from of exports) if (!from.truncated) this.#attach(from);
  }

  get(id: string | undefined): Resource | undefined {
    return this.#resources.get(keyOf(id ?? ""))?.resource;
  }

  blueprint(configurationId: string | undefined): Blueprint | undefined {
    const configuration: unknown = this.get(configurationId);
    if (!configuration) return undefined;
    return configurationBlueprint(configuration as models.InstanceConfiguration);
  }

  /** The pools that this export is the first to name. */
  poolsOf(from: Export): Resource[] {
    return [...this.#resources.values()].flatMap((entry) =>
      entry.from === from && poolKind(entry.resource.id) ? [entry.resource] : [],
    );
  }

  read(pool: Resource, selectors: readonly Selector[]): Reading<OciGroup> {
    try {
      if (poolKind(pool.id) === "node-pool") {
        const { nodes, nodeMetadata } = pool as NodePool;
        const { members, failure } = nodes ? sortNodes(nodes) : {};
        const group = { ...nodePoolGroup(pool, selectors), bootstrap: bootstrapIn(nodeMetadata) };
        return { group, members, failure, launching: false };
      }
      const instances = this.#instances.get(keyOf(String(pool.id))) as
        | models.InstanceSummary[]
        | undefined;
      const group = instancePoolGroup(pool as InstancePool, selectors);
      return {
        group: withMachine(group, instances ?? [], this.blueprint(group.configurationId)),
        members: instances && instanceMembers(instances),
        launching: false,
      };
    } catch {
      throw new NodeGroupsError(
        "invalid-config",
        `${pool.id} has a field of the wrong type. Export it again, and do not edit the file.`,
      );
    }
  }

  /** A list of a pool's instances does not name the pool, but its configuration may. */
  #attach({ resources }: Export): void {
    // Compute's own instance lists have `lifecycleState`, and hold VMs of no pool as well.
    const instances = resources.filter(
      (resource) => parseOcid(resource.id)?.kind === "instance" && "state" in resource,
    );
    if (instances.length === 0) return;
    const configurations = new Set(instances.map((vm) => vm.instanceConfigurationId));
    const owners = [...this.#resources].filter(
      ([key, { resource }]) =>
        poolKind(key) === "instance-pool" &&
        stateOf(resource.lifecycleState) !== "TERMINATED" &&
        resource.instanceConfigurationId !== undefined &&
        configurations.has(resource.instanceConfigurationId),
    );
    const key = owners.length === 1 ? owners[0]?.[0] : undefined;
    if (key) this.#instances.set(key, [...(this.#instances.get(key) ?? []), ...instances]);
  }
}
