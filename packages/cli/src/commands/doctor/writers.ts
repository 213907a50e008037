import { type Check, type DiscoveryReport, NodeGroupsError } from "@nodegroups/core";
import { cloudFailure } from "@nodegroups/core/driver";
import { isPassing, withTimeLimit } from "@nodegroups/core/internal";
import {
  autoscalerChecks,
  Client,
  findAutoscalers,
  JOURNAL,
  RIGHTS,
} from "@nodegroups/kubernetes/internal";
import type { Context } from "../../command.js";
import { chartJournal } from "../../wiring/chart-journal.js";
import type { Cluster } from "../../wiring/cluster.js";

interface Flags {
  readonly for?: readonly string[];
  readonly journal?: string;
  readonly timeout: number;
}

interface OtherWriters {
  /** The `--journal` that a command that writes would use, if it is given or is the chart's. */
  readonly journal: string | undefined;
  checks(report: DiscoveryReport): readonly Check[];
}

/** Looks for what else scales the groups: a Cluster Autoscaler, and the Helm chart's `serve`. */
export async function findOtherWriters(
  context: Context,
  cluster: Cluster,
  flags: Flags,
): Promise<OtherWriters> {
  const writers = RIGHTS.flatMap(({ name, commands }) => (name === JOURNAL.name ? commands : []));
  if (flags.for && !flags.for.some((command) => writers.includes(command))) {
    return { journal: flags.journal, checks: () => [] };
  }
  const inTime = <T>(read: (signal: AbortSignal) => Promise<T>): Promise<T | NodeGroupsError> =>
    withTimeLimit(
      context.signal,
      flags.timeout,
      read,
      () => new NodeGroupsError("unavailable", "The cluster did not answer within --timeout."),
    ).catch(cloudFailure);
  const [autoscalers, journal] = await Promise.all([
    inTime((signal) => findAutoscalers(new Client(cluster), { signal })),
    flags.journal ?? inTime((signal) => chartJournal({ ...context, signal }, cluster)),
  ]);
  const failed = journal instanceof NodeGroupsError;
  // The other checks already tell of a cluster that does not answer, or of a sign-in that fails.
  const lasting = failed && !isPassing(journal) && journal.status !== 401;
  return {
    journal: failed ? undefined : journal,
    checks: (report) => [
      ...autoscalerChecks(autoscalers, report),
      ...(lasting ? [journalUnknown(journal)] : []),
    ],
  };
}

function journalUnknown({ message }: NodeGroupsError): Check {
  return {
    id: "autoscaler",
    subject: "journal",
    status: "warn",
    message: `A command that writes will be refused unless it has a --journal. ${message}`,
    fix: "Give the same --journal to every command that writes.",
  };
}
