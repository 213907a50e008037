import { stage, start } from "../processes.js";
import { median, type Result, repeat, time } from "../report.js";
import { CLOUDS, label } from "../workload.js";

const FORMS = [
  { name: "providerID", asNodes: false, otherCase: false },
  { name: "Node", asNodes: true, otherCase: false },
  { name: "Node, in upper case", asNodes: true, otherCase: true },
];

export async function* lookups(): AsyncIterable<Result> {
  for (const workload of CLOUDS) {
    await using at = await stage({ ...workload, latencyMs: 0 });
    const usual = await at.cloud.providerIds();
    for (const { name, asNodes, otherCase } of FORMS) {
      const ids = otherCase ? usual.map((id) => id.toUpperCase()) : usual;
      // The first pass runs before the JIT has seen a lookup, so each needs a new process.
      const runs = await repeat(3, async () => {
        await using library = start("library");
        await library.open(at.access);
        await library.refresh();
        let passes: number[] = [];
        const calls = await at.calls(async () => {
          passes = await repeat(16, () => library.lookUp(ids, asNodes));
        });
        return { first: passes[0]!, later: median(passes.slice(1)), calls };
      });
      const first = median(runs.map((run) => run.first));
      const later = median(runs.map((run) => run.later));
      const calls = Math.max(...runs.map((run) => run.calls));
      yield {
        what: `${label(workload)}, by ${name}`,
        measured: `${time(first)} the first time, then ${time(later)}; ${calls} calls`,
        target: "10 ms once warm, 0 calls",
        met: later < 10 && calls === 0,
      };
    }
  }
}
