import { NodeGroupsError } from "@nodegroups/core";
import { worstFirst } from "@nodegroups/core/internal";
import type { Context, ExitStatus } from "../../command.js";
import type { ProviderFlags } from "../../flags/provider.js";
import { requireSpecs } from "../../groups/survey.js";
import { withoutLogsOf } from "../../output/logger.js";
import { connect } from "../../wiring/provider.js";
import { type ExamFlags, examineCluster } from "./cluster.js";
import { checksView } from "./view.js";

export async function run(context: Context, flags: ProviderFlags & ExamFlags): Promise<ExitStatus> {
  requireSpecs(flags);
  if (flags.timeout === 0)
    throw new NodeGroupsError("invalid-argument", "--timeout must be above 0s.");
  const { signal, progress } = context;
  const { provider, demo } = await connect(context, flags, {
    dryRun: true,
    requestTimeoutMs: flags.timeout,
    logger: withoutLogsOf("scope", context.logger),
  });
  // The Nodes are listed first, so that even the youngest has a VM older than the cloud's reading.
  const finish = await examineCluster(context, flags, demo);
  progress.update("Listing the groups");
  const report = await provider.refresh({ full: true, signal });
  progress.update("Checking");
  const parts = await Promise.all([
    provider.check({ refresh: false, signal }),
    finish?.(provider, report) ?? [],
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
