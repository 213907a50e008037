import { readdirSync, readFileSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileJournal, type Journal, NodeGroupsError } from "@nodegroups/core";
import { memoryJournal } from "@nodegroups/testing";
import { describe, expect, test } from "vitest";
import { file, run, scratch } from "../cli/run.js";
import { held, on, SETTLE_MS } from "./support.js";

const FROZEN = { lagMs: Infinity };
const KIND = "memory without ETags";

/** A journal that holds this text for every group. */
function holding(text: string): Journal {
  let record = text;
  return {
    load: async () => record,
    async save(_, next) {
      record = next;
      return true;
    },
  };
}

/** Version 1 as it was first written. Never change it. */
const frozen = (time: string) =>
  `{"version":1,"group":"memory/web","counter":7,"sent":[{"serial":5,"time":"${time}","size":6,"etag":"e1","newEtag":"e2","answered":true}],` +
  `"deletes":[{"serial":6,"time":"${time}","key":"memory://web-0","token":"t","accepted":true,"deleted":false},` +
  `{"serial":3,"time":"${time}","key":"memory://web-8","uid":"u8","accepted":true,"deleted":false},` +
  `{"serial":4,"time":"${time}","key":"memory://web-1","accepted":true,"deleted":true}]}`;

describe("a record of version 1", () => {
  test("is read whole", async () => {
    const journal = holding(frozen(new Date().toISOString()));
    const { group, sizes } = await on(KIND, { size: 3 }, { journal });
    expect(group.instances().map(({ state }) => state)).toEqual([
      "deleting",
      "deleting",
      "running",
    ]);
    group.increaseSize(6).catch(() => {});
    await held(group);
    expect(sizes()).toEqual([]);
  });

  test("is read whole with the fields that were added to it", async () => {
    const time = new Date().toISOString();
    // Never change this either.
    const journal = holding(
      `{"version":1,"group":"memory/web","series":"a1","saveId":"b2","expires":"${time}","counter":4,"lastResize":1,"sent":[],` +
        `"deletes":[{"serial":2,"time":"${time}","key":"memory://web-0","accepted":false,"deleted":false,"stopped":"failed","before":{"size":3,"etag":"e1"}},` +
        `{"serial":3,"time":"${time}","key":"memory://web-9","accepted":true,"deleted":false}],` +
        `"pendingDeletion":[{"key":"memory://web-1"}],"etagCoversSize":false,"sizes":"absolute",` +
        `"expected":{"size":2,"unmet":1},"operations":[{"serial":3,"reference":"gone"}]}`,
    );
    const { cloud, group, ids } = await on(KIND, { size: 3 }, { journal });
    expect(group.instances().map(({ state }) => state)).toEqual(["running", "deleting", "running"]);
    await group.deleteNodes([ids[0]!]);
    expect(cloud.writes).toHaveLength(1);
    expect(JSON.parse((await journal.load(""))!)).toMatchObject({
      series: "a1",
      lastResize: 1,
      pendingDeletion: [{ key: ids[1] }],
      etagCoversSize: false,
      sizes: "absolute",
      operations: [{ serial: 3, reference: "gone" }, {}],
    });
  });

  test("loses with age whatever a read contradicts", async () => {
    const journal = holding(frozen("2026-01-01T00:00:00.000Z"));
    const { group, ids, sizes } = await on(KIND, { size: 3 }, { journal, bounds: "2:9" });
    await group.increaseSize(1);
    expect(sizes()).toEqual([4]);
    const saved = JSON.parse((await journal.load(""))!);
    expect(saved).toMatchObject({ version: 1, sent: [{ size: 4 }], deletes: [] });
    expect(saved.counter).toBeGreaterThan(7);
    await group.deleteNodes(ids.slice(1));
  });
});

