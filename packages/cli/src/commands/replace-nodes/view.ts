import type { ReplacedNode } from "@nodegroups/kubernetes";
import { type Block, commandLine, type Span, styled } from "../../output/layout.js";
import { splitCommands } from "../../output/suggestions.js";

/** `reasons` says why each node was chosen, unless they were named. */
export function replacementView(
  nodes: readonly ReplacedNode[],
  reasons: ReadonlyMap<string, string> | undefined,
  dryRun: boolean,
): Block[] {
  if (nodes.length === 0) return ["No node needs replacing."];
  const words: Record<ReplacedNode["outcome"], Span> = {
    replaced: dryRun ? "would be replaced" : styled("green", "replaced"),
    kept: styled("red", dryRun ? "would be kept" : "kept"),
    untouched: styled("yellow", "untouched"),
    unknown: styled("red", "unknown"),
  };
  const rows = nodes.map(({ name, outcome, by, message = "" }) => {
    const { prose = "", commands } = splitCommands(message);
    const result = by ? [words[outcome], ` by ${by}`] : words[outcome];
    return {
      cells: [name, result, ...(reasons ? [reasons.get(name) ?? ""] : [])],
      notes: [prose],
      verbatim: commands.map(commandLine),
    };
  });
  return [
    { head: ["NODE", "RESULT", ...(reasons ? ["CHOSEN FOR"] : [])], rows },
    ...(dryRun ? ["Dry run: nothing was changed. The nodes would go in this order."] : []),
  ];
}
