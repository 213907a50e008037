import type { Behaviour } from "@nodegroups/testing";
import { describe, expect, test } from "vitest";
import { EMPTY, KINDS, SIZED, stage, UNSIZED } from "./rig.js";

const HOLDS = {
  "size-is-absolute": "holds",
  "delete-lowers-size": "holds",
  "repeated-delete": "holds",
  "etag-enforced": "holds",
  "etag-follows-size": "holds",
  "writes-while-busy": "holds",
  "read-lag": "holds",
};

const KEEPS_SIZE = { "delete-lowers-size": "broken", "etag-follows-size": "untested" };

/** Every trial here must finish, keep within three VMs and leave nothing. */
async function trialOf(kind: string, behaviour: Behaviour, provider = {}) {
  const { trial, seen, state, group } = await stage(kind, { deletesBumpEtag: true, ...behaviour });
  const result = await trial(provider);
  expect(result).toMatchObject({ failure: undefined, left: [] });
  expect(seen.peak).toBeLessThanOrEqual(3);
  expect(state()).toEqual(EMPTY);
  return { ...result, unnamed: group.unnamedRemovals.length };
}

describe.each(SIZED)("%s", (kind) => {
  test("all seven hold on a cloud that behaves, and every VM goes by name", async () => {
    expect(await trialOf(kind, {})).toMatchObject({ results: HOLDS, unnamed: 0 });
  });

  test("a delete that keeps the size is found, and the size is still absolute", async () => {
    const { results, by } = await trialOf(kind, { sizeDrops: "never" });
    expect(results).toEqual({ ...HOLDS, ...KEEPS_SIZE });
    // A Flexible set too, since the gate will learn that its sizes are absolute.
    expect(by["delete-lowers-size"].reliedOn).toBe(true);
  });

  test("a size that drops only at the end of a delete holds", async () => {
    expect((await trialOf(kind, { sizeDrops: "completed" })).results).toEqual(HOLDS);
  });

  describe.each(["accepted", "completed"] as const)(
    "a size that drops once a delete is %s",
    (sizeDrops) => {
      test("under a new ETag holds, and the evidence says what was not tried", async () => {
        const { by } = await trialOf(kind, { sizeDrops, deletesBumpEtag: true });
        expect(by["etag-follows-size"]).toMatchObject({
          result: "holds",
          evidence: expect.stringMatching(
            /2 to 1 under a new ETag.*changed together.*cannot provoke a failed delete/,
          ),
        });
      });

      test("under the same ETag is found, and is not relied on", async () => {
        const { results, by } = await trialOf(kind, { sizeDrops, deletesBumpEtag: false });
        expect(results).toEqual({ ...HOLDS, "etag-follows-size": "broken" });
        expect(by["etag-follows-size"]).toMatchObject({
          reliedOn: false,
          evidence: "A delete took the size from 2 to 1 under the same ETag.",
        });
      });
    },
  );

  test.each([
    [false, { result: "broken", reliedOn: true }, "sizes of 2 and 1 under one ETag"],
    [true, { result: "holds" }, "and again with the size"],
  ])(
    "an ETag that changes when a delete is accepted, and with the size: %s",
    async (deletesBumpEtag, verdict, words) => {
      const { trial, hooks, group } = await stage(kind, {
        sizeDrops: "completed",
        deletesBumpEtag,
      });
      // The first two writes are sizes.
      hooks.afterWrite = (count) => count === 3 && group.update({});
      const found = (await trial()).by["etag-follows-size"];
      expect(found).toMatchObject({ ...verdict, evidence: expect.stringContaining(words) });
    },
  );

  test("relative sizes are found", async () => {
    const { results, by } = await trialOf(kind, { relativeSizes: true, sizeDrops: "never" });
    expect(results).toEqual({
      ...HOLDS,
      "size-is-absolute": "broken",
      ...KEEPS_SIZE,
    });
    expect(by["delete-lowers-size"].reliedOn).toBe(kind !== "vmss-flexible");
    expect(by["size-is-absolute"]).toMatchObject(
      kind === "vmss-flexible"
        ? { reliedOn: false, advice: expect.stringContaining("Nothing to set") }
        : { reliedOn: true, advice: expect.stringContaining("--lowering never") },
    );
  });

  test("a repeated delete that lowers the size again is found", async () => {
    const { results, by } = await trialOf(kind, { repeatedDelete: "decrements" });
    expect(results).toEqual({ ...HOLDS, "repeated-delete": "broken" });
    expect(by["repeated-delete"]).toMatchObject({
      reliedOn: kind.startsWith("vmss"),
      advice: expect.stringContaining("--journal"),
    });
  });

  test("a repeated delete that is refused holds, and is not taken for a busy group", async () => {
    const { results, by } = await trialOf(kind, { repeatedDelete: "refused" });
    expect(results).toEqual(HOLDS);
    expect(by["repeated-delete"].evidence).toContain("refused (409");
  });

  test("an ignored If-Match is found", async () => {
    const { results, by } = await trialOf(kind, { ignoresIfMatch: true });
    expect(results).toEqual({ ...HOLDS, "etag-enforced": "broken" });
    expect(by["etag-enforced"].reliedOn).toBe(true);
  });

  test.each(["resize", "any"] as const)(
    "a group that is busy during %s is found",
    async (busyDuring) => {
      const { results, by } = await trialOf(kind, { busyDuring });
      expect(results).toEqual({ ...HOLDS, "writes-while-busy": "broken" });
      expect(by["writes-while-busy"].reliedOn).toBe(false);
    },
  );
});

