import { createProvider, type NodeGroupProvider, type ProviderOptions } from "@nodegroups/core";
import type { CloudDriver } from "@nodegroups/core/driver";
import type { Context } from "../command.js";
import type { ProviderFlags } from "../flags/provider.js";
import { cloudConfigs, cloudsNamed, loadClouds } from "./clouds.js";
import { readTemplateOverrides, readVmTemplates } from "./template-files.js";

/** The provider that the flags describe, not yet refreshed. It closes when the command ends. */
export async function openProvider(
  context: Context,
  flags: ProviderFlags,
  options: Pick<ProviderOptions, "onEvent" | "dryRun" | "settleTimeMs"> = {},
): Promise<NodeGroupProvider> {
  const provider = createProvider({
    clouds: await realClouds(context, flags),
    nodes: flags.nodes,
    autoDiscovery: flags.nodeGroupAutoDiscovery,
    allowWrites: flags.allowWrites,
    templateOverrides: await readTemplateOverrides(flags.templateOverrides),
    logger: context.logger,
    ...options,
  });
  context.defer(() => provider.close());
  return provider;
}

async function realClouds({ env }: Context, flags: ProviderFlags): Promise<CloudDriver[]> {
  const named = cloudsNamed(flags);
  const configs = await cloudConfigs(flags.cloudConfig ?? [], named);
  const vmTemplates = await readVmTemplates(flags.vmTemplate ?? []);
  return loadClouds<CloudDriver>(named, async (cloud) => {
    const options = { env, cloudConfig: configs[cloud] };
    return cloud === "azure"
      ? (await import("@nodegroups/azure")).azure({ ...options, vmTemplates })
      : (await import("@nodegroups/oci")).oci(options);
  });
}
