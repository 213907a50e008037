import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createProvider } from "@nodegroups/core";
import { oci } from "@nodegroups/oci";
import { simulateOci } from "@nodegroups/testing";
import { onTestFinished } from "vitest";

export const KINDS = ["node-pool", "instance-pool"] as const;
export const COMPARTMENT = "ocid1.compartment.oc1..work";
export const CLUSTER = "ocid1.cluster.oc1.phx.main";
export const TAGS = { auto: "yes" };

export function spec(kind, tags = "auto=yes", bounds = "min:0,max:10") {
  return kind === "node-pool"
    ? `clusterId:${CLUSTER},compartmentId:${COMPARTMENT},nodepoolTags:${tags},${bounds}`
    : `compartmentId:${COMPARTMENT},instancepoolTags:${tags},${bounds}`;
}

export async function simulator(groups: any[] = [], options = {}) {
  const sim = await simulateOci({
    compartmentId: COMPARTMENT,
    clusterId: CLUSTER,
    groups: groups.map((group) => ({ tags: TAGS, ...group })),
    ...options,
  });
  onTestFinished(() => sim.close());
  return sim;
}

/** A provider over one driver, with what it logs. */
export function provide(driver, options = {}) {
  const logs: any[] = [];
  const log = (level) => (fields, message) => logs.push({ level, fields, message });
  const logger = { debug: log("debug"), info: log("info"), warn: log("warn"), error: log("error") };
  const provider = createProvider({ clouds: [driver], logger, ...options });
  onTestFinished(() => provider.close());
  const warnings = () => logs.filter(({ level }) => level === "warn").map(({ message }) => message);
  return { provider, logs, warnings };
}

export function connect(sim, options: any = {}) {
  const kinds = new Set(sim.groups().map(({ kind }) => kind));
  const specs = options.nodes ? {} : { autoDiscovery: [...kinds].map((kind) => spec(kind)) };
  return provide(oci({ ...sim.options, env: {} }), { ...specs, ...options });
}

/** One pool, already refreshed. */
export async function onePool(options, providerOptions = {}) {
  const sim = await simulator([{ name: "pool", ...options }]);
  const connected = connect(sim, providerOptions);
  const report = await connected.provider.refresh();
  const [group] = connected.provider.nodeGroups();
  return { sim, pool: sim.group("pool"), group: group!, report, ...connected };
}

export async function folder() {
  const path = await mkdtemp(join(tmpdir(), "nodegroups-oci-"));
  onTestFinished(() => rm(path, { recursive: true, force: true }));
  return path;
}

export const paths = (sim) => sim.calls.map(({ path }) => path.replace(/^\/\d+|\/ocid1[^/]+/g, ""));
export const failed = (group) => group.instances().filter(({ error }) => error);
export const ids = (instances) => instances.map(({ id }) => id);
