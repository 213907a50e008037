import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { RIGHTS } from "../../../packages/kubernetes/src/checks/rights.js";
import { run, scratch, shellEnvironment, spawnCli } from "../../cli/run.js";
import { until } from "../../support/control-plane.js";
import type { World } from "./world.js";

const DAY_MS = 86_400_000;

export function command({ plane, estate }: World) {
  async function pool(context, options) {
    const at = await estate(context, { kind: "node-pool", ...options });
    const env = await at.sim.environment(scratch());
    const flags = (kubeconfig = plane.kubeconfig) => [
      ...["--nodes", `1:${options.max ?? 9}:${at.group.id}`, "--kubeconfig", kubeconfig],
    ];
    const choose = (...args: string[]) =>
      run(["replace-nodes", "--group", at.name, ...args, ...flags(), "-o", "json"], { env });
    async function lose(index: number, minutes: number) {
      at.group.vms()[index].set({ power: "stopped" });
      const lastTransitionTime = new Date(Date.now() - minutes * 60_000).toISOString();
      await plane.api.patch(`/api/v1/nodes/${at.old[index]}/status`, {
        status: { conditions: [{ type: "Ready", status: "Unknown", lastTransitionTime }] },
      });
    }
    return { ...at, env, flags, choose, lose };
  }

  test("chooses only what was asked, lost and empty nodes first", async (context) => {
    const { old, group, choose, lose } = await pool(context, { size: 5 });
    await plane.kubelet.addPod(old[0], { node: old[0] });
    group.vms()[2].set({ createdAt: Date.now() - 40 * DAY_MS });
    await lose(3, 60);
    await lose(4, 1);
    const order = async (...args) =>
      (await choose(...args, "--dry-run")).json().nodes.map(({ name }) => old.indexOf(name));
    expect(await order("--outdated")).toEqual([3, 4, 2, 1, 0]);
    expect(await order("--older-than", "30d")).toEqual([2]);
    expect(await order("--not-ready-for", "10m")).toEqual([3]);
    expect((await choose()).status).toBe(2);

    await lose(1, 60);
    expect(await choose("--not-ready-for", "10m")).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("3 of the 5 nodes"),
    });
    expect(group.writes).toEqual([]);
  });

  test("runs the steps that nodes suggests, with only the rights in the table", async (context) => {
    const { name, old, env, flags, lose, left, leftovers } = await pool(context, { max: 2 });
    const labels = { app: name };
    await plane.api.post("/apis/apps/v1/namespaces/default/daemonsets", {
      metadata: { name },
      spec: {
        selector: { matchLabels: labels },
        template: { metadata: { labels }, spec: { containers: [{ name, image: "agent" }] } },
      },
    });
    await plane.kubelet.addPod(name, { node: old[1], owner: { kind: "DaemonSet", name } });
    await plane.kubelet.addPod(old[1], { node: old[1] });
    await lose(0, 60);
    const rules = RIGHTS.filter(({ commands }) => commands.includes("replace-nodes")).map(
      ({ verbs, resource }) => {
        const [plural, ...group] = resource.split(".");
        return { verbs, resources: [plural], apiGroups: [group.join(".")] };
      },
    );
    const { kubeconfig } = await plane.serviceAccount(name, { rules });
    const { stdout } = await run(["nodes", ...flags(kubeconfig)], { env });
    const lines = [...stdout.matchAll(/^ {2}\$ (nodegroups .*)$/gm)].map(([, line]) => line!);
    expect(lines).toMatchObject(
      [/--not-ready-for/, /--outdated/].map((x) => expect.stringMatching(x)),
    );
    for (const [index, line] of lines.entries()) {
      const ended = await promisify(execFile)("sh", ["-c", line], { env: shellEnvironment(env) });
      expect(ended.stdout).toMatch(new RegExp(`${old[index]} +replaced by`));
      expect(ended.stderr).not.toContain("warning");
    }
    expect([left().length, await leftovers()]).toEqual([2, []]);
  });

  test("finishes after SIGKILL when it is run again", async (context) => {
    const { name, old, env, flags, slowPod, left, leftovers } = await pool(context, { size: 1 });
    const slow = await slowPod(old[0]);
    const args = [
      "replace-nodes",
      "--group",
      name,
      "--outdated",
      "--journal",
      scratch(),
      ...flags(),
    ];
    const { child, ended } = spawnCli(args, { env });
    await until("the drain", slow.isEvicted);
    child.kill("SIGKILL");
    await Promise.all([ended, slow.finish()]);
    const by = left()[1];
    const again = await run([...args, "-o", "json"], { env });
    expect(again.json().nodes).toEqual([{ name: old[0], outcome: "replaced", by }]);
    expect([again.status, left(), await leftovers()]).toEqual([0, [by], []]);
  });

  test("repairs the demo's lost node", async () => {
    const args = ["replace-nodes", "--group", "batch", "--not-ready-for", "10m", "--demo"];
    expect(await run(args)).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/replaced by batch\w+ +not Ready for 3h/),
    });
  });
}
