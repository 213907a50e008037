import { Serial, sleep } from "../calls/abort.js";
import { backOffMs, endsWithin, withTimeLimit } from "../calls/time.js";
import type { NodeGroup, NodeGroupProvider, V1NodeLike } from "../contract/provider.js";
import { backingOf, isToBeResent } from "../groups/own.js";
import {
  type Batch,
  checkDelete,
  type DeleteOptions,
  reasonOf,
  sendDelete,
  type Verdict,
  verdictNow,
} from "./deletes.js";
import { leftBehind } from "./left-behind.js";
import { findVictims, type Victim, victimLabel } from "./victims.js";

// The order of a removal. It is here, and the cluster's part behind `Evacuation`, so that deleting
// without a drain needs no Kubernetes package.

/** Empties the victims' Nodes. `drain` and `confirm` give the reason why a VM must stay, if any. */
export interface Evacuation {
  /** Throws if the batch cannot start. */
  begin(victims: readonly Victim[]): Promise<void>;
  /** Called for every victim at once. The evacuation decides how many drain at a time. */
  drain(victim: Victim): Promise<string | undefined>;
  /** The last look before the delete. */
  confirm(victim: Victim): Promise<string | undefined>;
  /** Told each verdict, and again if a delete then fails. It never throws. */
  conclude(victim: Victim, verdict: Verdict): Promise<void>;
}

export interface RemovalHooks {
  /** The nodes were found and have passed their checks. */
  readonly onChecked?: (() => void) | undefined;
  /** What it is doing now, in words. */
  readonly onStep?: ((step: string) => void) | undefined;
  /** Follows the accepted deletes, by refreshing until `pending` names none. */
  readonly wait?:
    | ((pending: (signal: AbortSignal) => Promise<string | undefined>) => Promise<void>)
    | undefined;
}

interface RemovalPlan extends DeleteOptions, RemovalHooks {
  readonly dryRun: boolean;
  readonly evacuation?: Evacuation | undefined;
}

/** What became of one VM. */
export interface Removal extends Verdict {
  readonly node: string;
  readonly providerID: string;
  readonly group: string;
  /** The ids of the NICs and disks that are not deleted with it, if there are any. */
  readonly leftBehind?: readonly string[];
}

const NOT_REACHED: Verdict = { outcome: "kept", reason: "The removal stopped before its delete." };
const CANCELLED: Verdict = {
  outcome: "unknown",
  reason: "A later delete cancelled its own, which has not been sent again. Delete it again.",
};
/** How long a delete that the next could cancel is held back, so that other VMs can share it. */
const GATHER_MS = 1000;
/** How long a cloud is given to show that one delete has cancelled another. */
const CANCEL_SHOWS_MS = 2000;
/** How long a removal stays for a cancelled delete to be sent again. */
const RESEND_MS = 15 * 60_000;

/**
 * Deletes the VMs behind Node names and providerIDs, and answers for each name. It throws if the
 * batch is refused or cannot be cordoned.
 */
export async function removeVms(
  provider: NodeGroupProvider,
  names: readonly string[],
  nodes: readonly V1NodeLike[],
  plan: RemovalPlan,
): Promise<Map<string, Removal>> {
  const { evacuation, signal } = plan;
  const named = await findVictims(provider, names, nodes, { byVmName: !evacuation, signal });
  const victims = [...new Set(named.values())];
  for (const batch of byGroup(victims)) await checkDelete(batch, plan);
  plan.onChecked?.();

  const run = new RemovalRun(provider, plan);
  await run.remove(victims);
  await run.resendCancelled();
  await plan.wait?.((limited) => run.stillDeleting(limited));
  return new Map([...named].map(([name, victim]) => [name, run.resultOf(victim)]));
}

/** Takes the victims of a batch that has passed its checks to their verdicts. */
class RemovalRun {
  readonly #provider: NodeGroupProvider;
  readonly #plan: RemovalPlan;
  readonly #drains = new Map<Victim, Promise<boolean>>();
  readonly #verdicts = new Map<Victim, Verdict>();
  readonly #leftBehind = new Map<Victim, readonly string[]>();
  /** For each group: the drained victims that wait for its delete in progress. */
  readonly #queues = new Map<NodeGroup, { turns: Serial; waiting: Victim[] }>();
  #mayHaveCancelled = false;

  constructor(provider: NodeGroupProvider, plan: RemovalPlan) {
    this.#provider = provider;
    this.#plan = plan;
  }