test.each([
  "",
  '{"version":1,"coun',
  '{"version":2}',
  '{"version":1,"counter":1,"sent":[{}],"deletes":[]}',
])(
  "a record of %j is warned about, holds writes for two settling times, and is replaced",
  async (text) => {
    const journal = holding(text);
    const { group, report, sizes, skip } = await on(KIND, { size: 1 }, { journal });
    expect(report.problems).toMatchObject([{ message: expect.stringContaining("is damaged") }]);
    const increase = group.increaseSize(1);
    await held(group);
    await skip(SETTLE_MS + 1);
    expect(sizes()).toEqual([]);
    await skip(SETTLE_MS + 1);
    await increase;
    expect(JSON.parse((await journal.load(""))!).sent).toMatchObject([{ size: 2 }]);
  },
);

test("a write is saved as unanswered before it leaves, and a failed save sends nothing", async () => {
  const saves: unknown[] = [];
  let broken = true;
  const journal: Journal = {
    load: async () => undefined,
    async save(_, text) {
      if (broken) throw new Error("The disk is full.");
      return saves.push([JSON.parse(text).sent[0].answered, cloud.size]) > 0;
    },
  };
  const { cloud, group } = await on(KIND, { size: 1 }, { journal });
  await expect(group.increaseSize(1)).rejects.toThrow(/nothing was sent: The disk is full/);
  broken = false;
  await group.increaseSize(1);
  expect(saves).toEqual([
    [false, 1],
    [true, 2],
  ]);
});

describe("a save that fails", () => {
  /** Each fault takes one save. `lost` stores the record and then fails. */
  function flaky(...faults: ("refused" | "lost")[]): Journal {
    const journal = memoryJournal();
    return {
      load: journal.load,
      async save(...args) {
        const fault = faults.shift();
        const saved = fault !== "refused" && (await journal.save(...args));
        if (fault) throw new NodeGroupsError("throttled", "Not now.", { retryAfterMs: 1 });
        return saved;
      },
    };
  }

  test.each(["refused", "lost"] as const)("once, being %s, fails no scale-up", async (fault) => {
    const { group, sizes } = await on(KIND, { size: 1 }, { journal: flaky(fault) });
    await group.increaseSize(1);
    expect(sizes()).toEqual([2]);
  });

  test("for good leaves a write in the record, which holds up nothing", async () => {
    const journal = flaky("lost", "refused", "refused");
    const { group, sizes } = await on(KIND, { size: 1 }, { journal });
    await expect(group.increaseSize(3)).rejects.toThrow(/nothing was sent/);
    await group.increaseSize(1);
    expect(sizes()).toEqual([2]);
  });
});

test("a record that was pruned and started anew is new, whatever its serials", async () => {
  let journal = memoryJournal();
  const shared: Journal = {
    load: (name) => journal.load(name),
    save: (...args) => journal.save(...args),
  };
  const { cloud, group, start, outwait } = await on(KIND, { size: 1 }, { journal: shared });
  await group.increaseSize(1);
  await outwait();
  journal = memoryJournal();
  cloud.behave(FROZEN);
  const other = await start();
  await other.group.increaseSize(3);
  // These raise the new record's counter above the one that the first writer knows.
  for (const vm of cloud.vms().slice(0, 2)) await other.group.deleteNodes([vm.providerID]);
  const increase = group.increaseSize(1);
  await held(group);
  cloud.behave({ lagMs: 0 });
  await outwait();
  await increase;
  expect(cloud.size).toBe(4);
});

test("writers that share a journal add up, though reads lag and nothing has an ETag", async () => {
  const { cloud, group, start } = await on(
    KIND,
    { size: 2, behaviour: FROZEN },
    { journal: fileJournal(scratch()) },
  );
  const other = await start();
  await group.increaseSize(3);
  const increase = other.group.increaseSize(4);
  await held(other.group);
  cloud.behave({ lagMs: 0 });
  await increase;
  expect(cloud.size).toBe(9);
});

