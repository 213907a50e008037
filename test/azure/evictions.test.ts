import { expect, test } from "vitest";
import { skip } from "../headroom/estates.js";
import { KINDS, start, TAGS } from "./setup.js";

const web = { name: "web", size: 3, tags: TAGS };

/** Refreshes every 5 seconds. */
async function refreshFor(provider, seconds: number) {
  for (let n = 0; n < seconds; n += 5) {
    skip(5000);
    await provider.refresh();
  }
}

test.each(KINDS)("a spot VM of a %s reads as stopped within a minute", async (kind) => {
  const { sim, provider, group } = await start({ groups: [{ ...web, kind, spot: true }] });
  sim.vms()[1].set({ power: "deallocated" });
  await refreshFor(provider, 35);
  const stopped = group("web")
    .instances()
    .filter(({ state }) => state === "stopped");
  expect(stopped).toMatchObject([{ id: sim.vms()[1].providerID }]);
});

test("so does the one spot VM of a pool", async () => {
  const { sim, provider, group } = await start({ groups: [{ ...web, kind: "standalone" }] });
  const vm = sim.group("web").addVm({ body: { properties: { priority: "Spot" } } });
  await provider.refresh();
  vm.set({ power: "deallocated" });
  await refreshFor(provider, 35);
  expect(group("web").instances()).toContainEqual(expect.objectContaining({ state: "stopped" }));
});

test("regular groups and empty spot groups are not read any sooner", async () => {
  const regular = KINDS.map((kind) => ({ ...web, name: kind, kind }));
  const { sim, provider } = await start({ groups: [...regular, { ...web, size: 0, spot: true }] });
  sim.clearCalls();
  await refreshFor(provider, 120);
  expect(sim.calls).toHaveLength(24 * 3);
});

test.each([1, 5, 12])("a spot set of %i pages lists six a minute at most", async (pages) => {
  const groups = [{ ...web, size: 2 * pages, spot: true }];
  const { sim, provider } = await start({ groups, pageSize: 2 });
  sim.clearCalls();
  await refreshFor(provider, 245);
  const listed = sim.calls.filter(({ path }) => path.endsWith("/web/virtualMachines")).length;
  expect(listed).toBeLessThanOrEqual(24);
  expect(listed).toBeGreaterThanOrEqual(Math.min(24, 4 * pages));
});

test("many spot sets together keep within half of the subscription's lists", async () => {
  const groups = Array.from({ length: 150 }, (_, n) => ({
    ...web,
    name: `web${n}`,
    size: 1,
    spot: true,
  }));
  const { sim, provider } = await start({ groups });
  await refreshFor(provider, 60);
  sim.clearCalls();
  await refreshFor(provider, 60);
  expect(sim.calls.filter(({ path }) => /\/web\d+\/virtualMachines$/.test(path))).toHaveLength(150);
});
