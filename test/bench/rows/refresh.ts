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
const PAGE = 200;
const MINUTE_MS = 60_000;

function checkCount({ nodes }: { nodes: number }, expected = GROUPS * SIZE): void {
  if (nodes !== expected) throw new Error(`Read ${nodes} nodes of ${expected}.`);
}

/** The simulator's Flexible sets need two lists each: one of their VMs, and one of power states. */
function targets({ kind }: Workload): { speedUp: number; perGroup: number; unchanged: number } {
  if (kind === "vmss-flexible") return { speedUp: 8, perGroup: 2, unchanged: 4 };
  return { speedUp: 5, perGroup: 1, unchanged: onAzure(kind) ? 3 : 1 };
}

const mostCalls = (workload: Workload): number => 5 + GROUPS * targets(workload).perGroup;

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
      const speedUp = sdkLoaded ? targets(workload).speedUp : 5;
      yield {
        what: `${label(workload)}, ${sdkLoaded ? "SDK loaded" : "loading the SDK"}`,
        measured: `${time(ours)} against ${time(theirs)}: ${times(theirs / ours)} faster`,
        target: `${speedUp}x`,
        met: theirs / ours >= speedUp,
      };
    }
    yield {
      what: `${label(workload)}, calls`,
      measured: `${calls} against ${baselineCalls}`,
      target: `${mostCalls(workload)}`,
      met: calls <= mostCalls(workload),
    };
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
    const { perGroup, unchanged: most } = targets(workload);
    yield {
      what: label(workload),
      measured: `calls: ${first} cold, ${unchanged} unchanged, ${scaled} after one group scaled`,
      target: `${mostCalls(workload)}, ${most}, ${perGroup} more`,
      met: first <= mostCalls(workload) && unchanged <= most && scaled === unchanged + perGroup,
    };
  }
}

export async function* flexible(): AsyncIterable<Result> {
  await using at = await stage({ kind: "vmss-flexible", latencyMs: 0 });
  const refresh = (): Promise<unknown> => at.library.refresh();
  await refresh();
  const pages = (GROUPS * SIZE) / PAGE;

  const stranger = await at.cloud.addLooseVm();
  const afterMiss = await repeat(3, async () => {
    await at.library.resolve(stranger);
    return at.calls(refresh);
  });
  yield {
    what: "a Node in no group keeps missing",
    measured: `calls in the next 3 refreshes: ${afterMiss.join(", ")}`,
    target: "the long list once, then 4",
    met: afterMiss[0]! > pages && Math.max(...afterMiss.slice(1)) <= 4,
  };

  const counts = await repeat((20 * MINUTE_MS) / PAUSE_MS, async () => {
    await at.library.skip(PAUSE_MS);
    return at.calls(refresh);
  });
  const most = Math.max(...counts);
  yield {
    what: "20 quiet minutes",
    measured: `${counts.reduce((a, b) => a + b)} calls, at most ${most} in one refresh`,
    target: "the long list and a quarter of the groups",
    met: most <= pages + 3 + (2 * GROUPS) / 4,
  };

  for (const write of ["increase", "deleteOldest"] as const) {
    const calls = await at.calls(() => at.library[write](write === "increase" ? 7 : 8));
    yield {
      what: write === "increase" ? "growing one set" : "deleting one node",
      measured: `${calls} calls`,
      target: "4: the set, its two lists, the write",
      met: calls <= 4,
    };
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
