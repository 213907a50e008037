import { once } from "node:events";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type AzureOptions, azure } from "@nodegroups/azure";
import { createProvider, type ProviderOptions } from "@nodegroups/core";
import {
  type AzureSimulator,
  type AzureSimulatorOptions,
  simulateAzure,
} from "@nodegroups/testing";
import { onTestFinished } from "vitest";

export const TAGS = { autoscale: "true" };
const SPEC = "label:autoscale=true,min=0,max=300";
export const KINDS = ["vmss-uniform", "vmss-flexible", "availability-set", "standalone"] as const;

export type Options = Partial<ProviderOptions> & { azure?: AzureOptions };

export async function simulate(options: AzureSimulatorOptions = {}) {
  const sim = await simulateAzure(options);
  onTestFinished(() => sim.close());
  return sim;
}

/** A provider that has not refreshed yet, and all that it logs. */
export function connect(sim: AzureSimulator | undefined, { azure: own, ...options }: Options = {}) {
  const logs: { level: string; fields: Record<string, unknown>; message: string }[] = [];
  const log = (level: string) => (fields: Record<string, unknown>, message: string) => {
    logs.push({ level, fields, message });
  };
  const provider = createProvider({
    clouds: options.clouds ?? [azure({ env: {}, ...sim?.options, ...own })],
    autoDiscovery: options.nodes ? undefined : [SPEC],
    logger: { debug: log("debug"), info: log("info"), warn: log("warn"), error: log("error") },
    ...options,
  });
  onTestFinished(() => provider.close());
  const group = (id: string) => {
    const found = provider.nodeGroups().find((one) => one.id === id);
    if (!found) throw new Error(`There is no group ${id}`);
    return found;
  };
  return { provider, logs, group };
}

/** A simulator, and a provider after its first refresh. */
export async function start(
  cloud: AzureSimulatorOptions,
  options: Options | ((sim: AzureSimulator) => Options) = {},
) {
  const sim = await simulate(cloud);
  const connected = connect(sim, typeof options === "function" ? options(sim) : options);
  return { sim, ...connected, report: await connected.provider.refresh() };
}

/** Gives group `workers` the simulator's VM template. */
export const growable = (sim: AzureSimulator): Options => ({
  azure: { vmTemplates: { workers: sim.vmTemplate() } },
});

export const ids = (groups: readonly { id: string }[]) => groups.map(({ id }) => id).sort();

export async function tempFile(content: string | Uint8Array, name = "azure.json") {
  const directory = await mkdtemp(join(tmpdir(), "nodegroups-azure-"));
  onTestFinished(() => rm(directory, { recursive: true }));
  await writeFile(join(directory, name), content);
  return join(directory, name);
}

export const warnings = (logs: readonly { level: string; message: string }[]) =>
  logs.filter(({ level }) => level === "warn").map(({ message }) => message);

/** A server on loopback, until the test ends. Returns its URL. */
export async function listen(handler: RequestListener) {
  const server = createServer(handler);
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}