test("a delete that failed after its process ended is sent again", async () => {
  const time = new Date(Date.now() - SETTLE_MS - 1000).toISOString();
  const deletes = [{ serial: 1, time, key: "memory://web-0", accepted: true, deleted: false }];
  const journal = holding(JSON.stringify({ version: 1, counter: 1, sent: [], deletes }));
  const { cloud, group, ids, skip } = await on(KIND, { size: 2 }, { journal });
  const again = group.deleteNodes([ids[0]!]);
  await held(group);
  await skip(SETTLE_MS + 1);
  await again;
  expect(cloud.vms()).toHaveLength(1);
});

describe("fileJournal", () => {
  test("lets one of many writers replace a record, and keeps one file of it", async () => {
    const folder = join(scratch(), "not", "there");
    const journal = fileJournal(folder);
    expect(await journal.load("a")).toBeUndefined();
    for (let round = 0, previous: string | undefined; round < 5; round++) {
      const texts = Array.from({ length: 8 }, (_, n) => `${round}.${n}`);
      const saved = await Promise.all(
        texts.map((text) => fileJournal(folder).save("a", text, previous)),
      );
      previous = await journal.load("a");
      expect(texts.filter((_, n) => saved[n])).toEqual([previous]);
    }
    expect(readdirSync(folder)).toEqual(["a.5.json"]);
  });

  test("leaves the old record whole wherever a save is cut short", async () => {
    const folder = scratch();
    const journal = fileJournal(folder);
    await journal.save("a", "old", undefined);
    writeFileSync(join(folder, ".draft.tmp"), "ne");
    expect(await journal.load("a")).toBe("old");
    writeFileSync(join(folder, "a.2.json"), "new");
    expect([await journal.save("a", "x", "old"), await journal.save("a", "newer", "new")]).toEqual([
      false,
      true,
    ]);
    expect(readdirSync(folder).sort()).toEqual([".draft.tmp", "a.3.json"]);
  });

  test("clears away the drafts of processes that died", async () => {
    const folder = scratch();
    for (const name of [".old.tmp", ".new.tmp"]) writeFileSync(join(folder, name), "");
    utimesSync(join(folder, ".old.tmp"), 0, 0);
    await fileJournal(folder).save("a", "text", undefined);
    expect(readdirSync(folder).sort()).toEqual([".new.tmp", "a.1.json"]);
  });
});

describe("--journal", () => {
  async function scale(...args: string[]) {
    const { stage, cloud } = await on("node-pool", { size: 1 });
    const HOME = scratch();
    const env = { ...(await (stage as any).environment(scratch())), HOME };
    const go = (more: object = {}) =>
      run(["scale", "web", "--by", "1", "--nodes", `0:5:${cloud.id}`, ...args], {
        env: { ...env, ...more },
      });
    return { cloud, HOME, go };
  }

  test("is a directory under the state home unless it is given", async () => {
    const { HOME, go } = await scale();
    await go();
    const folder = join(HOME, ".local/state/nodegroups");
    const [name] = readdirSync(folder);
    expect(JSON.parse(readFileSync(join(folder, name!), "utf8")).sent).toMatchObject([
      { size: 2, answered: true },
    ]);
    const unwritable = await go({ XDG_STATE_HOME: file("a-file", "") });
    expect(unwritable).toMatchObject({
      status: 0,
      stderr: expect.stringContaining("There is no journal"),
    });
  });

  test.each([[["--dry-run"]], [["--journal", "none"]]])("is not written under %j", async (args) => {
    const { HOME, go } = await scale(...args);
    expect([(await go()).status, readdirSync(HOME)]).toEqual([0, []]);
  });

  test.each(["configmap:no-name", "/dev/null/x"])("refuses %s before any write", async (place) => {
    const { cloud, go } = await scale("--journal", place);
    expect(await go()).toMatchObject({ status: 2, stderr: expect.stringContaining("--journal") });
    expect(cloud.writes).toEqual([]);
  });
});

