import { NodeGroupsError } from "@nodegroups/core";
import { invalidConfig } from "@nodegroups/core/driver";
import { inProse, printable } from "@nodegroups/core/internal";
import type { Context } from "../command.js";
import type { Cluster } from "./cluster.js";

const TIMEOUT_MS = 10_000;

/**
 * The `--journal` of the Helm chart's `serve`, if the cluster has one that can be shared. Throws if
 * that cannot be told: a writer with another journal could undo what `serve` has just sent.
 */
export async function chartJournal(
  { logger, signal }: Context,
  cluster: Cluster,
): Promise<string | undefined> {
  const { Client, chartReleases } = await import("@nodegroups/kubernetes/internal");
  const releases = await chartReleases(new Client(cluster), {
    signal,
    timeoutMs: TIMEOUT_MS,
  }).catch((error: unknown) => {
    if (!(error instanceof NodeGroupsError)) throw error;
    const orGrant = error.status === 403 ? ", or grant list on deployments.apps" : "";
    throw new NodeGroupsError(
      error.code,
      `Could not look for the Helm chart's journal, which every writer of its groups must share. ${error.message} Give --journal configmap:NAMESPACE/RELEASE-autoscaler-journal, or a directory if no chart is installed${orGrant}.`,
      error,
    );
  });
  const shared = releases.filter(({ journal = "" }) => /^configmap:/i.test(journal));
  if (new Set(shared.map(({ journal }) => journal)).size > 1) {
    const choices = inProse(shared.map(({ name, journal }) => `${journal} for ${name}`));
    throw invalidConfig(
      `The cluster has several releases of the Helm chart. Give the --journal of the one that scales these groups: ${choices}.`,
    );
  }
  const [release] = shared;
  if (release) {
    logger.info({}, printable(`Using the journal of release ${release.name}: ${release.journal}`));
  } else if (releases.length > 0) {
    logger.warn(
      {},
      `Release ${inProse(releases.map(({ name }) => name))} keeps no ConfigMap journal, so its serve will not know of this command's writes. Turn autoscaler.serve.journal on.`,
    );
  }
  return release?.journal;
}
