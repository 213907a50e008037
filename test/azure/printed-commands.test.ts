import { readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { expect, it } from "vitest";
import { argumentsOf, findings } from "../checks/shell.js";
import { start, TAGS } from "./setup.js";

const root = fileURLToPath(new URL("../..", import.meta.url));

/** Most `az … update` commands read a resource and put all of it back, with the size that it had. */
const LEAVES_SIZES = [
  /^az (\S+ )*(list|show|login)/,
  /^az role assignment create/,
  /^az monitor autoscale update .* --enabled false/,
  /^az rest --method patch/,
  // Named in prose, for the defaults of the VMs that it makes.
  /^az vm create`/,
];

it("names no az command, in the code or the manual, that can change a size", () => {
  const sources = readdirSync(`${root}packages`).map((name) => `packages/${name}/src`);
  const files = [...sources, "docs"].flatMap((folder) =>
    readdirSync(root + folder, { recursive: true }).map((name) => `${folder}/${name}`),
  );
  const commands = ["README.md", ...files]
    .filter((name) => /\.(ts|md)$/.test(name))
    .flatMap(
      (name) => readFileSync(root + name, "utf8").match(/\baz (?!or |and )[a-z][^|\n]*/g) ?? [],
    );
  expect(commands.length).toBeGreaterThan(10);
  expect(commands.filter((one) => !LEAVES_SIZES.some((safe) => safe.test(one)))).toEqual([]);
});

it("turns overprovisioning off with a PATCH of that property alone", async () => {
  const body = { properties: { overprovision: true } };
  const { sim, provider } = await start({ groups: [{ name: "web", size: 2, tags: TAGS, body }] });
  const [{ fix }] = findings(await provider.check());
  const [, , method, , url, , patch] = argumentsOf(fix);
  expect([method, JSON.parse(patch)]).toEqual(["patch", { properties: { overprovision: false } }]);

  sim.group("web").resize(5);
  const headers = { authorization: "Bearer token", "content-type": "application/json" };
  const reply = await fetch(sim.url + url, { method: "PATCH", headers, body: patch });
  expect([reply.status, sim.group("web").size]).toEqual([200, 5]);
  expect(findings(await provider.check())).toEqual([]);
});
