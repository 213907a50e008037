import { simulateAzure } from "@nodegroups/testing";
import { expect, it, onTestFinished } from "vitest";
import { ociCloud } from "../cli/oci-cloud.js";
import { file, run, scratch, spawnCli } from "../cli/run.js";

const EXTRA = /\/(products|retail\/prices|usages|skus|shapes|resourceAvailability)$/;

const rowOf = (stdout: string, name: string) =>
  stdout
    .split("\n")
    .find((line) => line.startsWith(`${name} `))
    ?.split(/ {2,}/);

it("adds type, headroom, price and cost on Azure, with a total", async () => {
  const tags = { on: "yes" };
  const cloud = await simulateAzure({
    quotas: { standardDSv3Family: 10 },
    groups: [
      { name: "web", size: 3, tags },
      { name: "spot", size: 3, spot: true, vmSize: "Standard_D8s_v5", tags },
      // Enough to pass Node's limit on a signal's listeners.
      ...[..."abcdefghij"].map((name) => ({ name, vmSize: "Standard_D4s_v5", tags })),
    ],
  });
  onTestFinished(() => cloud.close());
  cloud.group("spot").vms()[0]!.set({ power: "deallocated" });
  const args = [
    "discover",
    "-o",
    "wide",
    "--node-group-auto-discovery",
    "label:on=yes,min=0,max=9",
  ];
  const env = await cloud.environment(scratch());
  const { status, stdout, stderr } = await spawnCli(args, { env }).ended;
  expect([status, stderr]).toEqual([0, ""]);
  expect(rowOf(stdout, "web")?.slice(5, 9)).toEqual([
    "Standard_D2s_v3",
    "2 quota",
    "$0.0960",
    "$0.29",
  ]);
  expect(rowOf(stdout, "spot")?.slice(5, 9)).toEqual([
    "Standard_D8s_v5 spot",
    "6",
    "$0.0768",
    "$0.15",
  ]);
  expect(stdout).toContain("Total: $0.44 an hour, or $322 a month");
});

async function onOci() {
  const tags = { on: "yes" };
  const { cloud, env, spec } = await ociCloud([
    { name: "api", size: 2, tags },
    { name: "arm", size: 1, shape: "VM.Standard.A1.Flex", tags },
  ]);
  return { cloud, discover: (...args: string[]) => run(["discover", ...spec, ...args], { env }) };
}

it("reads neither quota nor prices without -o wide", async () => {
  const { cloud, discover } = await onOci();
  await discover();
  await discover("-o", "json", "--prices", file("p.json", { api: 1 }));
  expect(cloud.calls.filter(({ path }) => EXTRA.test(path))).toEqual([]);
  const { stdout } = await discover("-o", "wide");
  expect(rowOf(stdout, "api")?.slice(5, 9)).toEqual([
    "VM.Standard.E4.Flex",
    "4",
    "$0.0740",
    "$0.15",
  ]);
});

it("says what it could not read, and still succeeds", async () => {
  const { cloud, discover } = await onOci();
  cloud.inject({ path: /products|resourceAvailability/, status: 403 });
  const none = await discover("-o", "wide");
  expect(none.status).toBe(0);
  expect(none.stderr).toContain("The price list of oci could not be read");
  expect(none.stdout).toContain("Total: unknown, because of 2 groups with no price");
  expect(none.stdout).toMatch(/^\? \w+/m);

  const { stdout } = await discover("-o", "wide", "--prices", file("p.yaml", "api: 0.5"));
  expect(rowOf(stdout, "api")?.slice(6, 9)).toEqual(["4?", "$0.5000*", "$1.00"]);
  expect(rowOf(stdout, "arm")?.slice(7, 9)).toEqual(["-", "-"]);
  expect(stdout).toContain("$1.00 an hour, or $730 a month, without 1 group with no price");
});

it.each([
  ["JSON from PowerShell", Buffer.from('\ufeff{\r\n  "API": 0.25\r\n}\r\n', "utf16le")],
  ["a quoted number", 'api: "0.25"'],
  ["a dollar sign", "VM.Standard.E4.Flex: $.25 # Agreed in May"],
])("reads --prices with %s", async (_, contents) => {
  const { discover } = await onOci();
  const { stdout } = await discover("-o", "wide", "--prices", file("prices", contents));
  expect(rowOf(stdout, "api")?.[7]).toBe("$0.2500*");
});

it.each([
  ["a: 1\nb: 1,234", /line 2: The price of "b" must be a number/],
  ["a:\n  hourly: 1", /line 1: The price of "a" must be a number/],
  ["a: 1\nA: 2", /line 2: "A" has two prices/],
  ["a: 1\na: 2", /line 2.*duplicated/],
  ["size,price\na,1", /must hold one object: a JSON or YAML map/],
])("refuses the --prices %j", async (contents, message) => {
  for (const command of ["discover", "serve"]) {
    const { status, stderr } = await run([command, "--demo", "--prices", file("p", contents)]);
    expect([status, stderr.replaceAll('\\"', '"')]).toEqual([2, expect.stringMatching(message)]);
  }
});
