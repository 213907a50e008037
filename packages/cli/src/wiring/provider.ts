import {
  createProvider,
  type NodeGroupProvider,
  type ProviderOptions,
  type V1NodeLike,
} from "@nodegroups/core";
import type { CloudDriver } from "@nodegroups/core/driver";
import type { Context } from "../command.js";
import type { ProviderFlags } from "../flags/provider.js";
import { cloudConfigs, cloudsNamed, loadClouds } from "./clouds.js";
import { readTemplateOverrides, readVmTemplates } from "./template-files.js";

export type ProviderHooks = Pick<ProviderOptions, "onEvent" | "dryRun" | "logger">;

interface Source {
  readonly clouds: readonly CloudDriver[];
  /** The demo's own specs and Nodes. */
  readonly specs?: readonly string[];
  readonly nodes?: readonly V1NodeLike[];
}

/** The provider that the flags describe, not yet refreshed. It closes when the command ends. */
export async function openProvider(
  context: Context,
  flags: ProviderFlags,
  hooks: ProviderHooks = {},
): Promise<NodeGroupProvider> {
  return (await connect(context, flags, hooks)).provider;
}

/** As `openProvider`, with the Nodes that stand in for a cluster under `--demo`. */
export async function connect(
  context: Context,
  flags: ProviderFlags,
  hooks: ProviderHooks,
): Promise<{ provider: NodeGroupProvider; demoNodes: readonly V1NodeLike[] | undefined }> {
  const templateOverrides = await readTemplateOverrides(flags.templateOverrides);
  const source = await openSource(context, flags);
  const provider = createProvider({
    clouds: source.clouds,
    nodes: flags.nodes,
    autoDiscovery: flags.nodeGroupAutoDiscovery ?? (flags.nodes ? undefined : source.specs),
    allowWrites: flags.allowWrites,
    templateOverrides,
    logger: context.logger,
    ...hooks,
  });
  context.defer(() => provider.close());
  return { provider, demoNodes: source.nodes };
}

async function openSource(context: Context, flags: ProviderFlags): Promise<Source> {
  const named = cloudsNamed(flags);
  if (flags.inventory) {
    const { inventoryClouds } = await import("./inventory.js");
    return { clouds: await inventoryClouds(context, flags.inventory, named) };
  }
  const vmTemplates = await readVmTemplates(flags.vmTemplate ?? []);
  if (flags.demo) {
    const { startDemo } = await import("./demo.js");
    return startDemo(context, named, { specs: flags.nodeGroupAutoDiscovery ?? [], vmTemplates });
  }
  const configs = await cloudConfigs(flags.cloudConfig ?? [], named);
  const clouds = await loadClouds<CloudDriver>(named, async (cloud) => {
    const options = { env: context.env, cloudConfig: configs[cloud] };
    return cloud === "azure"
      ? (await import("@nodegroups/azure")).azure({ ...options, vmTemplates })
      : (await import("@nodegroups/oci")).oci(options);
  });
  return { clouds };
}
