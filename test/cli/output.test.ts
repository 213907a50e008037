import { stripVTControlCharacters } from "node:util";
import { expect, it } from "vitest";
import { type Block, layOut } from "../../packages/cli/src/output/layout.js";
import { ShortNames } from "../../packages/cli/src/output/names.js";
import { Screen } from "../../packages/cli/src/output/screen.js";
import { run } from "./run.js";

const at = (columns: number, block: Block) =>
  layOut([block], new Screen({ isTTY: true, columns } as any, { NO_COLOR: "1" })).split("\n");

const table = {
  head: ["NAME", "KIND", "WHY"],
  rows: [
    ["東京", "standalone", "its tag is missing"],
    ["web", "vmss", ""],
  ],
};

it("aligns wide characters", () => {
  expect(at(80, table)).toEqual([
    "NAME  KIND        WHY",
    "東京  standalone  its tag is missing",
    "web   vmss",
  ]);
});

it("wraps the last column, and then moves it under its row", () => {
  expect(at(30, table).slice(1, 3)).toEqual([
    "東京  standalone  its tag is",
    "                  missing",
  ]);
  expect(at(26, table)).toEqual([
    "NAME  KIND",
    "東京  standalone",
    "  why: its tag is missing",
    "web   vmss",
  ]);
});

it("never breaks an id", () => {
  const id = `ocid1.nodepool.oc1.phx.${"a".repeat(60)}`;
  expect(at(40, { rows: [{ cells: ["api"], notes: [id] }] })).toEqual(["api", `  ${id}`]);
});

it("shows colour and progress only on a terminal, and obeys NO_COLOR and TERM", async () => {
  const args = ["discover", "--demo", "--cloud-provider", "azure"];
  const piped = await run(args);
  const terminal = await run(args, { columns: 200 });
  expect(piped.stdout + piped.stderr).not.toContain("\x1b");
  expect(terminal.stdout).toContain("\x1b[32m4 running");
  expect(stripVTControlCharacters(terminal.stdout)).toBe(piped.stdout);
  expect(terminal.stderr).toContain("Listing the groups");
  expect(terminal.stderr.endsWith("\r\x1b[2K")).toBe(true);
  expect((await run(args, { columns: 200, env: { NO_COLOR: "1" } })).stdout).toBe(piped.stdout);
  expect(await run(args, { columns: 200, env: { TERM: "dumb" } })).toMatchObject({
    stdout: piped.stdout,
    stderr: "",
  });
});

it("logs no less than --log-level asks for", async () => {
  const args = ["scale", "batch", "--by", "1", "--demo", "--cloud-provider", "azure"];
  expect((await run(args)).stderr).toBe("accepted: set the size of batch from 3 to 4\n");
  expect((await run([...args, "--log-level", "warn"])).stderr).toBe("");
  expect((await run([...args, "--log-level", "debug"])).stderr).toContain('action="set-size"');
});

it("calls groups and VMs by name in progress lines, and by id in JSON", async () => {
  const args = ["delete-nodes", "web000001", "oke-api-0", "--demo", "-o", "json"];
  const { stderr, json } = await run(args);
  expect(stderr).toContain("web000001");
  expect(stderr).toMatch(/of api\b/);
  expect(stderr).not.toMatch(/ocid1|azure:/);
  expect(json().writes[1].group).toBe("ocid1.nodepool.oc1.phx.api");
});

it("keeps an id whose name is shared or unknown, or that is part of a command", () => {
  const group = (id: string, name: string) => ({ id, name, instances: () => [] });
  const groups = [group("ocid1.a", "twin"), group("ocid1.b", "twin"), group("ocid1.c", "api")];
  const names = new ShortNames();
  names.useProvider({ nodeGroups: () => groups } as any);
  expect(names.shorten("ocid1.a, ocid1.c, ocid1.cc: `nodegroups scale ocid1.c` ocid1.c.")).toBe(
    "ocid1.a, api, ocid1.cc: `nodegroups scale ocid1.c` api.",
  );
});
