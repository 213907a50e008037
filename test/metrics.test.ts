import { createProvider } from "@nodegroups/core";
import { ProviderMetrics } from "@nodegroups/core/metrics";
import { simulateInMemory } from "@nodegroups/testing";
import { expect, test } from "vitest";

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
