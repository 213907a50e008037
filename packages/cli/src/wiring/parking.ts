import type { Journal, ParkingOptions } from "@nodegroups/core";
import { invalidConfig } from "@nodegroups/core/driver";
import { quote, unquote } from "@nodegroups/core/internal";
import type { Context } from "../command.js";
import type { ParkingFlags } from "../flags/writes.js";
import { type Cluster, clusterIfConfigured, loadCluster } from "./cluster.js";
import { type JournalFlags, openJournal } from "./journal.js";

/** What `--park` and `--park-for` ask for, with no cluster. Undefined if nothing is to be parked. */
export function parkingOf({ park, parkFor }: ParkingFlags): ParkingOptions | undefined {
  if (!park) return undefined;
  if (parkFor === 0) throw invalidConfig("--park-for must be above 0s.");
  const groups = park.map((given): [string, number] => {
    const [, group, count] = /^(.*\S)\s*=\s*(\d{1,9})$/.exec(unquote(given)) ?? [];
    if (group) return [unquote(group), Number(count)];
    throw invalidConfig(
      `--park ${quote(given)} must be a group and the most VMs to keep parked, like workers=5.`,
    );
  });
  return { groups: Object.fromEntries(groups), maxAgeMs: parkFor };
}

/** The journal of a command that writes, and its parking. With `needsCluster` the VMs are surely nodes. */
export async function openJournalAndParking(
  context: Context,
  flags: JournalFlags,
  { needsCluster = false } = {},
): Promise<{ journal: Journal | undefined; parking: ParkingOptions | undefined }> {
  const asked = parkingOf(flags);
  const cluster = asked && (await clusterToPark(context, flags, needsCluster));
  const journal = await openJournal(context, flags);
  if (!asked) return { journal, parking: undefined };
  const nodes = cluster && (await import("@nodegroups/kubernetes")).parkingNodes(cluster);
  return { journal: journal ?? (await standInJournal(flags)), parking: { ...asked, nodes } };
}

/** A journal that holds nothing, for a dry run or a check that has found none. */
export const EMPTY_JOURNAL: Journal = { load: async () => undefined, save: async () => false };

async function standInJournal({ demo, dryRun, journal }: JournalFlags): Promise<Journal> {
  if (demo) return (await import("@nodegroups/testing")).memoryJournal();
  if (dryRun && journal === undefined) return EMPTY_JOURNAL;
  throw invalidConfig(
    "--park needs a journal, which holds the marks of the parked VMs. Give --journal a directory or configmap:NAMESPACE/NAME.",
  );
}

/** The demo touches a cluster only when `--kubeconfig` names one. */
async function clusterToPark(
  context: Context,
  flags: JournalFlags,
  needsCluster: boolean,
): Promise<Cluster | undefined> {
  if (flags.demo) return flags.kubeconfig ? loadCluster(context, flags) : undefined;
  const cluster = await clusterIfConfigured(context, flags);
  if (cluster) return cluster;
  if (needsCluster) {
    throw invalidConfig(
      "--park needs the cluster: a parked VM's Node must be deleted, or it can halt the autoscaler. Give --kubeconfig.",
    );
  }
  const message =
    "There is no cluster, so --park takes the VMs to have no Nodes, and deletes none.";
  context.logger.warn({}, message);
  return undefined;
}
