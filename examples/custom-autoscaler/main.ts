import { setTimeout as sleep } from "node:timers/promises";
import { KubeConfig } from "@kubernetes/client-node";
import { azure } from "@nodegroups/azure";
import { createProvider } from "@nodegroups/core";
import { createAutoscaler } from "./autoscaler.js";

// For OCI, put `oci()` from @nodegroups/oci in `clouds`. Nothing else changes.
const provider = createProvider({ clouds: [azure()], autoDiscovery: process.argv.slice(2) });
const cluster = new KubeConfig();
cluster.loadFromDefault();

const settings = { idleMs: 600_000, backOffMs: 300_000, log: console.log };
const pass = createAutoscaler(provider, cluster, settings);
for (;;) {
  await pass().catch((error: Error) => console.error(error.message));
  await sleep(10_000);
}
