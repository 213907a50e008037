import type { Instance } from "@nodegroups/core";
import { type Tally, tallyOf } from "@nodegroups/core/internal";
import { type Span, styled } from "../output/layout.js";
import type { Style } from "../output/screen.js";

const STATES = {
  running: "green",
  creating: "yellow",
  failed: "red",
  stopped: "yellow",
  deleting: "yellow",
  parked: "cyan",
} satisfies Record<string, Style>;

type State = keyof typeof STATES;

type Counts = Tally & { readonly parked?: number | undefined };

export function stateSpan({ state, error }: Instance, isParked = false): Span {
  const shown: State = isParked ? "parked" : error ? "failed" : state;
  return styled(STATES[shown], shown);
}

function counts(tally: Counts): { text: string; style: Style }[] {
  return Object.entries(STATES).flatMap(([state, style]) => {
    const count = tally[state as State] ?? 0;
    return count > 0 ? [{ text: `${count} ${state}`, style }] : [];
  });
}

/** Such as `3 running, 1 failed`. */
export function tallySpans(tally: Counts): Span[] {
  const spans = counts(tally).flatMap((span, at) => (at > 0 ? [", ", span] : [span]));
  return spans.length > 0 ? spans : [styled("dim", "none")];
}

export function countSpans(
  instances: readonly Instance[],
  parked: readonly Instance[] = [],
): Span[] {
  return tallySpans({ ...tallyOf(instances), parked: parked.length });
}

export function countText(instances: readonly Instance[]): string {
  return (
    counts(tallyOf(instances))
      .map(({ text }) => text)
      .join(", ") || "no nodes"
  );
}

/** Each different reason why nodes were not delivered. */
export function launchErrors(instances: readonly Instance[]): string[] {
  const errors = instances.flatMap(({ error }) => (error ? `${error.code}: ${error.message}` : []));
  return [...new Set(errors)];
}