describe("a Flexible set whose own deletes lower its relative size", () => {
  test("is found out by a delete through the VM API", async () => {
    const { results, by } = await trialOf("vmss-flexible", { relativeSizes: true });
    expect(results).toEqual({ ...HOLDS, "size-is-absolute": "broken" });
    expect(by["size-is-absolute"].evidence).toBe(
      "From a size of 2 with 1 VM, a size of 1 left 0 VMs.",
    );
  });

  test.each([403, 404, 400])("passes, with a caveat, if that delete gets a %i", async (status) => {
    const { sim, trial, state } = await stage("vmss-flexible", { relativeSizes: true });
    sim.inject({ method: "DELETE", status });
    const { by, failure } = await trial();
    expect([failure, state()]).toEqual([undefined, EMPTY]);
    expect(by["size-is-absolute"].evidence).toContain("never differed");
  });
});

describe.each(UNSIZED)("%s", (kind) => {
  test("tests what applies, and says why the rest does not", async () => {
    const { results, by } = await trialOf(kind, {});
    const ids = ["size-is-absolute", "delete-lowers-size", "etag-enforced", "etag-follows-size"];
    expect(results).toEqual({ ...HOLDS, ...Object.fromEntries(ids.map((id) => [id, "untested"])) });
    for (const id of ids) expect(by[id].evidence).toContain("has no size");
  });
});

test.each(KINDS)(
  "%s: lag past half the settling time is found, and blames nothing else",
  async (kind) => {
    const { by, assumptions } = await trialOf(kind, { lagMs: 300 }, { settleTimeMs: 100 });
    expect(assumptions.filter(({ result }) => result === "broken")).toEqual([by["read-lag"]]);
    expect(by["read-lag"]).toMatchObject({
      reliedOn: true,
      advice: expect.stringMatching(/--settle-time to \d+s/),
    });
  },
);

test("lag within the settling time holds", async () => {
  expect((await trialOf("vmss-uniform", { lagMs: 100 })).results["read-lag"]).toBe("holds");
});

test("operations that end at once leave the tests of overlap untested", async () => {
  const { results } = await trialOf("vmss-uniform", {
    operationMs: 0,
    repeatedDelete: "decrements",
  });
  expect(results).toEqual({
    ...HOLDS,
    "repeated-delete": "untested",
    "writes-while-busy": "untested",
  });
});

test("a refusal that the driver does not know as busy is relied on", async () => {
  const { sim, trial, state } = await stage("node-pool");
  sim.inject({ method: "PUT", skip: 1, times: 1, status: 409, code: "Conflict" });
  expect((await trial()).by["writes-while-busy"]).toMatchObject({
    result: "broken",
    reliedOn: true,
  });
  expect(state()).toEqual(EMPTY);
});
