import type { V1NodeLike } from "@nodegroups/core";
import type { CloudDriver } from "@nodegroups/core/driver";
import {
  type AzureSimulator,
  type OciSimulator,
  type SimulatedGroup,
  type SimulatedVm,
  simulateAzure,
  simulateOci,
} from "@nodegroups/testing";
import type { Context } from "../command.js";
import { type Cloud, loadClouds } from "./clouds.js";
import {
  addFlaws,
  addOciFlaws,
  azureEstate,
  ociEstate,
  statusOf,
  withFlawedNodes,
} from "./demo-estate.js";
import type { VmTemplates } from "./template-files.js";

interface DemoCloud {
  readonly driver: CloudDriver;
  readonly simulator: AzureSimulator | OciSimulator;
  /** What selects its groups when the user gives no spec. */
  readonly specs: readonly string[];
}

export interface Demo {
  readonly clouds: readonly CloudDriver[];
  readonly simulators: readonly DemoCloud["simulator"][];
  readonly specs: readonly string[];
  /** A Node for each VM, in place of a cluster. */
  readonly nodes: readonly V1NodeLike[];
  /** Those of them that are in no scale set or pool. */
  readonly looseNodes: readonly V1NodeLike[];
  /** A Node for each VM that has been added since, and is running. */
  newNodes(): V1NodeLike[];
}

/** The real drivers and SDKs on loopback simulators. The user's environment plays no part. */
export async function startDemo(
  context: Context,
  named: readonly Cloud[] | undefined,
  given: {
    readonly specs: readonly string[];
    readonly vmTemplates: VmTemplates;
  },
): Promise<Demo> {
  const started = await loadClouds(named, async (cloud) => {
    const demo = await (cloud === "azure" ? azureDemo(given.vmTemplates) : ociDemo(given.specs));
    context.defer(() => demo.simulator.close());
    return demo;
  });
  const groups = started.flatMap(({ simulator }) => simulator.groups());
  const grouped = groups.flatMap((group) => group.vms().map((vm) => nodeOf(vm, group)));
  const looseNodes = started
    .flatMap(({ simulator }) => simulator.vms())
    .filter(({ providerID }) => !grouped.some(({ spec }) => spec?.providerID === providerID))
    .map((vm) => nodeOf(vm));
  const first = new Set(groups.flatMap((group) => group.vms()).map(({ providerID }) => providerID));
  const isNew = (vm: SimulatedVm): boolean => vm.state === "ready" && !first.has(vm.providerID);
  return {
    newNodes: () =>
      groups.flatMap((group) =>
        group
          .vms()
          .filter(isNew)
          .map((vm) => nodeOf(vm, group)),
      ),
    clouds: started.map(({ driver }) => driver),
    simulators: started.map(({ simulator }) => simulator),
    specs: started.flatMap(({ specs }) => specs),
    nodes: [...withFlawedNodes(grouped), ...looseNodes],
    looseNodes,
  };
}

function nodeOf(vm: SimulatedVm, group?: SimulatedGroup): V1NodeLike {
  const { nodeName, providerID } = vm;
  const annotations =
    group?.kind === "node-pool" ? { "oci.oraclecloud.com/node-pool-id": group.id } : undefined;
  return { metadata: { name: nodeName, annotations }, spec: { providerID }, ...statusOf(vm) };
}

async function azureDemo(vmTemplates: VmTemplates): Promise<DemoCloud> {
  const { azure } = await import("@nodegroups/azure");
  const simulator = await simulateAzure(azureEstate);
  addFlaws(simulator);
  const driver = azure({
    ...simulator.options,
    env: {},
    vmTemplates: { legacy: simulator.vmTemplate(), edge: simulator.vmTemplate(), ...vmTemplates },
  });
  return { driver, simulator, specs: ["label:autoscale=true,min=0,max=10"] };
}

/** It takes on the OCIDs in the user's spec, so that a real one can be tried as it is. */
async function ociDemo(specs: readonly string[]): Promise<DemoCloud> {
  const { oci } = await import("@nodegroups/oci");
  const ocid = (key: string): string | undefined =>
    new RegExp(`${key}\\s*:\\s*(ocid[\\w.-]+)`).exec(specs.join())?.[1];
  const compartmentId = ocid("compartmentId") ?? "ocid1.compartment.oc1..demo";
  const clusterId = ocid("clusterId") ?? "ocid1.cluster.oc1.phx.demo";
  const simulator = await simulateOci({ ...ociEstate, compartmentId, clusterId });
  addOciFlaws(simulator);
  return {
    driver: oci({ ...simulator.options, env: {} }),
    simulator,
    specs: [
      `clusterId:${clusterId},compartmentId:${compartmentId},nodepoolTags:autoscale=true,min:1,max:5`,
      `compartmentId:${compartmentId},instancepoolTags:autoscale=true,min:0,max:8`,
    ],
  };
}
