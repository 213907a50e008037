import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { COMMAND, GUARD, runNode, start } from "../processes.js";
import { median, type Result, repeat, time, timed, times } from "../report.js";
import type { Kind } from "../workload.js";

const LIST_SDKS = ["--import", new URL("../parts/list-sdks.js", import.meta.url).href];

const DISCOVERIES: readonly (readonly [Kind, RegExp])[] = [
  ["vmss-uniform", /^@azure/],
  ["node-pool", /^oci-(common|containerengine)$/],
  ["instance-pool", /^oci-(common|workrequests)$/],
];

export async function* help(): AsyncIterable<Result> {
  const runs = await repeat(21, async () => ({
    ours: await timed(() => runNode([COMMAND, "--help"])),
    bare: await timed(() => runNode(["-e", "0"])),
  }));
  const ours = median(runs.map((run) => run.ours));
  const bare = median(runs.map((run) => run.bare));
  yield {
    what: "--help",
    measured: `${time(ours)} against ${time(bare)}: ${times(ours / bare)}`,
    target: "3x",
    met: ours / bare <= 3,
  };

  const folder = await mkdtemp(join(tmpdir(), "nodegroups-bench-"));
  const list = join(folder, "sdks.json");
  async function loads(what: string, args: string[], used?: RegExp, env = {}): Promise<Result> {
    await runNode([...GUARD, ...LIST_SDKS, COMMAND, ...args], { ...env, SDK_LIST: list });
    const sdks: string[] = JSON.parse(await readFile(list, "utf8"));
    const met = sdks.every((sdk) => used?.test(sdk));
    return { what, measured: `loads ${sdks.join(", ") || "no SDK"}`, target: "none unused", met };
  }
  try {
    yield await loads("--help", ["--help"]);
    for (const [kind, used] of DISCOVERIES) {
      await using cloud = start("cloud");
      const { specs } = await cloud.open({ kind, groups: 1, latencyMs: 0 });
      const args = ["discover", "--node-group-auto-discovery", specs.autoDiscovery![0]!];
      yield await loads(`discover, ${kind}`, args, used, await cloud.environment(folder));
    }
  } finally {
    await rm(folder, { recursive: true });
  }
}