describe("the minimum", () => {
  test("counts the nodes that our own launch is bringing", async () => {
    const behaviour = { operationMs: Infinity, vmsAppear: "completed" } as const;
    const { group, ids } = await on("memory with ETags", { size: 3, behaviour }, { bounds: "3:9" });
    await group.increaseSize(2);
    await group.deleteNodes([ids[0]!]);
    await group.deleteNodes([ids[1]!]);
    await expect(group.deleteNodes([ids[2]!])).rejects.toMatchObject({ code: "out-of-bounds" });
    expect(group.targetSize()).toBe(3);
  });

  test("counts none whose VM another writer deleted before we saw it", async () => {
    const options = { journal: fileJournal(scratch()), bounds: "1:9" };
    const { group, cloud, ids, start } = await on(KIND, { size: 1 }, options);
    await group.increaseSize(1);
    const other = await start();
    await other.group.deleteNodes([cloud.vms()[1]!.providerID]);
    await expect(group.deleteNodes([ids[0]!])).rejects.toMatchObject({ code: "out-of-bounds" });
  });

  describe("once the journal has forgotten that another writer deleted our new VM", () => {
    async function forgotten(kind: string, size: number) {
      const options = { journal: fileJournal(scratch()), bounds: "1:9" };
      const stage = await on(kind, { size, behaviour: { operationMs: Infinity } }, options);
      await stage.group.increaseSize(1);
      stage.cloud.finish();
      const other = await stage.start();
      await other.group.deleteNodes([stage.cloud.vms()[size]!.providerID]);
      stage.cloud.finish();
      await other.provider.refresh();
      // The clock is shared, and only the other process refreshes.
      await other.outwait();
      await other.group.increaseSize(1);
      stage.cloud.finish();
      await other.provider.refresh();
      await other.group.deleteNodes([stage.cloud.vms()[size]!.providerID]);
      stage.cloud.finish();
      await other.outwait();
      return { ...stage, other };
    }
    const refused = { code: "out-of-bounds" };

    test("does not count that VM", async () => {
      const { group, ids } = await forgotten("memory without a size", 1);
      await expect(group.deleteNodes([ids[0]!])).rejects.toMatchObject(refused);
    });

    test("does not count its launch in a size that lags", async () => {
      const { group, cloud, ids, other } = await forgotten(KIND, 2);
      cloud.behave({ lagMs: Infinity, lags: "size" });
      await other.group.deleteNodes([ids[0]!]);
      await expect(group.deleteNodes([ids[1]!])).rejects.toMatchObject(refused);
    });

    test("does not count its request in a size that had no reply", async () => {
      const { stage, group, ids, other } = await forgotten(KIND, 1);
      const lift = stage.inject({ method: "write", effect: "reset" });
      await expect(other.group.increaseSize(1)).rejects.toMatchObject({ code: "outcome-unknown" });
      lift();
      await expect(group.deleteNodes([ids[0]!])).rejects.toMatchObject(refused);
    });
  });

  test("counts none in a size that lags behind a delete of which nothing is known", async () => {
    const { cloud, group, ids, start } = await on(KIND, { size: 3 }, { bounds: "2:9" });
    cloud.behave({ lagMs: Infinity, lags: "size" });
    await group.deleteNodes([ids[0]!]);
    const next = await start();
    await expect(next.group.deleteNodes([ids[1]!])).rejects.toMatchObject({
      code: "out-of-bounds",
    });
  });

  test("counts none in a size that lags behind another writer's delete", async () => {
    const options = { journal: fileJournal(scratch()), bounds: "3:9" };
    const { group, cloud, ids, start } = await on(KIND, { size: 4 }, options);
    const other = await start();
    cloud.behave({ lagMs: Infinity, lags: "size" });
    await group.deleteNodes([ids[0]!]);
    await other.provider.refresh({ full: true });
    await expect(other.group.deleteNodes([ids[1]!])).rejects.toMatchObject({
      code: "out-of-bounds",
    });
  });
});
