import { test } from "vitest";
import { type ControlPlane, until } from "../../support/control-plane.js";
import { newSite, run, WEB } from "./site.js";

const scratch = { volumes: [{ name: "scratch", emptyDir: {} }] };
const daemon = (name) => ({ kind: "DaemonSet", name });
const PODS = {
  managed: {},
  web: WEB,
  bare: { owner: null },
  "bare-done": { owner: null, phase: "Succeeded" },
  "loosely-owned": { owner: { kind: "ReplicaSet", name: "app", controller: false } },
  scratch: { spec: scratch },
  "scratch-failed": { spec: scratch, phase: "Failed" },
  "host-path": { spec: { volumes: [{ name: "logs", hostPath: { path: "/var/log" } }] } },
  daemon: { owner: daemon("agent"), spec: scratch },
  "daemon-done": { owner: daemon("agent"), phase: "Succeeded" },
  orphan: { owner: daemon("deleted") },
  mirror: { owner: null, annotations: { "kubernetes.io/config.mirror": "hash" }, spec: scratch },
  pending: { phase: "Pending" },
};
const ALL = Object.keys(PODS).join(" ");
const WAIVERS = "--force --ignore-daemonsets --delete-emptydir-data";

/** The pods, the flags, then the exit status and the pods still running that both must give. */
const CASES: [string, string, number, string][] = [
  ["managed bare-done scratch-failed host-path daemon-done mirror pending", "", 0, "mirror"],
  [ALL, "", 1, ALL],
  [ALL, "--force=true --ignore-daemonsets=false", 1, ALL],
  [ALL, "--ignore-daemonsets --delete-emptydir-data", 1, ALL],
  [ALL, "--force --ignore-daemonsets", 1, ALL],
  [ALL, `${WAIVERS} --chunk-size=4`, 0, "daemon mirror"],
  ["managed orphan", "--force", 0, ""],
  ["web bare", "--pod-selector=app=web", 0, "bare"],
  ["managed bare", "--force --dry-run=client", 0, "managed bare"],
  ["managed bare", "--force --dry-run=server", 0, "managed bare"],
  ["managed bare", "--dry-run=client", 1, "managed bare"],
  ["managed", "--dry-run=none --grace-period=7", 0, ""],
  ["web budget", "--timeout=2s", 1, "web"],
  ["web budget", "--disable-eviction", 0, ""],
  ["web budget second-budget", "", 1, "web"],
  ["managed overdue", "--skip-wait-for-delete-timeout=1", 0, ""],
];

export function kubectlParity(plane: ControlPlane) {
  async function observe(names: string[], flags: string[], command) {
    const site = await newSite(plane);
    await site.daemonSet("agent");
    const pods = await Promise.all(names.filter((n) => PODS[n]).map((n) => site.pod(n, PODS[n])));
    for (const name of names.filter((n) => n.includes("budget"))) await site.budget(name, 1);
    if (names.includes("overdue")) {
      const { metadata } = await site.terminate(await site.pod("overdue", { stopMs: Infinity }), 1);
      await until(
        "it is overdue",
        () => Date.now() > Date.parse(metadata.deletionTimestamp) + 2000,
      );
    }
    const { code, blamed } = await command(["drain", site.node, ...flags]);
    const running = await site.running();
    const managed = pods.find(({ metadata }) => metadata.name === "managed");
    return {
      code,
      running: running.sort(),
      cordoned: await site.cordoned(),
      grace: managed && !running.includes("managed") ? await site.grace(managed) : undefined,
      blamed: blamed.sort(),
    };
  }

  async function kubectl(args) {
    const { code, stderr } = await plane.kubectl(...args);
    const refusals = stderr.split("\n").filter((line) => line.startsWith("cannot delete"));
    const blamed = refusals.flatMap((line) => {
      const flag = /use (--[\w-]+)/.exec(line)?.[1] ?? "--force";
      return [...line.matchAll(/site-\d+\/([\w-]+)/g)].map(([, name]) => `${name} ${flag}`);
    });
    return { code, blamed };
  }

  async function ours(args) {
    const { status, stdout } = await run([...args, "--kubeconfig", plane.kubeconfig, "-o", "json"]);
    const blamed = JSON.parse(stdout).pods.flatMap(({ name, reason = "" }) => {
      const flag = /use (--[\w-]+)/.exec(reason)?.[1];
      return flag ? `${name} ${flag}` : [];
    });
    return { code: status, blamed };
  }

  const words = (text: string) => text.split(" ").filter(Boolean);
  for (const [pods, flags, code, running] of CASES) {
    test(`${pods === ALL ? "every kind of pod" : pods}: ${flags || "no flags"}`, async ({
      expect,
    }) => {
      const [theirs, mine] = await Promise.all(
        [kubectl, ours].map((command) => observe(words(pods), words(flags), command)),
      );
      expect(mine).toEqual(theirs);
      expect(mine).toMatchObject({ code, running: words(running).sort() });
    });
  }
}
