import { configMapJournal } from "@nodegroups/kubernetes";
import { expect, test } from "vitest";
import { spawnCli } from "../../cli/run.js";
import { azureWith, connect } from "../../grpc/support/command.js";
import { proxied } from "../../lifecycle/fixtures.js";
import { type ControlPlane, until } from "../../support/control-plane.js";

const CONFIG_MAPS = "/api/v1/namespaces/default/configmaps";
const RIGHTS = { apiGroups: [""], resources: ["configmaps"] };

export function journals(plane: ControlPlane) {
  const open = (name: string, cluster = plane.cluster, namespace = "default") =>
    configMapJournal(cluster, { namespace, name });

  test("of two writers that saw the same record, one saves", async () => {
    const writers = [open("raced"), open("raced")];
    expect(await writers[0].load("web")).toBeUndefined();
    expect(await plane.api.get(`${CONFIG_MAPS}/raced`)).toBeUndefined();
    let previous: string | undefined;
    // They race to create the ConfigMap, and then to patch it.
    for (const round of [1, 2, 3]) {
      const saved = await Promise.all(
        writers.map((writer, index) => writer.save("web", `${round}.${index}`, previous)),
      );
      expect(saved.filter(Boolean)).toHaveLength(1);
      previous = `${round}.${saved.indexOf(true)}`;
      for (const writer of writers) expect(await writer.load("web")).toBe(previous);
    }
  });

  test("writers of different records all save", async () => {
    const names = ["a", "b", "c", "d"];
    const saves = names.map((name) => open("shared").save(name, name, undefined));
    expect(await Promise.all(saves)).toEqual([true, true, true, true]);
    expect(await Promise.all(names.map((name) => open("shared").load(name)))).toEqual(names);
  });

  test("400 records that are saved at once take a few requests", async (context) => {
    let writes = 0;
    const { cluster } = await proxied(context, plane, async ({ method }) => {
      if (method !== "GET") writes++;
    });
    const journal = open("busy", cluster);
    const names = Array.from({ length: 400 }, (_, n) => `group-${n}`);
    const saved = await Promise.all(names.map((name) => journal.save(name, name, undefined)));
    expect([saved.every(Boolean), writes]).toEqual([true, 2]);
    expect(await Promise.all(names.map((name) => journal.load(name)))).toEqual(names);
  });

  test("a full ConfigMap loses its old records, and none that still counts", async () => {
    const record = (time: string, more = {}) => {
      const deletes = [{ serial: 1, time, key: "k".repeat(1000), accepted: true, deleted: true }];
      return JSON.stringify({ version: 1, counter: 1, sent: [], deletes, ...more });
    };
    const longAgo = "2026-01-01T00:00:00.000Z";
    const kept = {
      "recent.json": record(new Date().toISOString()),
      "learnt.json": record(longAgo, { sizes: "relative" }),
      "later-release.json": record(longAgo, { version: 2 }),
    };
    const old = Array.from({ length: 905 }, (_, n) => [`old-${n}.json`, record(longAgo)]);
    const data = { ...kept, ...Object.fromEntries(old) };
    await plane.api.post(CONFIG_MAPS, { metadata: { name: "full" }, data });
    expect(await open("full").save("web", "x".repeat(50_000), undefined)).toBe(true);
    const stored = (await plane.api.get(`${CONFIG_MAPS}/full`)).data;
    expect(stored).toMatchObject(kept);
    expect(Object.keys(stored).length).toBeLessThan(400);
  });

  test("a ConfigMap that is deleted under a save is a changed record, and is made again", async (context) => {
    const { cluster } = await proxied(context, plane, async ({ method }) => {
      if (method === "PATCH") await plane.api.delete(`${CONFIG_MAPS}/deleted`);
    });
    const journal = open("deleted", cluster);
    await journal.save("web", "1", undefined);
    expect(await journal.save("web", "2", "1")).toBe(false);
    expect(await journal.save("web", "2", await journal.load("web"))).toBe(true);
  });

  test("a missing right or namespace is an error that says what to do", async () => {
    const { cluster } = await plane.serviceAccount("one-journal", {
      rules: [{ ...RIGHTS, resourceNames: ["own"], verbs: ["get", "patch"] }],
    });
    const denied = {
      code: "permission-denied",
      message: expect.stringContaining("Grant get and patch on ConfigMap default/"),
    };
    await expect(open("other", cluster).load("web")).rejects.toMatchObject(denied);
    const own = open("own", cluster);
    await expect(own.save("web", "1", undefined)).rejects.toMatchObject(denied);
    await plane.api.post(CONFIG_MAPS, { metadata: { name: "own" } });
    expect(await own.save("web", "1", undefined)).toBe(true);
    await expect(open("a", plane.cluster, "nowhere").save("web", "1", undefined)).rejects.toThrow(
      "Create the namespace nowhere",
    );
  });

  test("serve has a problem for as long as its journal fails", async () => {
    const { kubeconfig } = await plane.serviceAccount("no-create", {
      rules: [{ ...RIGHTS, verbs: ["get", "patch"] }],
    });
    const { azure, args, env } = await azureWith({ size: 1 });
    const flags = ["--journal=configmap:default/late", `--kubeconfig=${kubeconfig}`];
    const { output } = spawnCli([...args, ...flags, "--refresh-interval=50ms"], { env });
    const { client, ready, metrics, entry, entries } = await connect(output);
    await ready();
    await expect(client.increase("web", 1)).rejects.toThrow("PERMISSION_DENIED");
    await entry("The journal fails");
    const { calls } = azure.stats;
    await until("more refreshes", () => azure.stats.calls > calls + 9);
    expect(await metrics()).toContain('nodegroups_scope_problems{cloud="",scope="journal"} 1');
    expect(azure.writes()).toEqual([]);

    await plane.api.post(CONFIG_MAPS, { metadata: { name: "late" } });
    await entry("The problem with journal has ended");
    const told = entries().filter(({ scope }) => scope === "journal");
    expect(told.map(({ level }) => level)).toEqual(["warn", "info"]);
    await client.increase("web", 1);
  });
}
