import { type Block, type Span, styled } from "../../output/layout.js";
import type { Verdicts } from "./removal.js";
import { type Verdict, type Victim, victimLabel } from "./victims.js";

export function deletionView(
  victims: readonly Victim[],
  verdicts: Verdicts,
  dryRun: boolean,
): Block[] {
  const words: Record<Verdict["outcome"], Span> = {
    planned: "would be deleted",
    accepted: styled("green", "being deleted"),
    deleted: styled("green", "deleted"),
    kept: styled("red", dryRun ? "would be kept" : "kept"),
    unknown: styled("red", "unknown"),
  };
  const rows = victims.map((victim) => {
    const { outcome = "kept", reason = "" } = verdicts.get(victim) ?? {};
    return { cells: [victimLabel(victim), victim.group.name, words[outcome]], notes: [reason] };
  });
  return [
    { head: ["NODE", "GROUP", "RESULT"], rows },
    ...(dryRun ? ["Dry run: nothing was changed."] : []),
  ];
}
