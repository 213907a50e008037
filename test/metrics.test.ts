import { azure } from "@nodegroups/azure";
import { createProvider } from "@nodegroups/core";
import { ProviderMetrics } from "@nodegroups/core/metrics";
import { simulateAzure, simulateInMemory } from "@nodegroups/testing";
import { expect, test, vi } from "vitest";

function web(onEvent?) {
  const { driver } = simulateInMemory({ groups: [{ name: "web", size: 2 }] });
  return createProvider({ clouds: [driver], nodes: ["1:5:web"], onEvent });
}

test("a program gets the metrics of serve", async () => {
  const metrics = new ProviderMetrics();
  const provider = metrics.observe(web(metrics.count));
  expect(await metrics.registry.metrics()).not.toContain('group="web"');
  await provider.refresh();
  await provider.nodeGroups()[0]!.increaseSize(1);
  expect((await metrics.registry.metrics()).split("\n")).toEqual(
    expect.arrayContaining([
      'nodegroups_group_target_size{cloud="memory",group="web"} 3',
      'nodegroups_writes_total{cloud="memory",group="web",action="set-size"} 1',
      'nodegroups_refreshes_total{result="complete"} 1',
    ]),
  );
  expect(() => metrics.observe(web())).toThrow("already observe");
});

test("a user's own provider keeps all that it has, and gains nothing", async () => {
  class Own {
    #inner = web();
    refresh = () => this.#inner.refresh();
    nodeGroups() {
      return this.#inner.nodeGroups();
    }
    get count() {
      return this.nodeGroups().length;
    }
  }
  const metrics = new ProviderMetrics();
  const provider = metrics.observe(Object.freeze(new Own()) as any);
  await provider.refresh();
  expect([provider.count, provider.nodeGroups().length, provider.check]).toEqual([1, 1, undefined]);
  expect(await metrics.registry.metrics()).toContain('min_size{cloud="memory",group="web"} 1');
});

async function values(metrics: ProviderMetrics, name: string) {
  const { values } = await metrics.registry.getSingleMetric(`nodegroups_${name}`)!.get();
  return Object.fromEntries(
    values.map(({ labels, value }) => [Object.values(labels).join(" "), value]),
  );
}

test("counters start at zero", async () => {
  const metrics = new ProviderMetrics();
  const provider = metrics.observe(web(metrics.count));
  expect(await values(metrics, "refreshes_total")).toEqual({ complete: 0, partial: 0, failed: 0 });
  expect(await values(metrics, "groups")).toEqual({ "": 0 });
  await provider.refresh();
  expect(await values(metrics, "groups")).toEqual({ "": 1 });
  expect(await values(metrics, "writes_total")).toMatchObject({ "memory web remove": 0 });
  expect(await values(metrics, "group_failed_scale_ups_total")).toEqual({ "memory web": 0 });
  expect(await metrics.registry.metrics()).toMatch(/calls_total{.*"permission-denied"} 0/);
});

test.for([
  ["its scale sets", /virtualMachineScaleSets$/, /virtualMachineScaleSets$/],
  ["one group", /web\/virtualMachines$/, /^azure web$/],
] as const)(
  "the age is the worst, while a cloud refuses %s",
  async ([, path, scope], { onTestFinished }) => {
    const cloud = await simulateAzure({ groups: [{ name: "web", size: 1 }] });
    onTestFinished(() => cloud.close());
    let now = 0;
    const clock = vi.spyOn(performance, "now");
    onTestFinished(() => clock.mockRestore());
    clock.mockImplementation(() => process.uptime() * 1000 + now);
    const metrics = new ProviderMetrics();
    const provider = metrics.observe(
      createProvider({ clouds: [azure({ ...cloud.options, env: {} })], nodes: ["0:5:web"] }),
    );
    now += 3_600_000;
    await provider.refresh();
    const lift = cloud.inject({ status: 403, path });
    for (const _ of [1, 2]) {
      now += 300_000;
      await provider.refresh({ full: true });
    }
    const minutes = async (name: string) =>
      Object.entries(await values(metrics, name)).map(([key, seconds]) => [
        key,
        Math.floor(seconds / 60),
      ]);
    expect(await minutes("refresh_age_seconds")).toEqual([["", 10]]);
    const ages = await minutes("scope_age_seconds");
    expect(ages).toContainEqual([expect.stringMatching(scope), 10]);
    expect(ages).toContainEqual([expect.stringMatching(/availabilitySets$/), 0]);

    lift();
    await provider.refresh();
    expect(await minutes("refresh_age_seconds")).toEqual([["", 0]]);
    expect(Object.values(await values(metrics, "scope_problems"))).toEqual([0, 0, 0]);
  },
);

test("a refresh that throws has failed", async () => {
  const metrics = new ProviderMetrics();
  const provider = metrics.observe({ ...web(), refresh: () => Promise.reject(new Error("A bug")) });
  await expect(provider.refresh()).rejects.toThrow("A bug");
  expect(await values(metrics, "refreshes_total")).toMatchObject({ failed: 1 });
  expect(await values(metrics, "scope_problems")).toEqual({ " refresh": 1 });
});
