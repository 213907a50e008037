import type { Provider } from "@nodegroups/core";
import type { Ci } from "./ci.js";

const MAX_HOURLY = 5; // US dollars, for the whole fleet.
const RESERVE = 3; // Idle runners, from 7 to 12 local time.

/** One pass. Each VM runs one job at a time, under its own name. */
export async function scale(provider: Provider, ci: Ci, signal?: AbortSignal) {
  await provider.refresh({ signal });
  const { queued, busy } = await ci.load();
  const hour = new Date().getHours();
  const wanted = queued + (hour >= 7 && hour < 12 ? RESERVE : 0);

  // On-demand first, so that spot runners are the last to be removed.
  const groups = provider.nodeGroups().toSorted((a, b) => Number(a.spot) - Number(b.spot));
  const vms = groups.flatMap((group) => group.instances().map((vm) => ({ ...vm, group })));
  const dead = vms.filter(
    ({ state, error, group }) => error || (state === "stopped" && group.spot),
  );
  const live = vms.filter(({ state, error }) => !error && /creating|running/.test(state));
  const free = live.filter(({ name = "" }) => !busy.includes(name));

  const idle = free.filter(({ state }) => state === "running");
  for (const { name = "", ...vm } of idle.slice(0, Math.max(0, free.length - wanted))) {
    if (await ci.retire(name)) dead.push(vm);
  }
  for (const group of groups) {
    const own = dead.filter((vm) => vm.group === group).map(({ id }) => id);
    await group.deleteNodes(own, { defer: true, ignoreMinSize: true });
  }
  if (free.length >= wanted) return undefined;

  const costs = await Promise.all(groups.map((group) => group.cost({ signal })));
  const left = costs.reduce((rest: number, cost) => rest - (cost ?? Infinity), MAX_HOURLY);
  const tier = (spot: boolean) => groups.filter((one) => one.spot === spot).map(({ id }) => id);
  const from = [tier(true), tier(false)].filter(({ length }) => length > 0);
  const count = wanted - free.length;
  return provider.provision({ count, from, maxHourly: Math.max(0, left), signal });
}
