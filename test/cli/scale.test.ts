import { createProvider, fileJournal } from "@nodegroups/core";
import { oci } from "@nodegroups/oci";
import { type Behaviour, simulateOci } from "@nodegroups/testing";
import { expect, it, onTestFinished, vi } from "vitest";
import { growTo } from "../../packages/cli/src/commands/scale/to-size.js";
import { ociCloud } from "./oci-cloud.js";
import { run, scratch, start } from "./run.js";

async function pool(behaviour?: Behaviour) {
  const { cloud, env, spec } = await ociCloud([
    { name: "api", size: 2, tags: { on: "yes" }, behaviour },
  ]);
  const begin = (...args: string[]) => start(["scale", "api", ...args, ...spec], { env });
  return {
    cloud,
    group: cloud.group("api"),
    begin,
    scale: (...args: string[]) => begin(...args).ended,
  };
}

const logged = (output: { stderr: string }, text: string) =>
  vi.waitFor(() => expect(output.stderr).toContain(text), 30_000);

it("prints the write under --dry-run, and sends none", async () => {
  const { cloud, scale } = await pool();
  const { status, stdout } = await scale("--by", "3", "--dry-run", "--wait");
  expect([status, stdout]).toEqual([0, expect.stringMatching(/^Would set .* from 2 to 5$/m)]);
  expect(cloud.writes()).toEqual([]);
});

it.each(["5", "-1"])("refuses --by %s, which would cross a bound or lose a VM", async (by) => {
  const { cloud, scale } = await pool();
  expect((await scale("--by", by)).status).toBe(1);
  expect(cloud.writes()).toEqual([]);
});

it("waits until the nodes are there", async () => {
  const { group, begin } = await pool({ operationMs: Infinity });
  const { output, ended } = begin("--by", "2", "--wait");
  await logged(output, "2 running, 2 creating");
  expect(output.stdout).toBe("");
  group.finish();
  expect(await ended).toMatchObject({ status: 0, stdout: "api went from 2 to 4: 4 running.\n" });
});

it("gives up at the time limit or a signal, and says that the write stands", async () => {
  const { group, begin, scale } = await pool({ operationMs: Infinity });
  const late = await scale("--by", "1", "--wait-timeout", "10ms", "-o", "json");
  expect([late.status, late.json().outcome, group.size]).toEqual([1, "unfinished", 3]);

  group.finish();
  const { output, ended, stop } = begin("--by", "1", "--wait");
  await logged(output, "creating");
  stop();
  expect(await ended).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("accepted goes on"),
  });
});

it("reports a partly failed launch, which a second run withdraws", async () => {
  const { cloud, group, scale } = await pool({ launchFailure: { deliver: 1, leavesFailed: true } });
  const failed = await scale("--by", "3", "--wait");
  expect([failed.status, failed.stdout]).toEqual([1, expect.stringContaining("scale api --by -2")]);

  const withdrawn = await scale("--by", "-2", "-o", "json");
  expect(withdrawn.json()).toMatchObject({ outcome: "accepted", previousSize: 5, targetSize: 3 });
  expect([withdrawn.status, group.size, cloud.unnamedRemovals]).toEqual([0, 3, []]);
});

it("does not call a deferred decrease done", async () => {
  const { group, scale } = await pool({ operationMs: Infinity, vmsAppear: "completed" });
  await scale("--by", "2");
  const { status, stdout } = await scale("--by", "-1");
  expect([status, group.size]).toEqual([1, 4]);
  expect(stdout).toMatch(/^Not done: the size of api is still 4, not 3\.\n.*--wait/);
});

it("says so when the VMs arrive before they can be withdrawn", async () => {
  const { cloud, group, begin, scale } = await pool({
    operationMs: Infinity,
    vmsAppear: "completed",
  });
  await scale("--by", "2");
  const { output, ended } = begin("--by", "-1", "--wait", "-o", "json");
  await logged(output, "waiting to see");
  group.finish();
  const { status, json } = await ended;
  expect([status, json().outcome, group.size, cloud.unnamedRemovals]).toEqual([
    1,
    "overtaken",
    4,
    [],
  ]);
});

it("waits out the settling time for a shortfall that the cloud does not explain", async () => {
  const { group, scale } = await pool();
  group.vms()[0]!.evict({ keepSize: true });
  const quick = ["--by", "-1", "--settle-time", "300ms", "-o", "json"];
  expect([(await scale(...quick)).json().outcome, group.writes]).toEqual(["deferred", []]);
  const { status, json } = await scale(...quick, "--wait");
  expect(json()).toMatchObject({ outcome: "done", writes: [{ action: "set-size", size: 1 }] });
  expect(status).toBe(0);
});

it("waits unasked to give back failed capacity, and says so at once if it never can", async () => {
  const { group, scale } = await pool({ launchFailure: {} });
  await scale("--by", "2");
  const never = await scale("--by", "-2", "--lowering", "never", "--wait");
  expect([never.status, never.stdout]).toEqual([1, expect.stringContaining("turned off")]);
  const dry = await scale("--by", "-2", "--dry-run", "-o", "json");
  expect([dry.json().outcome, dry.json().targetSize, group.size]).toEqual(["planned", 2, 4]);

  const { status, json, stderr } = await scale(
    "--by",
    "-2",
    "--settle-time",
    "300ms",
    "-o",
    "json",
  );
  expect([status, json().outcome, group.size]).toEqual([0, "accepted", 2]);
  expect(stderr).toContain("waiting to see");
});

