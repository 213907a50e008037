import { type Journal, NodeGroupsError } from "@nodegroups/core";
import { worstFirst } from "@nodegroups/core/internal";
import type { Context, ExitStatus } from "../../command.js";
import type { ProviderFlags } from "../../flags/provider.js";
import { requireSpecs } from "../../groups/survey.js";
import { withoutLogsOf } from "../../output/logger.js";
import { journalToRead } from "../../wiring/journal.js";
import { EMPTY_JOURNAL, parkingOf } from "../../wiring/parking.js";
import { connect } from "../../wiring/provider.js";
import { type ExamFlags, examineCluster } from "./cluster.js";
import { checksView } from "./view.js";

export async function run(context: Context, flags: ProviderFlags & ExamFlags): Promise<ExitStatus> {
  requireSpecs(flags);
  if (flags.timeout === 0)
    throw new NodeGroupsError("invalid-argument", "--timeout must be above 0s.");
  const { signal, progress } = context;
  const parking = parkingOf(flags);
  // Which journal holds the marks is known only once the cluster has been examined.
  let journal: Journal | undefined;
  const { provider, demo } = await connect(context, flags, {
    journal: { ...EMPTY_JOURNAL, load: async (name, call) => journal?.load(name, call) },
    parking,
    dryRun: true,
    requestTimeoutMs: flags.timeout,
    logger: withoutLogsOf("scope", context.logger),
  });
  // The Nodes are listed first, so that even the youngest has a VM older than the cloud's reading.
  const exam = await examineCluster(context, flags, demo);
  const place = flags.journal ?? (await exam?.journal);
  journal = await journalToRead(context, { ...flags, journal: place, cluster: !!(exam && place) });
  progress.update("Listing the groups");
  const report = await provider.refresh({ full: true, signal });
  progress.update("Checking");
  const parts = await Promise.all([
    provider.check({ refresh: false, signal }),
    exam?.finish(provider, report) ?? [],
  ]);

  // A right is granted by an administrator, and not with the kubeconfig that lacks it.
  const checks = worstFirst(parts.flat()).map((check) =>
    check.fix && check.id !== "permission"
      ? { ...check, fix: context.suggest.fix(check.fix) }
      : check,
  );
  const ok = checks.every(({ status }) => status !== "fail");
  context.print({ ok, checks }, () =>
    checksView(checks, report, flags.demo === true && !flags.kubeconfig),
  );
  return ok ? 0 : 1;
}
