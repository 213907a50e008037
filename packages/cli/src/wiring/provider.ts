import { createProvider, type Provider, type ProviderOptions } from "@nodegroups/core";
import type { CloudDriver } from "@nodegroups/core/driver";
import type { Context } from "../command.js";
import type { ProviderFlags } from "../flags/provider.js";
import type { SafetyFlags } from "../flags/writes.js";
import { cloudConfigs, cloudsNamed, loadClouds } from "./clouds.js";
import type { Demo } from "./demo.js";
import { readPrices } from "./prices.js";
import { readTemplateOverrides, readVmTemplates } from "./template-files.js";

export type ProviderHooks = Pick<
  ProviderOptions,
  "onEvent" | "dryRun" | "logger" | "journal" | "parking" | "requestTimeoutMs"
>;

/** The provider that the flags describe, not yet refreshed. It closes when the command ends. */
export async function openProvider(
  context: Context,
  flags: ProviderFlags & SafetyFlags,
  hooks: ProviderHooks = {},
): Promise<Provider> {
  return (await connect(context, flags, hooks)).provider;
}

/** As `openProvider`, with what stands in for a cluster under `--demo`. */
export async function connect(
  context: Context,
  flags: ProviderFlags & SafetyFlags,
  hooks: ProviderHooks,
): Promise<{ provider: Provider; demo: Demo | undefined }> {
  const templateOverrides = await readTemplateOverrides(flags.templateOverrides);
  const prices = await readPrices(flags.prices);
  const { clouds, demo } = await openClouds(context, flags);
  const provider = createProvider({
    clouds,
    nodes: flags.nodes,
    autoDiscovery: flags.nodeGroupAutoDiscovery ?? (flags.nodes ? undefined : demo?.specs),
    allowWrites: flags.allowWrites,
    templateOverrides,
    prices,
    lowering: flags.lowering,
    settleTimeMs: flags.settleTime && Math.ceil(flags.settleTime),
    logger: context.logger,
    ...hooks,
  });
  context.defer(() => provider.close());
  return { provider, demo };
}

export async function openClouds(
  context: Context,
  flags: ProviderFlags,
): Promise<{ clouds: readonly CloudDriver[]; demo?: Demo }> {
  const named = cloudsNamed(flags);
  if (flags.inventory) {
    const { inventoryClouds } = await import("./inventory.js");
    return { clouds: await inventoryClouds(context, flags.inventory, named) };
  }
  const vmTemplates = await readVmTemplates(flags.vmTemplate ?? []);
  if (flags.demo) {
    const { startDemo } = await import("./demo.js");
    const specs = flags.nodeGroupAutoDiscovery ?? [];
    const demo = await startDemo(context, named, { specs, vmTemplates });
    return { clouds: demo.clouds, demo };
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
