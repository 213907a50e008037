import { NodeGroupsError } from "@nodegroups/core";
import { isRecord, nearest, quote } from "@nodegroups/core/driver";
import { isTimerMs } from "./waiting.js";

export type Rule = readonly [expected: string, accepts: (value: unknown) => boolean];

export const SWITCH: Rule = ["true or false", (value) => typeof value === "boolean"];
export const MILLISECONDS: Rule = ["a number of milliseconds, from 0 to 24 days", isTimerMs];
export const FUNCTION: Rule = ["a function", (value) => typeof value === "function"];
export const OBJECT: Rule = ["an object", isRecord];
export const SIGNAL: Rule = ["an AbortSignal", (value) => value instanceof AbortSignal];

/** A misspelt `dryRun` must not drain a node, so nothing unknown gets through. */
export function checkOptions(
  options: object,
  call: string,
  rules: Readonly<Record<string, Rule>>,
): void {
  if (!isRecord(options)) {
    throw new NodeGroupsError("invalid-argument", `The options of ${call} must be an object.`);
  }
  for (const [name, value] of Object.entries(options)) {
    const rule = Object.hasOwn(rules, name) ? rules[name] : undefined;
    if (!rule) {
      throw new NodeGroupsError(
        "invalid-argument",
        `${call} has no option ${quote(name)}. Did you mean ${nearest(name, Object.keys(rules))}?`,
      );
    }
    const [expected, accepts] = rule;
    if (value !== undefined && !accepts(value)) {
      throw new NodeGroupsError("invalid-argument", `The option ${name} must be ${expected}.`);
    }
  }
}
