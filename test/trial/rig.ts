import { azure } from "@nodegroups/azure";
import type { CloudDriver } from "@nodegroups/core/driver";
import { runTrial } from "@nodegroups/core/trial";
import { oci } from "@nodegroups/oci";
import {
  type Behaviour,
  type SimulatedGroup,
  simulateAzure,
  simulateOci,
} from "@nodegroups/testing";
import { onTestFinished, vi } from "vitest";

export const TAGGED = { "nodegroups-trial": "true" };
export const SIZED = ["vmss-uniform", "vmss-flexible", "node-pool", "instance-pool"];
export const UNSIZED = ["availability-set", "standalone"];
export const KINDS = [...SIZED, ...UNSIZED];

/** Shows `after` the name of each driver method that has returned or thrown. */
export function spied(driver: CloudDriver, after: (method: string) => void): CloudDriver {
  const wrapped = ["read", "setSize", "create", "remove"].flatMap((method) =>
    driver[method]
      ? [[method, (...args) => driver[method](...args).finally(() => after(method))]]
      : [],
  );
  return { ...driver, ...Object.fromEntries(wrapped) };
}

/** The trial reports progress just before each pause, when no request is on its way. */
export function skipPause() {
  queueMicrotask(() => vi.runOnlyPendingTimers());
}

/**
 * A group of this kind behind its real driver. Operations end after two reads with no write between,
 * and time passes only when the trial pauses, so nothing depends on this machine's speed.
 */
export async function stage(kind: string, behaviour: Behaviour = {}, options = {}) {
  vi.useFakeTimers({ toFake: ["Date", "performance", "setTimeout", "clearTimeout"] });
  onTestFinished(() => void vi.useRealTimers());
  const spec = {
    name: "scratch",
    kind,
    tags: TAGGED,
    behaviour: { operationMs: Infinity, ...behaviour },
    ...options,
  };
  const onOci = kind.endsWith("-pool");
  const sim: any = await (onOci ? simulateOci() : simulateAzure());
  onTestFinished(() => sim.close());
  const group: SimulatedGroup = sim.addGroup(spec);
  const tags = kind === "standalone" ? spec.tags : TAGGED;
  const vmTemplates = UNSIZED.includes(kind) ? { scratch: { ...sim.vmTemplate(), tags } } : {};
  const real = onOci
    ? oci({ ...sim.options, env: {} })
    : azure({ ...sim.options, env: {}, vmTemplates });

  const seen = { peak: 0, writes: 0, said: [] as string[] };
  const hooks = { afterWrite: (_count: number) => {} };
  let reads = 0;
  const driver = spied(real, (method) => {
    reads = method === "read" ? reads + 1 : 0;
    if (reads >= 2) group.finish();
    if (method !== "read") hooks.afterWrite(++seen.writes);
    seen.peak = Math.max(seen.peak, group.vms().length);
  });
  const stopping = new AbortController();
  const say = (_fields, message) => void seen.said.push(message);
  const logger = { debug() {}, info: say, warn: say, error: say };

  async function trial({ timeoutMs = 20_000, name = "scratch", ...provider }: any = {}) {
    const result = await runTrial(
      { clouds: [driver], nodes: [`0:3:${group.id}`], logger, ...provider },
      { group: name, signal: stopping.signal, timeoutMs, onProgress: skipPause },
    );
    const by = Object.fromEntries(result.assumptions.map((one) => [one.id, one]));
    const results = Object.fromEntries(result.assumptions.map(({ id, result }) => [id, result]));
    return { ...result, by, results };
  }
  const state = () => ({ size: group.size, vms: group.vms().length });
  return { sim, group, driver, seen, hooks, trial, state, stop: () => stopping.abort() };
}

export const EMPTY = { size: 0, vms: 0 };
