import { plural } from "@nodegroups/core/internal";
import { type DrainedPod, type DrainResult, drain } from "@nodegroups/kubernetes";
import { Client, setCordon } from "@nodegroups/kubernetes/internal";
import type { Context, ExitStatus } from "../../command.js";
import type { DrainFlags, DryRunFlags } from "../../flags/drain.js";
import { type Block, styled, type Text } from "../../output/layout.js";
import { chosenNodes, type NodeChoiceFlags } from "../../wiring/chosen-nodes.js";
import { drainSettings, showDrain } from "../../wiring/drain.js";

type NodeResult = DrainResult & { readonly node: string };

export async function run(
  context: Context,
  flags: NodeChoiceFlags & DrainFlags & DryRunFlags,
  args: string[],
): Promise<ExitStatus> {
  const { cluster, nodes, single } = await chosenNodes(context, flags, args);
  const cordoned = new Set<string>();
  if (nodes.length > 1 && !flags.dryRun) {
    // Otherwise pods would move to a node that is drained next.
    const client = new Client(cluster);
    for (const node of nodes) {
      const { changed } = await setCordon(client, node, true, { signal: context.signal });
      if (!changed) continue;
      cordoned.add(node);
      context.logger.info({}, `Cordoned ${node}.`);
    }
  }
  const show = showDrain(context);
  const results: NodeResult[] = [];
  try {
    for (const node of nodes) {
      context.progress.update(`Draining ${node}`);
      const result = await drain(cluster, node, {
        ...drainSettings(flags),
        signal: context.signal,
        onProgress: (event) => show({ ...event, node }),
      });
      results.push({ node, ...result, cordoned: result.cordoned || cordoned.has(node) });
    }
  } finally {
    if (results.length > 0) {
      context.print(single ? results[0] : results, () => results.flatMap(render));
    }
  }
  return results.some(({ outcome }) => outcome === "blocked") ? 1 : 0;
}

function blocks({ result }: DrainedPod): boolean {
  return result === "blocked" || result === "unconfirmed";
}

function render(result: NodeResult): Block[] {
  // What needs attention comes last, where a long list leaves it on the screen.
  const pods = result.pods.toSorted((a, b) => Number(blocks(a)) - Number(blocks(b)));
  const rows = pods.map((pod) => [
    `${pod.namespace}/${pod.name}`,
    styled(blocks(pod) ? "red" : undefined, pod.result),
    pod.reason ?? "",
  ]);
  const table = rows.length > 0 ? [{ head: ["POD", "RESULT", "REASON"], rows }, ""] : [];
  return [...table, verdict(result)];
}

function verdict({ node, outcome, reason = "", dryRun, pods }: NodeResult): Text {
  const is = dryRun ? "would be" : "is";
  const note = dryRun ? " (dry run)" : "";
  if (outcome === "drained") return styled("green", `${node} ${is} drained${note}.`);
  if (outcome === "skipped")
    return `${node} ${is} cordoned and its drain skipped${note}. ${reason}`;
  const stuck = pods.filter(blocks).length;
  const why =
    stuck > 0 ? `It ${is} blocked by ${plural(stuck, "pod")}, and left cordoned.` : reason;
  return [
    styled("red", `${node} ${dryRun ? "would not be" : "is not"} drained${note}.`),
    ` ${why}`,
  ];
}
