import type { Context, ExitStatus } from "../command.js";
import type { ProviderFlags } from "../flags/provider.js";
import { requireSpecs, statusOf, survey } from "../groups/survey.js";
import { withoutLogsOf } from "../output/logger.js";
import { discoveryView } from "../views/discovery.js";

interface Flags extends ProviderFlags {
  readonly output: string;
}

export async function run(context: Context, flags: Flags): Promise<ExitStatus> {
  // An export can be listed with no spec, to see what it holds.
  if (!flags.inventory) requireSpecs(flags);
  const { report } = await survey(context, flags, {
    logger: flags.output === "json" ? context.logger : withoutLogsOf("scope", context.logger),
  });
  context.print(report, () => discoveryView(report));
  return statusOf(report) || (report.groups.length > 0 ? 0 : 1);
}
