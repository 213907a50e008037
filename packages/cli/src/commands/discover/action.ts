import { withSignals } from "@nodegroups/core/internal";
import type { Context, ExitStatus } from "../../command.js";
import type { ProviderFlags } from "../../flags/provider.js";
import { requireSpecs, statusOf, surveyWithMarks } from "../../groups/survey.js";
import { nodeLabel } from "../../input/nodes.js";
import { withoutLogsOf } from "../../output/logger.js";
import { discoveryView } from "./view.js";
import { readWide } from "./wide.js";

interface Flags extends ProviderFlags {
  readonly output: string;
}

export async function run(context: Context, flags: Flags): Promise<ExitStatus> {
  // An export can be listed with no spec, to see what it holds.
  if (!flags.inventory) requireSpecs(flags);
  const { provider, report, demo } = await surveyWithMarks(context, flags, {
    logger: flags.output === "json" ? context.logger : withoutLogsOf("scope", context.logger),
  });
  // The demo knows its Nodes, so it can also show those that no candidate accounts for.
  const loose = (demo?.looseNodes ?? []).flatMap((node) => {
    const found = provider.resolve(node);
    return found.group ? [] : [[nodeLabel(node), found.message]];
  });
  const isWide = flags.output === "wide";
  if (isWide) context.progress.update("Reading quota and prices");
  const wide = isWide
    ? await withSignals([context.signal], (signal) => readWide(provider, report, signal))
    : undefined;
  context.print(report, () => discoveryView(report, loose, wide));
  return statusOf(report) || (report.groups.length > 0 ? 0 : 1);
}
