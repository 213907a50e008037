import { type ErrorCode, NodeGroupsError } from "../contract/errors.js";
import { isRecord, nearest, quote } from "./text.js";

/** `expected` completes "The option must be …". */
export type Rule = readonly [expected: string, accepts: (value: unknown) => boolean];

/** The rules that many options share. */
export const RULE = {
  switch: ["true or false", (value) => typeof value === "boolean"],
  text: ["a string", (value) => typeof value === "string"],
  texts: [
    "a list of strings",
    (value) => Array.isArray(value) && value.every((item) => typeof item === "string"),
  ],
  object: ["an object", isRecord],
  function: ["a function", (value) => typeof value === "function"],
  signal: ["an AbortSignal", (value) => value instanceof AbortSignal],
} as const satisfies Record<string, Rule>;

export function hasMethods(value: unknown, ...names: readonly string[]): boolean {
  return isRecord(value) && names.every((name) => typeof value[name] === "function");
}

/** A misspelt `dryRun` must not write, so nothing unknown gets through. `undefined` is absent. */
export function checkOptions(
  options: unknown,
  call: string,
  rules: Readonly<Record<string, Rule>>,
  code: ErrorCode = "invalid-argument",
): void {
  if (!isRecord(options))
    throw new NodeGroupsError(code, `The options of ${call} must be an object.`);
  for (const [name, value] of Object.entries(options)) {
    const rule = Object.hasOwn(rules, name) ? rules[name] : undefined;
    if (!rule) {
      const meant = nearest(name, Object.keys(rules));
      throw new NodeGroupsError(
        code,
        `${call} has no option ${quote(name)}. Did you mean ${meant}?`,
      );
    }
    const [expected, accepts] = rule;
    if (value !== undefined && !accepts(value)) {
      throw new NodeGroupsError(code, `In ${call}, ${name} must be ${expected}.`);
    }
  }
}