  async remove(victims: readonly Victim[]): Promise<void> {
    const { evacuation, dryRun } = this.#plan;
    try {
      await evacuation?.begin(victims);
      // With no drain to wait for, each group's VMs go in one call.
      const together = !evacuation || dryRun;
      for (const victim of victims) this.#drains.set(victim, this.#passes("drain", victim));
      await Promise.all(
        [...this.#drains].map(async ([victim, drained]) => {
          if ((await drained) && !together) await this.#deleteSoon(victim);
        }),
      );
      for (const batch of byGroup(this.#undecided(victims))) await this.#delete(batch);
    } finally {
      for (const victim of this.#undecided(victims)) await this.#decide(victim, NOT_REACHED);
    }
  }

  /** Names the accepted deletes that have not ended, if there are any. */
  async stillDeleting(signal: AbortSignal): Promise<string | undefined> {
    const going: Record<"Deleting" | "Parking", string[]> = { Deleting: [], Parking: [] };
    for (const [victim, accepted] of this.#accepted()) {
      const verdict = await verdictNow(this.#provider, victim, accepted, signal);
      if (verdict) await this.#decide(victim, verdict);
      else going[accepted.parked ? "Parking" : "Deleting"].push(victimLabel(victim));
    }
    const steps = Object.entries(going).filter(([, labels]) => labels.length > 0);
    return steps.map(([step, labels]) => `${step} ${labels.join(", ")}`).join(". ") || undefined;
  }

  /** The loop sends a cancelled delete again only while it is refreshed, and the caller may exit. */
  async resendCancelled(): Promise<void> {
    const { signal, onStep } = this.#plan;
    const waiting = (): Victim[] =>
      this.#accepted().flatMap(([one]) => (isToBeResent(one.group, one.instance.id) ? one : []));
    if (!this.#mayHaveCancelled) return;
    let quietSince = performance.now();
    await withTimeLimit(signal, RESEND_MS, async (limited) => {
      for (let round = 1; ; round++) {
        const [hadWaited, readAt] = [waiting().length > 0, performance.now()];
        await this.#provider.refresh({ signal: limited });
        const labels = waiting().map(victimLabel).join(", ");
        if (labels) onStep?.(`Waiting to send the cancelled delete of ${labels} again`);
        if (labels || hadWaited) quietSince = performance.now();
        else if (readAt - quietSince >= CANCEL_SHOWS_MS) return;
        await sleep(labels ? backOffMs(round, { mostMs: 10_000 }) : CANCEL_SHOWS_MS, limited);
      }
    }).catch(() => {});
    for (const victim of waiting()) await this.#decide(victim, CANCELLED);
  }

  resultOf(victim: Victim): Removal {
    const verdict = this.#verdicts.get(victim) ?? NOT_REACHED;
    const left =
      verdict.outcome === "kept" || verdict.parked ? [] : (this.#leftBehind.get(victim) ?? []);
    return {
      node: victimLabel(victim),
      providerID: victim.instance.id,
      group: victim.group.id,
      ...verdict,
      ...(left.length > 0 && { leftBehind: left }),
    };
  }

  /** A group takes one delete at a time. The VMs that drain meanwhile share the next one. */
  #deleteSoon(victim: Victim): Promise<void> {
    const { group } = victim;
    const queue = this.#queues.get(group) ?? { turns: new Serial(), waiting: [] };
    this.#queues.set(group, queue);
    queue.waiting.push(victim);
    return queue.turns.run(async () => {
      if (queue.waiting.length > 0 && backingOf(group)?.state.definition.supersedes) {
        const drains = [...this.#drains].filter(([one]) => one.group === group);
        await endsWithin(Promise.all(drains.map(([, drained]) => drained)), GATHER_MS);
        const running = this.#accepted().filter(([, { parked }]) => !parked);
        this.#mayHaveCancelled ||= running.some(([one]) => one.group === group);
      }
      await this.#delete([group, queue.waiting.splice(0)]);
    });
  }

  async #delete([group, drained]: Batch): Promise<void> {
    const plan = this.#plan;
    await Promise.all(
      drained.map(async (one) => this.#leftBehind.set(one, await leftBehind(one, plan.signal))),
    );
    for (const victim of drained) await this.#passes("confirm", victim);
    const going = this.#undecided(drained);
    if (going.length === 0) return;
    plan.onStep?.(`Deleting from ${group.name}`);
    // A provider that is itself a dry run sends nothing, and reports what it would have.
    const verdicts = await sendDelete([group, going], plan, {
      dryRun: plan.dryRun && !this.#provider.dryRun,
      taken: plan.dryRun ? "planned" : "accepted",
    });
    for (const [victim, verdict] of verdicts) await this.#decide(victim, verdict);
  }

  /** Keeps the VM if this step of the evacuation objects or fails. */
  async #passes(step: "drain" | "confirm", victim: Victim): Promise<boolean> {
    const { evacuation, signal } = this.#plan;
    const what = step === "drain" ? "It did not drain." : "It drained, but no delete was sent.";
    const reason = await evacuation?.[step](victim).catch(
      (error) => `${what} ${reasonOf(error, signal)}`,
    );
    if (reason) await this.#decide(victim, { outcome: "kept", reason });
    return !reason;
  }

  async #decide(victim: Victim, verdict: Verdict): Promise<void> {
    this.#verdicts.set(victim, verdict);
    await this.#plan.evacuation?.conclude(victim, verdict);
  }

  #accepted(): [Victim, Verdict][] {
    return [...this.#verdicts].filter(([, { outcome }]) => outcome === "accepted");
  }

  #undecided(victims: readonly Victim[]): Victim[] {
    return victims.filter((victim) => !this.#verdicts.has(victim));
  }
}

function byGroup(victims: readonly Victim[]): Batch[] {
  const groups = new Set(victims.map(({ group }) => group));
  return [...groups].map((group) => [group, victims.filter((one) => one.group === group)]);
}
