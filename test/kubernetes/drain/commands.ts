import { test } from "vitest";
import type { ControlPlane } from "../../support/control-plane.js";
import { newSite, run, WEB } from "./site.js";

export function commands(plane: ControlPlane) {
  const nodegroups = (...args: string[]) => run([...args, "--kubeconfig", plane.kubeconfig]);

  test("drain prints each pod's result, and uncordon undoes the cordon", async ({ expect }) => {
    const site = await newSite(plane);
    await site.pod("app");
    const rehearsal = await nodegroups("drain", "--dry-run", site.node);
    expect(rehearsal.stdout).toContain(`${site.node} would be drained (dry run).`);
    expect(await site.cordoned()).toBe(false);

    const drained = await nodegroups("drain", `node/${site.node}`);
    expect(drained).toMatchObject({ status: 0, stderr: `Cordoned ${site.node}.\n` });
    expect(drained.stdout).toMatch(/\/app +evicted\n\nsite-\d+ is drained\.\n$/);

    const uncordoned = await nodegroups("uncordon", site.node, "-o", "json");
    expect(JSON.parse(uncordoned.stdout)).toEqual({ node: site.node, changed: true });
    expect(await site.cordoned()).toBe(false);
  });

  test("a blocked drain shows the budget as it waits, and exits 1", async ({ expect }) => {
    const site = await newSite(plane);
    await site.pod("web-0", WEB);
    await site.budget("web", 1);
    const { status, stdout, stderr } = await nodegroups("drain", site.node, "--timeout=5s");
    expect(status).toBe(1);
    expect(stderr).toContain(`web-0 is waiting: PodDisruptionBudget ${site.node}/web needs 1`);
    expect(stdout).toMatch(/web-0 +blocked +PodDisruptionBudget.* is not drained/s);
  });

  test("--selector cordons every node first, and goes on past a blocked one", async ({
    expect,
  }) => {
    const labels = { pool: "old" };
    const [first, second] = [await newSite(plane, { labels }), await newSite(plane, { labels })];
    await first.pod("bare", { owner: null });
    await second.pod("app");
    const drained = await nodegroups("drain", "-l", "pool=old", "-o", "json", "--log-level=debug");
    expect(drained.status).toBe(1);
    expect(drained.stderr).toMatch(/^Cordoned .*\nCordoned /);
    expect(JSON.parse(drained.stdout)).toEqual(
      expect.arrayContaining([
        expect.objectContaining({ node: first.node, outcome: "blocked", cordoned: true }),
        expect.objectContaining({ node: second.node, outcome: "drained", cordoned: true }),
      ]),
    );
    await nodegroups("uncordon", "-l", "pool=old");
    expect([await first.cordoned(), await second.cordoned()]).toEqual([false, false]);
  });

  test("a misspelt name leaves the other nodes alone", async ({ expect }) => {
    const site = await newSite(plane);
    const { status, stderr } = await nodegroups("drain", site.node, "absent");
    expect([status, await site.cordoned()]).toEqual([1, false]);
    expect(stderr).toContain('no Node "absent"');
  });

  test("text from the cluster cannot steer the terminal", async ({ expect }) => {
    const site = await newSite(plane);
    await site.pod("app", { owner: { kind: "DaemonSet", name: "a\u001b[2Jb" } });
    const { stdout } = await nodegroups("drain", site.node);
    expect(stdout).toContain("a\\u001b[2Jb");
  });

  test.for([
    [[], "--selector"],
    [["-l", " "], "--selector"],
    [["a", "-l", "b"], "--selector"],
    [["a", "--dry-run=sever"], "--dry-run=server"],
    [["a", "--force", "--force=false"], "cannot be used with"],
    [["a", "--timeout", "30"], "--timeout"],
    [["a", "--grace-period", "30s"], "whole number"],
    [["Not/A/Name"], "not a Node name"],
  ] as const)("drain %j is bad usage", async ([args, message], { expect }) => {
    const { status, stderr } = await nodegroups("drain", ...args);
    expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
  });
}
