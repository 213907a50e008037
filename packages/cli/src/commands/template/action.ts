import type { Context, ExitStatus } from "../../command.js";
import type { ProviderFlags } from "../../flags/provider.js";
import { findGroup, knows, requireSpecs, survey } from "../../groups/survey.js";
import { templateView } from "./view.js";

export async function run(
  context: Context,
  flags: ProviderFlags,
  [name]: [string],
): Promise<ExitStatus> {
  requireSpecs(flags);
  const group = findGroup(await survey(context, flags, { enough: knows(name) }), name);
  context.progress.update(`Reading the template of ${group.name}`);
  const template = await group.template({ signal: context.signal });
  context.print(template, () => templateView(template));
  return 0;
}
