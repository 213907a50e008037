import { setTimeout as sleep } from "node:timers/promises";
import { KubeConfig } from "@kubernetes/client-node";
import { azure } from "@nodegroups/azure";
import { createProvider } from "@nodegroups/core";
import { createAutoscaler } from "./autoscaler.js";

const autoDiscovery = process.argv.slice(2);
if (autoDiscovery.length === 0) {
  console.error("Give a discovery spec, such as label:autoscale=true,min=0,max=10.");
  process.exit(2);
}

// For OCI, put `oci()` from @nodegroups/oci in `clouds`. Nothing else changes.
const provider = createProvider({ clouds: [azure()], autoDiscovery });
const cluster = new KubeConfig();
cluster.loadFromDefault();

// Dying in the middle of a drain would leave its node cordoned.
const stopping = new AbortController();
for (const name of ["SIGINT", "SIGTERM"]) process.once(name, () => stopping.abort());
const { signal } = stopping;

const settings = { idleMs: 600_000, backOffMs: 300_000, log: console.log, signal };
const pass = createAutoscaler(provider, cluster, settings);
while (!signal.aborted) {
  await pass().catch((error: Error) => console.error(error.message));
  await sleep(10_000, undefined, { signal }).catch(() => {});
}
await provider.close();
