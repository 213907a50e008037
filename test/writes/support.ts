import { createProvider, type Group, type ProviderOptions } from "@nodegroups/core";
import type { GroupOptions } from "@nodegroups/testing";
import { expect, onTestFinished, vi } from "vitest";
import { kinds } from "../support/kinds.js";

export const SETTLE_MS = 120_000;
export const REAL = kinds.filter(({ http }) => http).map(({ name }) => name);
export const SIZED = kinds.filter(({ http, sized }) => http && sized).map(({ name }) => name);
export const UNSIZED = REAL.filter((name) => !SIZED.includes(name));

type Options = Partial<ProviderOptions> & { bounds?: string };

/** One group under a real driver. No test may end with a VM removed that nobody named. */
export async function on(kind: string, group: Omit<GroupOptions, "name">, options: Options = {}) {
  const stage = await kinds.find(({ name }) => name === kind)!.start();
  const cloud = stage.addGroup({ name: "web", ...group });
  const now = performance.now.bind(performance);
  let skipped = 0;
  const clock = vi.spyOn(performance, "now").mockImplementation(() => now() + skipped);
  onTestFinished(async () => {
    clock.mockRestore();
    await stage.close();
    expect(cloud.unnamedRemovals).toEqual([]);
  });

  /** Another process. */
  async function start(more: Options = {}) {
    const { bounds = "0:20", ...rest } = { ...options, ...more };
    const events: any[] = [];
    const provider = createProvider({
      clouds: [stage.driver(cloud)],
      nodes: [`${bounds}:${cloud.id}`],
      onEvent: (event) => events.push(event),
      ...rest,
    });
    onTestFinished(() => provider.close());
    const report = await provider.refresh();
    /** Moves the monotonic clock on, and refreshes. */
    const skip = (ms: number) => {
      skipped += ms;
      return provider.refresh();
    };
    const outwait = async () => {
      for (const _ of [1, 2, 3]) await skip(SETTLE_MS + 1);
    };
    const seen = (type: string) => events.filter((event) => event.type === type);
    return { provider, group: provider.nodeGroups()[0]!, report, skip, outwait, seen };
  }

  const ids = cloud.vms().map(({ providerID }) => providerID);
  const sizes = () => cloud.writes.flatMap(({ type, to }) => (type === "resize" ? to : []));
  return { stage, cloud, ids, sizes, start, ...(await start()) };
}

/** Resolves once a write of the group has been told to wait. */
export function held(group: Group) {
  return vi.waitUntil(() => group.control?.backlog().writes.some(({ reason }) => reason), 30_000);
}

/** Resolves once every write of the group has ended or been told to wait. */
export function quiet(group: Group) {
  return vi.waitUntil(() => group.control?.backlog().writes.every(({ reason }) => reason), 30_000);
}

export function idle(group: Group) {
  return vi.waitUntil(() => group.control?.backlog().writes.length === 0, 30_000);
}

export const failed = (group: Group) => group.instances().filter(({ error }) => error);
