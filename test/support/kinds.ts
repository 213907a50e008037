import { azure } from "@nodegroups/azure";
import type { CloudDriver } from "@nodegroups/core/driver";
import { oci } from "@nodegroups/oci";
import {
  type AzureKind,
  type GroupOptions,
  type MemoryCloud,
  type MemoryCloudOptions,
  type OciKind,
  type SimulatedGroup,
  simulateAzure,
  simulateInMemory,
  simulateOci,
} from "@nodegroups/testing";

/** A running cloud, in which every group is of one kind. */
export interface Stage extends Pick<MemoryCloud, "inject" | "clearFaults"> {
  addGroup(options: GroupOptions): SimulatedGroup;
  /** A new driver that can write to the group. */
  driver(group: SimulatedGroup): CloudDriver;
  close(): Promise<void>;
}

export interface Kind {
  name: string;
  http: boolean;
  /** The cloud holds a size, as opposed to VMs that are created one by one. */
  sized: boolean;
  etags: boolean;
  /** Its driver says that sizes may be relative. */
  mayBeRelative?: boolean;
  /** `options` go to the simulator. */
  start(options?: object): Promise<Stage>;
}

function onAzure(kind: AzureKind): Kind {
  const sized = kind.startsWith("vmss");
  async function start(more = {}): Promise<Stage> {
    const sim = await simulateAzure({ logCalls: false, ...more });
    return {
      ...sim,
      addGroup: (options) => sim.addGroup({ ...options, kind }),
      driver: ({ name }) =>
        azure({
          ...sim.options,
          env: {},
          vmTemplates: sized ? {} : { [name]: sim.vmTemplate(name) },
        }),
    };
  }
  return {
    name: kind,
    http: true,
    sized,
    etags: sized,
    mayBeRelative: kind === "vmss-flexible",
    start,
  };
}

function onOci(kind: OciKind): Kind {
  async function start(more = {}): Promise<Stage> {
    const sim = await simulateOci({ logCalls: false, ...more });
    return {
      ...sim,
      addGroup: (options) => sim.addGroup({ ...options, kind }),
      driver: () => oci({ ...sim.options, env: {} }),
    };
  }
  return { name: kind, http: true, sized: true, etags: true, start };
}

function inMemory(name: string, options: MemoryCloudOptions): Kind {
  async function start(): Promise<Stage> {
    const cloud = simulateInMemory(options);
    return { ...cloud, driver: () => cloud.driver, close: async () => {} };
  }
  return {
    name,
    http: false,
    sized: options.growth !== "create",
    etags: !!options.etags,
    mayBeRelative: options.mayBeRelative,
    start,
  };
}

export const kinds: readonly Kind[] = [
  inMemory("memory with ETags", { etags: true }),
  inMemory("memory without ETags", { etags: false }),
  inMemory("memory without a size", { etags: false, growth: "create" }),
  inMemory("memory with relative sizes", { etags: true, mayBeRelative: true }),
  onAzure("vmss-uniform"),
  onAzure("vmss-flexible"),
  onAzure("availability-set"),
  onAzure("standalone"),
  onOci("node-pool"),
  onOci("instance-pool"),
];
