import { describe, expect, it, vi } from "vitest";
import { realNode } from "../grpc/support/client.js";
import { gate, served, until, wrapped } from "../grpc/support/served.js";

const LIST = /\/(retail\/prices|products)$/;

const template = (id: string, more = {}) => ({
  name: `template-node-for-${id}-8674665223082153551`,
  ...more,
});

const container = (requests: Record<string, string>) => ({
  resources: {
    requests: Object.fromEntries(Object.entries(requests).map(([k, string]) => [k, { string }])),
    limits: { cpu: { string: "64" } },
  },
});

const becomes = (client, node, price: number) =>
  until(`a price of ${price}`, async () => (await client.nodePrice(node)) === price);

describe.for(["old", "new"] as const)("with the %s wire fields", (schema) => {
  it("estimates until the list answers, then gives its prices", async (test) => {
    const groups = [
      { name: "web", size: 1 },
      { name: "web-2", vmSize: "Standard_D4s_v3" },
      { name: "spot", spot: true },
      { name: "pool", kind: "node-pool" },
    ];
    const { client, azure, oci, group } = await served(test, groups, { schema });
    await client.call("Refresh");
    await until("the templates", () => client.template(group("pool").id).catch(() => {}));
    expect([...azure.calls, ...oci.calls].filter(({ path }) => LIST.test(path))).toEqual([]);

    const held = gate();
    for (const cloud of [azure, oci]) cloud.inject({ path: LIST, until: held.until });
    expect(await client.nodePrice(template("web"))).toBeCloseTo(0.11);
    expect(await client.nodePrice(template("web-2"))).toBeCloseTo(0.22);
    expect(await client.nodePrice(template("spot"))).toBeCloseTo(0.055);

    held.open();
    const live = realNode(group("web").vms()[0]!);
    await becomes(client, live, 0.096);
    await becomes(client, template("web-2", { providerID: live.providerID }), 0.192);
    await becomes(client, template("spot"), 0.0192);
    await becomes(client, template(group("pool").id), 0.074);
    expect(await client.nodePrice(template("web"), 1800)).toBeCloseTo(0.048);
  });

  it("prices a pod by its requests, and never at nothing", async (test) => {
    const { client } = await served(test, [{ name: "web" }], { schema });
    const containers = [container({ cpu: "500m" }), container({ cpu: "1500m", memory: "2Gi" })];
    const price = (spec, seconds?) => client.podPrice({ spec }, seconds);
    expect(await price({ containers })).toBeCloseTo(0.08, 6);
    expect(await price({ containers }, 7200)).toBeCloseTo(0.16, 6);
    expect(await price({ containers, initContainers: [container({ cpu: "4" })] })).toBeCloseTo(
      0.14,
      6,
    );
    expect(await price({ containers: [container({ "nvidia.com/gpu": "1" })] })).toBe(3);
    expect(await price({ containers: [{ name: "app" }] })).toBe(0.001);
    expect(await price({ containers: [container({ cpu: "lots" })] })).toBe(0.001);
  });
});

it("answers before it is ready, and for what it cannot make out", async (test) => {
  const prepare = ({ azure }) => void azure.inject({ status: 403 });
  const { client, server } = await served(test, [{ name: "web" }], {
    prepare,
    waitForReady: false,
  });
  expect(server.ready).toBe(false);
  for (const node of [template("web"), { providerID: "azure:///x" }, {}]) {
    expect(await client.nodePrice(node)).toBe(1000);
  }
  expect(await client.call("PricingNodePrice")).toEqual({ price: 1000 });
  const podBytes = Buffer.from([255, 255, 255]);
  expect(await client.call("PricingPodPrice", { podBytes })).toEqual({ price: 0.001 });
});

it("has negotiated prices for the expander's very first choice", async (test) => {
  const provider = { prices: { b: 0.01, Standard_D2s_v3: 0.07 } };
  const { client } = await served(test, [{ name: "a" }, { name: "b" }], { provider });
  // The expander opens with a pod.
  await client.podPrice({});
  expect([await client.nodePrice(template("a")), await client.nodePrice(template("b"))]).toEqual([
    0.07, 0.01,
  ]);
});

it("makes its very first choice by list prices", async (test) => {
  const { client } = await served(test, [{ name: "a" }, { name: "b", spot: true }]);
  await client.podPrice({});
  expect([await client.nodePrice(template("a")), await client.nodePrice(template("b"))]).toEqual([
    0.096, 0.0192,
  ]);
});

it("drops a price when the group changes size, and takes up a list that comes back", async (test) => {
  const { client, azure, group, logged } = await served(test, [{ name: "web" }]);
  await becomes(client, template("web"), 0.096);
  const lift = azure.inject({ path: LIST, status: 403 });
  group("web").update({ body: { sku: { name: "Standard_D8s_v3" } } });
  await until(
    "an estimate",
    async () => Math.abs((await client.nodePrice(template("web"))) - 0.4323) < 1e-4,
  );
  await until("the warning", () => logged("warn", "web has no price, so it is estimated").length);
  lift();
  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 60_000, shouldAdvanceTime: true });
  test.onTestFinished(() => void vi.useRealTimers());
  await becomes(client, template("web"), 0.384);
});

it.for([
  ["has no price()", undefined],
  [
    "throws from price()",
    () => {
      throw new Error("No.");
    },
  ],
  ["gives no number", async () => ({ hourly: Number.NaN })],
] as const)("estimates for a user's provider that %s", async ([, price], test) => {
  const wrap = (provider) => ({
    nodeGroups: () => provider.nodeGroups().map((group) => wrapped(group, { price })),
  });
  const { client, logged } = await served(test, [{ name: "web" }], { wrap });
  await client.podPrice({});
  await until("the warning", () => logged("warn", "web has no price").length);
  expect(await client.nodePrice(template("web"))).toBeCloseTo(0.1071, 4);
  expect(logged("warn", "web has no price")).toHaveLength(1);
});
