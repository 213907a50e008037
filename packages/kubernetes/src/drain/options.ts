import { MILLISECONDS, RULE, type Rule } from "@nodegroups/core/internal";
import type { DrainOptions } from "./types.js";

const SECONDS: Rule = ["a whole number of seconds", Number.isSafeInteger];

export const DRAIN_RULES: Readonly<Record<keyof DrainOptions, Rule>> = {
  force: RULE.switch,
  ignoreDaemonSets: RULE.switch,
  deleteEmptyDirData: RULE.switch,
  gracePeriodSeconds: SECONDS,
  timeoutMs: MILLISECONDS,
  podSelector: ["a label selector such as app=web", (value) => typeof value === "string"],
  disableEviction: RULE.switch,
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
  continueOnError: RULE.switch,
  unreachableTimeoutMs: MILLISECONDS,
  onProgress: RULE.function,
  signal: RULE.signal,
};

export function dryRunMode({ dryRun }: DrainOptions): "client" | "server" | undefined {
  if (dryRun === "server") return "server";
  return dryRun === true || dryRun === "client" ? "client" : undefined;
}
