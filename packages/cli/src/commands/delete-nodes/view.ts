import type { NodeGroup } from "@nodegroups/core";
import type { Removal } from "@nodegroups/core/internal";
import { type Block, type Span, styled } from "../../output/layout.js";

export function deletionView(
  removals: readonly Removal[],
  groups: readonly NodeGroup[],
  dryRun: boolean,
): Block[] {
  const words: Record<Removal["outcome"], Span> = {
    planned: "would be deleted",
    accepted: styled("green", "being deleted"),
    deleted: styled("green", "deleted"),
    parked: styled("green", "parked"),
    kept: styled("red", dryRun ? "would be kept" : "kept"),
    unknown: styled("red", "unknown"),
  };
  const parking = dryRun ? "would be parked" : styled("green", "being parked");
  const rows = removals.map(({ node, group, outcome, parked, reason = "", leftBehind = [] }) => ({
    cells: [
      node,
      groups.find(({ id }) => id === group)?.name ?? group,
      parked && outcome !== "parked" ? parking : words[outcome],
    ],
    notes: [reason, ...leftBehind.map((id) => `Leaves behind ${id}`)],
  }));
  return [
    { head: ["NODE", "GROUP", "RESULT"], rows },
    ...(dryRun ? ["Dry run: nothing was changed."] : []),
  ];
}
