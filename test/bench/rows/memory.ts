import { type Stage, stage } from "../processes.js";
import { median, type Result, repeat, time, times } from "../report.js";
import { CLOUDS, GROUPS, label, SIZE, type Workload } from "../workload.js";

/** A cold refresh's time and the heap that its provider keeps, in a process that has made one. */
async function footprint(workload: Workload): Promise<{ ms: number; bytes: number }> {
  await using at = await stage(workload);
  await at.library.refresh();
  const runs = await repeat(workload.groups === GROUPS ? 7 : 1, async () => {
    await at.library.open(at.access);
    const { ms } = await at.library.refresh();
    await at.library.refresh();
    const held = await at.library.heap();
    await at.library.open(at.access);
    return { ms, bytes: held - (await at.library.heap()) };
  });
  return { ms: median(runs.map(({ ms }) => ms)), bytes: median(runs.map(({ bytes }) => bytes)) };
}

function megabytes(bytes: number): string {
  return `${(bytes / 1e6).toFixed(2)} MB`;
}

export async function* scale(): AsyncIterable<Result> {
  for (const workload of CLOUDS) {
    const small = await footprint({ ...workload, groups: GROUPS });
    const large = await footprint({ ...workload, groups: 10 * GROUPS });
    for (const [what, key, show] of [
      ["cold refresh", "ms", time],
      ["retained heap", "bytes", megabytes],
    ] as const) {
      const ratio = large[key] / small[key];
      yield {
        what: `${label(workload)}, ${what}`,
        measured: `${show(large[key])} against ${show(small[key])}: ${times(ratio)}`,
        target: "12x",
        met: ratio <= 12,
      };
    }
    const [few, many] = [small.bytes / (GROUPS * SIZE), large.bytes / (10 * GROUPS * SIZE)];
    yield {
      what: `${label(workload)}, heap for a node`,
      measured: `${Math.round(many)} bytes; ${Math.round(few)} at 100 groups`,
      target: "1,000",
      met: Math.max(few, many) < 1000,
    };
  }
  for (const kind of ["vmss-flexible", "instance-pool"] as const) {
    const each = (await footprint({ kind, latencyMs: 0 })).bytes / (GROUPS * SIZE);
    const measured = `${Math.round(each)} bytes at 100 groups`;
    yield { what: `${kind}, heap for a node`, measured, target: "1,000", met: each < 1000 };
  }
}

const CHURNED_GROUPS = 2;
/** Compiled code is on the heap too, and would go on growing for thousands of refreshes. */
const NO_JIT = [
  "--no-opt",
  "--no-sparkplug",
  "--no-flush-bytecode",
  "--no-lazy-feedback-allocation",
];

/** A node comes or goes before each refresh: one time in 25 through the library. */
async function churnOnce({ cloud, library }: Stage, turn: number): Promise<void> {
  const group = Math.floor(turn / 2) % CHURNED_GROUPS;
  const [come, go] =
    turn % 50 < 2 ? [library.increase, library.deleteOldest] : [cloud.grow, cloud.evict];
  await (turn % 2 === 0 ? come : go)(group);
  await library.refresh();
}

async function churned(workload: Workload): Promise<Result> {
  const small = { ...workload, groups: CHURNED_GROUPS, size: 5, latencyMs: 0 };
  await using at = await stage(small, NO_JIT);
  await at.library.refresh();
  const heaps: number[] = [];
  for (let turn = 1; turn <= 10_000; turn++) {
    await churnOnce(at, turn - 1);
    if (turn === 100 || turn % 5000 === 0) heaps.push(await at.library.heap());
  }
  const [early, , late] = heaps as [number, number, number];
  return {
    what: `${label(workload)}, after 100, 5,000, 10,000`,
    measured: `${heaps.map(megabytes).join(", ")}: ${times(late / early)}`,
    target: "no growth: 1.02x",
    met: late / early <= 1.02,
  };
}

export async function* churn(): AsyncIterable<Result> {
  yield* await Promise.all(CLOUDS.map(churned));
}
