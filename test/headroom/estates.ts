import { azure } from "@nodegroups/azure";
import { createProvider, type ProviderOptions } from "@nodegroups/core";
import { oci } from "@nodegroups/oci";
import {
  type AzureKind,
  type GroupOptions,
  type LaunchFault,
  type OciKind,
  type SimulatedGroup,
  type Simulator,
  simulateAzure,
  simulateOci,
} from "@nodegroups/testing";
import { onTestFinished, vi } from "vitest";
import type { KINDS } from "../grpc/support/clouds.js";

/** Sizes with as many CPUs, in two families that each have a quota. */
export type Family = "scarce" | "plenty";

export interface Pool extends GroupOptions {
  family?: Family;
  zones?: number[];
  spot?: boolean;
}

/** One cloud, in words that fit both. */
export interface Estate {
  sim: Simulator;
  add(pool: Pool): SimulatedGroup;
  /** Sets the scarce family's quota, in nodes. */
  allow(nodes: number): void;
  driver(): ProviderOptions["clouds"][number];
  quotaPath: string;
  stockOut: LaunchFault;
}

async function onAzure(kind: AzureKind): Promise<Estate> {
  const sim = await simulateAzure();
  const vmTemplates = {};
  return {
    sim,
    add({ family = "scarce", zones: numbers = [1], spot, ...options }) {
      const vmSize = family === "scarce" ? "Standard_D4s_v3" : "Standard_D4s_v5";
      const zones = kind === "availability-set" ? undefined : numbers.map(String);
      if (!kind.startsWith("vmss")) {
        const { properties, location } = sim.vmTemplate();
        const own = { hardwareProfile: { vmSize }, ...(spot && { priority: "Spot" }) };
        vmTemplates[options.name] = { location, zones, properties: { ...properties, ...own } };
      }
      return sim.addGroup({ ...options, kind, vmSize, zones, spot });
    },
    allow: (nodes) => sim.setQuotas({ standardDSv3Family: 4 * nodes }),
    driver: () => azure({ ...sim.options, env: {}, vmTemplates }),
    quotaPath: "/usages",
    stockOut: { code: kind === "availability-set" ? "AllocationFailed" : "ZonalAllocationFailed" },
  };
}

async function onOci(kind: OciKind): Promise<Estate> {
  const sim = await simulateOci();
  const preemptible = { preemptionAction: { type: "TERMINATE" } };
  return {
    sim,
    add({ family = "scarce", zones = [1], spot, ...options }) {
      const availabilityDomains = zones.map((zone) => `Sims:PHX-AD-${zone}`);
      const placementConfigs = availabilityDomains.map((availabilityDomain) => ({
        availabilityDomain,
        preemptibleNodeConfig: preemptible,
      }));
      const marks =
        kind === "node-pool"
          ? { body: { nodeConfigDetails: { placementConfigs } } }
          : { launchDetails: { preemptibleInstanceConfig: preemptible } };
      const shape = family === "scarce" ? "VM.Standard.E4.Flex" : "VM.Standard3.Flex";
      return sim.addGroup({ ...options, ...(spot && marks), kind, shape, availabilityDomains });
    },
    allow: (nodes) => sim.setLimits([{ name: "standard-e4-core-count", value: 2 * nodes }]),
    driver: () => oci({ ...sim.options, env: {} }),
    quotaPath: "standard-e4-core-count/resourceAvailability",
    stockOut: { leavesFailed: true },
  };
}

/** The caller closes its simulator. */
export function startEstate(kind: (typeof KINDS)[number]): Promise<Estate> {
  return kind === "node-pool" || kind === "instance-pool" ? onOci(kind) : onAzure(kind);
}

/** A refreshed provider over these groups, each from 0 to 20 nodes, for the rest of the test. */
export async function manage(
  driver: ProviderOptions["clouds"][number],
  sim: Simulator,
  groups: readonly SimulatedGroup[],
  options: Partial<ProviderOptions> = {},
) {
  const nodes = groups.map(({ id }) => `0:20:${id}`);
  const provider = createProvider({ clouds: [driver], nodes, ...options });
  onTestFinished(async () => {
    await provider.close();
    await sim.close();
  });
  await provider.refresh();
  const group = (name: string) => {
    const found = provider.nodeGroup(name);
    if (!found) throw new Error(`No group ${name}`);
    return found;
  };
  return { provider, group, headroom: (name: string) => group(name).headroom() };
}

/** Moves the wall clock on, for the rest of the test. */
export function skip(ms: number): void {
  const now = Date.now() + ms;
  vi.useFakeTimers({ toFake: ["Date"], now, shouldAdvanceTime: true });
  vi.setSystemTime(now);
  onTestFinished(() => void vi.useRealTimers());
}
