import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { KubeConfig } from "@kubernetes/client-node";
import { azure } from "@nodegroups/azure";
import { createProvider } from "@nodegroups/core";
import { configMapJournal } from "@nodegroups/kubernetes";
import { createAutoscaler } from "./autoscaler.js";

const autoDiscovery = process.argv.slice(2);
if (autoDiscovery.length === 0) {
  console.error("Give a discovery spec, such as label:autoscale=true,min=0,max=10.");
  process.exit(2);
}

const cluster = new KubeConfig();
cluster.loadFromDefault();
// With a journal, a restart knows of the writes that the cloud's reads do not show yet.
const journal = configMapJournal(cluster, { namespace: "default", name: "custom-autoscaler" });
// For OCI, put `oci()` from @nodegroups/oci in `clouds`. Nothing else changes.
const provider = createProvider({ clouds: [azure()], autoDiscovery, journal });

// A drain that is stopped lifts its cordon at once.
const stopping = new AbortController();
for (const name of ["SIGINT", "SIGTERM"]) process.once(name, () => stopping.abort());
const { signal } = stopping;
setMaxListeners(0, signal); // All the groups are asked at once.

const settings = { idleMs: 600_000, backOffMs: 300_000, log: console.log, signal };
const pass = createAutoscaler(provider, cluster, settings);
while (!signal.aborted) {
  await pass().catch((error: Error) => signal.aborted || console.error(error.message));
  await sleep(10_000, undefined, { signal }).catch(() => {});
}
await provider.close();
