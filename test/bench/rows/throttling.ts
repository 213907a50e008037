import { setTimeout as sleep } from "node:timers/promises";
import { type Stage, stage } from "../processes.js";
import { type Result, repeat, time, timed } from "../report.js";
import { label, type Workload } from "../workload.js";

const LIMITED: readonly Workload[] = [
  { kind: "vmss-uniform", limiter: "token bucket" },
  { kind: "node-pool", limiter: "token bucket" },
  { kind: "node-pool", limiter: "fixed window" },
];

interface Run {
  readonly ms: number;
  readonly refused: number;
}

async function fullRefresh({ cloud, library }: Stage): Promise<Run> {
  await cloud.takeStats();
  const { ms } = await library.refresh(true);
  const { calls, throttled } = await cloud.takeStats();
  return { ms, refused: throttled / calls };
}

function share(what: string, { ms, refused }: Run, most: number): Result {
  const measured = `${(100 * refused).toFixed(1)}% refused; complete in ${time(ms)}`;
  return { what, measured, target: `${100 * most}%`, met: refused < most };
}

/** Writes while a refresh has most of its reads still queued. */
async function overtaking(name: string, { cloud, library }: Stage): Promise<Result> {
  const refresh = library.refresh(true);
  await sleep(500);
  const ms = await timed(() => library.increase(0));
  await cloud.takeStats();
  await refresh;
  const { calls: overtaken } = await cloud.takeStats();
  return {
    what: `${name}, a write`,
    measured: `accepted in ${time(ms)}, ahead of ${overtaken} queued reads`,
    target: "ahead of half",
    met: overtaken >= 50,
  };
}

async function throttled(workload: Workload): Promise<Result[]> {
  await using at = await stage(workload);
  const name = label(workload);
  // Azure's bucket holds more than two refreshes, so they follow each other until it is empty.
  let first = await fullRefresh(at);
  for (let tries = 0; first.refused === 0 && tries < 5; tries++) first = await fullRefresh(at);
  if (first.refused === 0) {
    return [{ what: name, measured: "never throttled: the machine is too busy", met: false }];
  }
  const later = await repeat(3, () => fullRefresh(at));
  const worst = later.reduce((a, b) => (b.refused > a.refused ? b : a));
  return [
    share(`${name}, first time`, first, 0.2),
    share(`${name}, worst of 3 more`, worst, 0.05),
    await overtaking(name, at),
  ];
}

export async function* throttling(): AsyncIterable<Result> {
  // They spend their time waiting, so they do not disturb each other.
  yield* (await Promise.all(LIMITED.map(throttled))).flat();
}
