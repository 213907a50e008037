import { stage, start } from "../processes.js";
import { median, type Result, repeat, time, times } from "../report.js";
import {
  type Access,
  CLOUDS,
  GROUPS,
  KINDS,
  label,
  NAMED,
  onAzure,
  SIZE,
  type Workload,
} from "../workload.js";

const PAUSE_MS = 30_000;
const MINUTE_MS = 60_000;

function checkCount({ nodes }: { nodes: number }, expected = GROUPS * SIZE): void {
  if (nodes !== expected) throw new Error(`Read ${nodes} nodes of ${expected}.`);
}

/**
 * Azure lists a Flexible set's VMs among all those of the resource group, 200 to a page and one
 * page after another. The targets assume listings of one page, so these figures have none.
 */
function judged({ kind }: Workload, result: Result): Result {
  if (kind !== "vmss-flexible") return result;
  return { what: result.what, measured: result.measured, target: "none: its VM list has 25 pages" };
}

async function inNewProcess(access: Access, sdkLoaded: boolean): Promise<number> {
  await using library = start("library");
  await library.open(access);
  if (sdkLoaded) await library.loadSdk(access);
  const refresh = await library.refresh();
  checkCount(refresh);
  return refresh.ms;
}

export async function* cold(): AsyncIterable<Result> {
  for (const workload of KINDS) {
    await using at = await stage(workload);
    // This also warms the simulator, for both sides.
    const calls = await at.calls(() => at.library.refresh());
    await using sdk = start("sdk");
    const baseline = await sdk.readAll(at.access);
    checkCount(baseline);
    const { calls: baselineCalls } = await at.cloud.takeStats();
    for (const sdkLoaded of [true, false]) {
      const ours = median(await repeat(3, () => inNewProcess(at.access, sdkLoaded)));
      const theirs = baseline.readMs + (sdkLoaded ? 0 : baseline.loadMs);
      yield judged(workload, {
        what: `${label(workload)}, ${sdkLoaded ? "SDK loaded" : "loading the SDK"}`,
        measured: `${time(ours)} against ${time(theirs)}: ${times(theirs / ours)} faster`,
        target: "5x",
        met: theirs / ours >= 5,
      });
    }
    yield judged(workload, {
      what: `${label(workload)}, calls`,
      measured: `${calls} against ${baselineCalls}`,
      target: "105",
      met: calls <= 105,
    });
  }
}

export async function* warm(): AsyncIterable<Result> {
  for (const workload of [...KINDS, ...NAMED]) {
    await using at = await stage({ ...workload, latencyMs: 0 });
    const refresh = (): Promise<unknown> => at.library.refresh();
    const first = await at.calls(refresh);
    const unchanged = await at.calls(refresh);
    await at.cloud.grow(7);
    const scaled = await at.calls(async () =>
      checkCount(await at.library.refresh(), GROUPS * SIZE + 1),
    );
    const most = onAzure(workload.kind) ? 3 : 1;
    yield judged(workload, {
      what: label(workload),
      measured: `calls: ${first} cold, ${unchanged} unchanged, ${scaled} after one group scaled`,
      target: `105, ${most}, one more`,
      met: first <= 105 && unchanged <= most && scaled === unchanged + 1,
    });
  }
}

export async function* rereads(): AsyncIterable<Result> {
  for (const workload of CLOUDS) {
    await using at = await stage({ ...workload, latencyMs: 0 });
    const listing = (await at.calls(() => at.library.refresh())) - GROUPS;
    const counts = await repeat((20 * MINUTE_MS) / PAUSE_MS, async () => {
      await at.library.skip(PAUSE_MS);
      return (await at.calls(() => at.library.refresh())) - listing;
    });
    const [most, all] = [Math.max(...counts), counts.reduce((a, b) => a + b)];
    yield {
      what: label(workload),
      measured: `${all} rereads in 20 minutes, at most ${most} in one refresh`,
      target: "no burst: a quarter of the groups",
      met: all >= 2 * GROUPS && most <= GROUPS / 4,
    };
  }
}

async function callsAnHour(workload: Workload): Promise<Result> {
  await using at = await stage({ ...workload, latencyMs: 0 });
  const calls = await at.library.serveIdly(PAUSE_MS, 10 * MINUTE_MS, 70 * MINUTE_MS);
  return { what: label(workload), measured: `${calls} calls an hour` };
}

export async function* idle(): AsyncIterable<Result> {
  yield* await Promise.all([...CLOUDS, { kind: "instance-pool" } as const].map(callsAnHour));
}
