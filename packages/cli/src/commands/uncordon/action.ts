import { uncordon } from "@nodegroups/kubernetes";
import type { Context, ExitStatus } from "../../command.js";
import type { DryRunFlags } from "../../flags/drain.js";
import { chosenNodes, type NodeChoiceFlags } from "../../wiring/chosen-nodes.js";

export async function run(
  context: Context,
  flags: NodeChoiceFlags & DryRunFlags,
  args: string[],
): Promise<ExitStatus> {
  const { cluster, nodes, single } = await chosenNodes(context, flags, args);
  const { dryRun } = flags;
  const results: { node: string; changed: boolean; dryRun?: true }[] = [];
  for (const node of nodes) {
    const { changed } = await uncordon(cluster, node, { dryRun, signal: context.signal });
    results.push({ node, changed, ...(dryRun && { dryRun: true }) });
  }
  const done = dryRun ? "would be uncordoned (dry run)" : "is uncordoned";
  context.print(single ? results[0] : results, () =>
    results.map(({ node, changed }) => `${node} ${changed ? done : "was not cordoned"}.`),
  );
  return 0;
}
