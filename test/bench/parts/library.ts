// A user's process: it holds a provider, and nothing of the simulator.
import { setImmediate, setTimeout } from "node:timers/promises";
import { getHeapStatistics } from "node:v8";
import {
  createProvider,
  type NodeGroupProvider,
  type NodeRef,
  type Provider,
} from "@nodegroups/core";
import type { CloudDriver } from "@nodegroups/core/driver";
import { timed } from "../report.js";
import { type Access, credential, nodeOf } from "../workload.js";

let provider: Provider;
let skippedMs = 0;
let calls = 0;

async function driverFor({ url, azure, oci }: Access): Promise<CloudDriver> {
  if (azure) {
    const { subscriptionId, resourceGroup } = azure;
    const options = { subscriptionId, resourceGroups: [resourceGroup], endpoint: url };
    return (await import("@nodegroups/azure")).azure({ ...options, credential, env: {} });
  }
  const { keyId, privateKey, region } = oci!;
  const auth = {
    getKeyId: async () => keyId,
    getPrivateKey: () => privateKey,
    getPassphrase: () => null,
  };
  const endpoints = { containerEngine: url, compute: url, limits: url };
  return (await import("@nodegroups/oci")).oci({ auth, region, endpoints, env: {} });
}

/** Replaces the provider with a new one. */
export async function open(access: Access): Promise<void> {
  await provider?.close();
  provider = createProvider({
    clouds: [await driverFor(access)],
    ...access.specs,
    onEvent({ type }) {
      if (type === "call") calls++;
    },
  });
}

/** Loads the SDK ahead of the refresh that would. */
export async function loadSdk({ kind, azure }: Access): Promise<void> {
  if (azure) await import("@azure/arm-compute/api");
  else await (kind === "node-pool" ? import("oci-containerengine") : import("oci-common"));
}

/** Throws unless it was complete. */
export async function refresh(full = false): Promise<{ ms: number; nodes: number }> {
  const start = performance.now();
  const { complete, problems, groups } = await provider.refresh({ full });
  const ms = performance.now() - start;
  if (!complete) throw new Error(`The refresh was incomplete: ${problems[0]?.message}`);
  return { ms, nodes: groups.reduce((sum, { instances }) => sum + instances.length, 0) };
}

/** Throws unless quota was read and nothing failed. */
export async function check(): Promise<{ ms: number }> {
  const start = performance.now();
  const checks = await provider.check();
  const ms = performance.now() - start;
  const bad = checks.find(
    ({ id, status }) => status === "fail" || (id === "quota" && status !== "ok"),
  );
  if (bad) throw new Error(`A check did not pass: ${bad.message}`);
  return { ms };
}

export function increase(index: number): Promise<void> {
  return provider.nodeGroups()[index]!.increaseSize(1);
}

export function deleteOldest(index: number): Promise<void> {
  const group = provider.nodeGroups()[index]!;
  return group.deleteNodes([group.instances().find(({ state }) => state === "running")!.id]);
}

export function resolve(providerID: string): void {
  provider.resolve(providerID);
}

/** The time to find every node's group. The strings are new, as those just read from a cluster are. */
export function lookUp(ids: string[], asNodes: boolean): Promise<number> {
  const nodes: NodeRef[] = JSON.parse(JSON.stringify(asNodes ? ids.map(nodeOf) : ids));
  // Otherwise the lookups would pay for collecting what the line above left.
  gc!();
  return timed(() => {
    for (const node of nodes) {
      if (!provider.nodeGroupForNode(node)) throw new Error("A lookup found no group.");
    }
  });
}

/** The bytes that survive collection, buffers included. */
export async function heap(): Promise<number> {
  for (let pass = 0; pass < 4; pass++) {
    await setImmediate();
    gc!();
  }
  return getHeapStatistics().used_heap_size + process.memoryUsage().arrayBuffers;
}

/** Moves the time of day forward. */
export function skip(ms: number): void {
  if (skippedMs === 0) {
    const { now } = Date;
    Date.now = () => now() + skippedMs;
  }
  skippedMs += ms;
}

export async function serve(): Promise<number> {
  const grpc = await import("@nodegroups/grpc");
  return (await grpc.serve(provider, { address: "127.0.0.1:0" })).port;
}

/**
 * Serves with no client, and skips each pause between refreshes in place of waiting it out.
 * Returns the cloud calls made from `fromMs` to `toMs` of that time.
 */
export async function serveIdly(pauseMs: number, fromMs: number, toMs: number): Promise<number> {
  const grpc = await import("@nodegroups/grpc");
  const { refresh } = provider;
  let before = 0;
  return new Promise((resolve, reject) => {
    const hurried: NodeGroupProvider["refresh"] = async (options) => {
      // Templates are read after a refresh, and a real pause gives them time to end.
      await quiet();
      if (skippedMs === fromMs) before = calls;
      if (skippedMs === toMs) resolve(calls - before);
      skip(pauseMs);
      return refresh(options);
    };
    const options = { address: "127.0.0.1:0", refreshIntervalMs: 1 };
    grpc.serve({ ...provider, refresh: hurried }, options).catch(reject);
  });
}

async function quiet(): Promise<void> {
  for (let seen = -1; seen !== calls; await setTimeout(25)) seen = calls;
}
