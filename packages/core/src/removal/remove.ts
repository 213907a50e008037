import type { NodeGroupProvider, V1NodeLike } from "../contract/provider.js";
import {
  type Batch,
  checkDelete,
  type DeleteOptions,
  reasonOf,
  sendDelete,
  type Verdict,
  verdictNow,
} from "./deletes.js";
import { findVictims, type Victim, victimLabel } from "./victims.js";

// The order of a removal. It is here, and the cluster's part behind `Evacuation`, so that deleting
// without a drain needs no Kubernetes package.

/** Empties the victims' Nodes. `drain` and `confirm` give the reason why a VM must stay, if any. */
export interface Evacuation {
  /** Throws if the batch cannot start. */
  begin(victims: readonly Victim[]): Promise<void>;
  drain(victim: Victim): Promise<string | undefined>;
  /** The last look before the delete. */
  confirm(victim: Victim): Promise<string | undefined>;
  /** Told each verdict, and again if a delete then fails. It never throws. */
  conclude(victim: Victim, verdict: Verdict): Promise<void>;
}

export interface RemovalHooks {
  /** The checks have passed. They are dry runs, which the provider reports as writes. */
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
}

const NOT_REACHED: Verdict = { outcome: "kept", reason: "The removal stopped before its delete." };

/**
 * Deletes the VMs behind Node names and providerIDs, and answers for each name. It throws if the batch is
 * refused or cannot be cordoned.
 */
export async function removeVms(
  provider: NodeGroupProvider,
  names: readonly string[],
  nodes: readonly V1NodeLike[],
  plan: RemovalPlan,
): Promise<Map<string, Removal>> {
  const { evacuation, dryRun, signal } = plan;
  const named = await findVictims(provider, names, nodes, signal);
  const victims = [...new Set(named.values())];
  for (const batch of byGroup(victims)) await checkDelete(batch, plan);
  plan.onChecked?.();

  const verdicts = new Map<Victim, Verdict>();
  const undecided = (among: readonly Victim[]): Victim[] =>
    among.filter((one) => !verdicts.has(one));
  const decide = async (victim: Victim, verdict: Verdict): Promise<void> => {
    verdicts.set(victim, verdict);
    await evacuation?.conclude(victim, verdict);
  };
  const sift = async (step: "drain" | "confirm", among: readonly Victim[]): Promise<void> => {
    for (const victim of among) {
      const obstacle = await evacuation?.[step](victim).catch((error) => reasonOf(error, signal));
      if (!obstacle) continue;
      await decide(victim, { outcome: "kept", reason: `It did not drain. ${obstacle}` });
    }
  };

  try {
    await evacuation?.begin(victims);
    await sift("drain", victims);
    for (const [group, drained] of byGroup(undecided(victims))) {
      await sift("confirm", drained);
      const going = undecided(drained);
      if (going.length === 0) continue;
      plan.onStep?.(`Deleting from ${group.name}`);
      // A provider that is itself a dry run sends nothing, and reports what it would have.
      const send = !dryRun || provider.dryRun;
      const refused = send ? await sendDelete([group, going], plan) : undefined;
      const taken: Verdict = { outcome: dryRun ? "planned" : "accepted" };
      for (const victim of going) await decide(victim, refused?.get(victim) ?? taken);
    }
  } finally {
    for (const victim of undecided(victims)) await decide(victim, NOT_REACHED);
  }

  await plan.wait?.(async (limited) => {
    const going: string[] = [];
    for (const [victim, { outcome }] of verdicts) {
      if (outcome !== "accepted") continue;
      const verdict = await verdictNow(provider, victim, limited);
      if (verdict) await decide(victim, verdict);
      else going.push(victimLabel(victim));
    }
    return going.length > 0 ? `Deleting ${going.join(", ")}` : undefined;
  });

  return new Map(
    [...named].map(([name, victim]) => [
      name,
      {
        node: victimLabel(victim),
        providerID: victim.instance.id,
        group: victim.group.id,
        ...(verdicts.get(victim) ?? NOT_REACHED),
      },
    ]),
  );
}

function byGroup(victims: readonly Victim[]): Batch[] {
  const groups = new Set(victims.map(({ group }) => group));
  return [...groups].map((group) => [group, victims.filter((one) => one.group === group)]);
}
