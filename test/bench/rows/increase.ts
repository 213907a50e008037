import type { Behaviour } from "@nodegroups/testing";
import { timeline } from "../../support/timeline.js";
import { type Result, time } from "../report.js";

const KINDS = ["vmss-uniform", "vmss-flexible", "node-pool", "instance-pool"];
const SETTLE_MS = 120_000;
const DELETE_MS = 90_000;
/** A write that waits looks again at least this often. */
const LOOK_MS = 6000;

type Timeline = Awaited<ReturnType<typeof timeline>>;

interface Case {
  readonly label: string;
  readonly behaviour: Behaviour;
  readonly mostMs: number;
  /** Sets the scene, and gives what goes on at each refresh while the increase waits. */
  before(at: Timeline): Promise<((round: number) => unknown) | undefined>;
}

async function fiveDeletes(at: Timeline): Promise<undefined> {
  await at.do(at.group.deleteNodes(at.ids().slice(0, 5)));
}

const CASES: readonly Case[] = [
  { label: "a quiet group", behaviour: {}, mostMs: 1000, before: async () => undefined },
  {
    label: "behind five deletes of 90 s, where the ETag follows the size",
    behaviour: { operationMs: DELETE_MS, deletesBumpEtag: true },
    mostMs: 1000,
    before: fiveDeletes,
  },
  {
    label: "the same, where it does not",
    behaviour: { operationMs: DELETE_MS },
    mostMs: DELETE_MS + LOOK_MS,
    before: fiveDeletes,
  },
  {
    label: "after a stock-out of 5, with an eviction every 50 s",
    behaviour: {},
    mostMs: 2 * SETTLE_MS,
    async before(at) {
      await at.stockOut(5);
      return (round) => round % 5 === 0 && at.cloud.vms()[0]?.evict();
    },
  },
];

/** Time passes on a virtual clock, on which a call takes none. */
export async function* increase(): AsyncGenerator<Result> {
  for (const { label, behaviour, mostMs, before } of CASES) {
    for (const kind of KINDS) {
      const at = await timeline(kind, { size: 12, behaviour });
      try {
        const each = await before(at);
        const from = at.events.length;
        const waitedMs = await at.timeIncrease(1, each);
        const calls = at.events.slice(from).findLastIndex(({ type }) => type === "write");
        yield {
          what: `${kind}, ${label}`,
          measured: waitedMs ? time(waitedMs) : `no wait, and ${calls} calls`,
          target: time(mostMs),
          met: waitedMs <= mostMs && at.cloud.unnamedRemovals.length === 0,
        };
      } finally {
        await at.close();
      }
    }
  }
}
