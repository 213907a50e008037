import { plural } from "@nodegroups/core/internal";
import type { Assumption, TrialResult } from "@nodegroups/core/trial";
import { type Block, type Span, styled } from "../../output/layout.js";

export function trialView(result: TrialResult): Block[] {
  const { group, assumptions, left } = result;
  const rows = assumptions.map((one) => ({
    cells: [one.id, resultOf(one), one.evidence],
    notes: one.advice ? [one.advice] : [],
  }));
  const state =
    left.length === 0
      ? [`${group} is empty again.`]
      : [styled("red", `Left in ${group}:`), ...left.map((what) => `  ${what}`)];
  return [{ head: ["ASSUMPTION", "RESULT", "EVIDENCE"], rows }, "", verdict(result), ...state];
}

function resultOf({ result, reliedOn }: Assumption): Span {
  if (result === "broken") return styled(reliedOn ? "red" : "yellow", result);
  return styled(result === "holds" ? "green" : "dim", result);
}

function verdict({ assumptions, failure, kind }: TrialResult): Span {
  const { length } = assumptions.filter(({ reliedOn }) => reliedOn);
  if (length > 0) {
    return styled("red", `Broken: ${plural(length, "assumption")} that ${kind} groups rely on.`);
  }
  if (failure) return styled("yellow", "The trial did not finish.");
  return styled("green", `Nothing that ${kind} groups rely on was found broken.`);
}
