import { NodeGroupsError } from "@nodegroups/core";
import { isRecord, nearest, quote } from "@nodegroups/core/driver";
import { isTimerMs } from "../api/waiting.js";
import type { DrainOptions } from "./types.js";

type Rule = readonly [expected: string, accepts: (value: unknown) => boolean];

const SWITCH: Rule = ["true or false", (value) => typeof value === "boolean"];
const SECONDS: Rule = ["a whole number of seconds", Number.isSafeInteger];
const MILLISECONDS: Rule = ["a number of milliseconds, from 0 to 24 days", isTimerMs];

const RULES: Readonly<Record<keyof DrainOptions, Rule>> = {
  force: SWITCH,
  ignoreDaemonSets: SWITCH,
  deleteEmptyDirData: SWITCH,
  gracePeriodSeconds: SECONDS,
  timeoutMs: MILLISECONDS,
  podSelector: ["a label selector such as app=web", (value) => typeof value === "string"],
  disableEviction: SWITCH,
  skipWaitForDeleteTimeoutSeconds: SECONDS,
  chunkSize: [
    "a whole number of 0 or more",
    (value) => Number.isSafeInteger(value) && Number(value) >= 0,
  ],
  dryRun: [
    'true, false, "none", "client" or "server"',
    (value) => new Set<unknown>([true, false, "none", "client", "server"]).has(value),
  ],
  deadline: ["a valid Date", (value) => value instanceof Date && !Number.isNaN(value.getTime())],
  continueOnError: SWITCH,
  unreachableTimeoutMs: MILLISECONDS,
  onProgress: ["a function", (value) => typeof value === "function"],
  signal: ["an AbortSignal", (value) => value instanceof AbortSignal],
};

/** A misspelt `dryRun` must not drain a node, so nothing unknown gets through. */
export function checkOptions(
  options: DrainOptions,
  call: string,
  known = Object.keys(RULES),
): void {
  if (!isRecord(options)) {
    throw new NodeGroupsError("invalid-argument", `The options of ${call} must be an object.`);
  }
  for (const [name, value] of Object.entries(options)) {
    if (!known.includes(name)) {
      throw new NodeGroupsError(
        "invalid-argument",
        `${call} has no option ${quote(name)}. Did you mean ${nearest(name, known)}?`,
      );
    }
    const [expected, accepts] = RULES[name as keyof DrainOptions];
    if (value !== undefined && !accepts(value)) {
      throw new NodeGroupsError("invalid-argument", `The option ${name} must be ${expected}.`);
    }
  }
}

export function dryRunMode({ dryRun }: DrainOptions): "client" | "server" | undefined {
  if (dryRun === "server") return "server";
  return dryRun === true || dryRun === "client" ? "client" : undefined;
}
