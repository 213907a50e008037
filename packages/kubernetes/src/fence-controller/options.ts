import { NodeGroupsError } from "@nodegroups/core";
import { checkOptions, MILLISECONDS, RULE, type Rule } from "@nodegroups/core/internal";
import { CLOUD_RULE } from "../fencing/options.js";
import type { FenceLostNodesOptions } from "./types.js";

const COUNT_OR_SHARE = /^(\d{1,9}|(100|\d{1,2})%)$/;

const RULES: Readonly<Record<keyof FenceLostNodesOptions, Rule>> = {
  cloud: CLOUD_RULE,
  signal: RULE.signal,
  graceMs: MILLISECONDS,
  minHealthy: ['a whole number of workers, or a share such as "51%"', isCountOrShare],
  maxPerMinute: [
    "a whole number of 1 or more",
    (value) => Number.isSafeInteger(value) && Number(value) >= 1,
  ],
  dryRun: RULE.switch,
  onEvent: RULE.function,
  logger: RULE.object,
};

export function isCountOrShare(value: unknown): boolean {
  return ["number", "string"].includes(typeof value) && COUNT_OR_SHARE.test(String(value));
}

export function checkControllerOptions(options: FenceLostNodesOptions): void {
  checkOptions(options, "fenceLostNodes", RULES);
  if (options.cloud && options.signal) return;
  throw new NodeGroupsError(
    "invalid-argument",
    "fenceLostNodes needs a cloud, such as a provider, and a signal that stops it.",
  );
}
