import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { served, until } from "./support/served.js";

const LABEL = "kubernetes.azure.com/accelerator";

it.for([
  ["Azure", [{ name: "a" }], {}, LABEL],
  ["both clouds", [{ name: "a" }, { name: "b", kind: "node-pool" }], {}, LABEL],
  ["OCI", [{ name: "b", kind: "node-pool" }], {}, ""],
  ["Azure, turned off", [{ name: "a" }], { gpuLabel: "" }, ""],
] as const)("answers with upstream's GPU label on %s", async ([, groups, serve, label], test) => {
  const { client } = await served(test, groups, { serve });
  expect(await client.call("GPULabel")).toEqual({ label });
  const { gpuTypes } = await client.call("GetAvailableGPUTypes");
  expect("nvidia-tesla-v100" in gpuTypes).toBe(label === LABEL);
});

it("answers with Azure's GPU label while only OCI can be read", async (test) => {
  const { client } = await served(test, [{ name: "a" }, { name: "b", kind: "node-pool" }], {
    prepare: ({ azure }) => azure.inject({ status: 403 }),
  });
  expect(await client.call("GPULabel")).toEqual({ label: LABEL });
});

it("names the manual's balancing flags once, for pools that differ only by zone", async (test) => {
  const pool = (name: string, zone: string, team: string) => ({
    name,
    zones: [zone],
    tags: { autoscale: "true", "aks-managed-poolName": name, team },
  });
  const { azure, client, logged } = await served(test, [
    pool("a", "1", "ml"),
    pool("b", "2", "web"),
  ]);
  for (const id of ["a", "b"]) await until("a template", () => client.template(id).catch(() => {}));
  const moreRefreshes = (calls = azure.stats.calls) =>
    until("refreshes", () => azure.stats.calls > calls + 9);
  await moreRefreshes();
  expect(logged("info", "are alike")).toEqual([]);

  azure.addGroup(pool("c", "3", "ml"));
  const { message } = await until("the advice", () => logged("info", "a and c are alike")[0]);
  const page = readFileSync(new URL("../../docs/moving-from-upstream.md", import.meta.url), "utf8");
  const flags = (text: string) => text.match(/--balancing-ignore-label=\S+/g);
  expect(flags(message)).toEqual(flags(page));
  await moreRefreshes();
  expect(logged("info", "are alike")).toHaveLength(1);
});