it("stops waiting to give capacity back when the cloud refuses that", async () => {
  const { cloud, scale } = await pool({ launchFailure: {} });
  await scale("--by", "2");
  cloud.inject({ method: "PUT", status: 403 });
  const { status, stderr } = await scale("--by", "-2", "--settle-time", "100ms");
  expect([status, stderr, cloud.writes().length]).toEqual([1, expect.stringContaining("403"), 2]);
});

it("stops waiting for a group that is no longer selected", async () => {
  const { group, begin } = await pool({ operationMs: Infinity });
  const { output, ended } = begin("--by", "1", "--wait");
  await logged(output, "creating");
  group.update({ tags: { on: "no" } });
  expect(await ended).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("--wait cannot follow it"),
  });
});

it("goes to a size, and writes nothing when it is there", async () => {
  const { cloud, group, scale } = await pool();
  const outcome = async (...args: string[]) => {
    const { status, json } = await scale("--to", "4", ...args, "-o", "json");
    return [status, json().outcome, json().targetSize];
  };
  expect(await outcome("--dry-run")).toEqual([0, "planned", 4]);
  expect(await outcome("--wait")).toEqual([0, "done", 4]);
  expect(await outcome()).toEqual([0, "unchanged", 4]);
  expect([group.vms().length, cloud.writes().length]).toEqual([4, 1]);
});

it.each(["1", "0", "7"])("refuses --to %s, which would lose a VM or cross a bound", async (to) => {
  const { cloud, scale } = await pool();
  const { status, json } = await scale("--to", to, "-o", "json");
  expect([status, json().error.code, cloud.writes()]).toEqual([1, "out-of-bounds", []]);
});

it("goes down to a size only by withdrawing what was not delivered", async () => {
  const { cloud, group, scale } = await pool({ launchFailure: { deliver: 1, leavesFailed: true } });
  expect((await scale("--to", "5", "--wait")).status).toBe(1);
  expect((await scale("--to", "5", "--wait", "-o", "json")).json().outcome).toBe("failed");
  expect((await scale("--to", "2")).stderr).toContain("api has 3 VMs");
  expect((await scale("--to", "3")).status).toBe(0);
  expect([group.size, cloud.unnamedRemovals]).toEqual([3, []]);
});

it("waits with --to for nodes that an earlier run asked for", async () => {
  const { group, begin, scale } = await pool({ operationMs: Infinity });
  await scale("--to", "4");
  const { output, ended } = begin("--to", "4", "--wait");
  await logged(output, "2 creating");
  group.finish();
  expect(await ended).toMatchObject({ status: 0, stdout: expect.stringContaining("4 running") });
});

it("counts --to from an earlier run's size, although the cloud's reads lag", async () => {
  const { cloud, group, scale } = await pool({ lagMs: 1000 });
  const to = (size: string) => scale("--to", size, "--journal", journal, "-o", "json");
  const journal = scratch();
  expect((await to("4")).json().outcome).toBe("accepted");
  expect((await to("4")).json()).toMatchObject({ outcome: "unchanged", targetSize: 4 });
  expect((await to("5")).json()).toMatchObject({ previousSize: 4, targetSize: 5 });
  expect((await to("4")).json().error.message).toContain("api has 5 VMs");
  expect([group.size, cloud.writes().length]).toEqual([5, 2]);
});

it("does not make --to wait for a size that a delete has since lowered", async () => {
  const { cloud, env, spec } = await ociCloud([{ name: "api", size: 2, tags: { on: "yes" } }]);
  const flags = [...spec, "--journal", scratch(), "--wait-timeout", "20s"];
  await run(["scale", "api", "--to", "3", ...flags], { env });
  await run(["delete-nodes", "--no-drain", cloud.vms()[0]!.providerID, ...flags], { env });
  const { stdout, stderr } = await run(["scale", "api", "--to", "2", ...flags], { env });
  expect([stdout, stderr]).toEqual([expect.stringContaining("Nothing to change"), ""]);
});

// The increase that was planned would fit under the maximum with 4, and pass it with 5.
it.each([4, 5])("works --to %i out again if another writer gets there first", async (size) => {
  const cloud = await simulateOci({ groups: [{ name: "api", size: 2 }] });
  onTestFinished(() => cloud.close());
  const open = async () => {
    const clouds = [oci({ ...cloud.options, env: {} })];
    const provider = createProvider({ clouds, nodes: [`1:6:${cloud.group("api").id}`], journal });
    onTestFinished(() => provider.close());
    await provider.refresh();
    return provider.nodeGroups()[0]!;
  };
  const journal = fileJournal(scratch());
  const [ours, theirs] = [await open(), await open()];
  await theirs.increaseSize(size - 3);
  expect(await growTo(ours, size, [], new AbortController().signal)).toBe(size - 1);
  expect(cloud.group("api").size).toBe(size);
});
