import { stage, start } from "../processes.js";
import { median, type Result, repeat, time, times } from "../report.js";
import { type Access, KINDS, label } from "../workload.js";

async function inNewProcess(access: Access, work: "refresh" | "check"): Promise<number> {
  await using library = start("library");
  await library.open(access);
  return (await library[work]()).ms;
}

export async function* doctor(): AsyncIterable<Result> {
  for (const workload of KINDS) {
    await using at = await stage(workload);
    // This also warms the simulator.
    const calls = await at.calls(() => at.library.check());
    const pairs = await repeat(9, async () => ({
      cold: await inNewProcess(at.access, "refresh"),
      check: await inNewProcess(at.access, "check"),
    }));
    const [cold, check] = [
      median(pairs.map((one) => one.cold)),
      median(pairs.map((one) => one.check)),
    ];
    yield {
      what: label(workload),
      measured: `${time(check)} against ${time(cold)}: ${times(check / cold)}, in ${calls} calls`,
      target: "2x",
      met: check <= 2 * cold,
    };
  }
}
