import { NodeGroupsError } from "@nodegroups/core";
import { checkOptions, isRecord, isTimerMs, RULE, type Rule } from "@nodegroups/core/internal";
import type { TerminationOptions, WebhookOptions } from "./types.js";

const ACTIONS = new Set<unknown>(["drain", "cordon", "ignore", undefined]);
const EFFECTS = new Set<unknown>(["NoSchedule", "PreferNoSchedule", "NoExecute"]);

const RULES: Readonly<Record<keyof TerminationOptions, Rule>> = {
  source: RULE.object,
  signal: RULE.signal,
  actions: [
    'an object that gives event types "drain", "cordon" or "ignore"',
    (value) => isRecord(value) && Object.values(value).every((action) => ACTIONS.has(action)),
  ],
  leadTimeMs: ["0 or more milliseconds", (value) => typeof value === "number" && value >= 0],
  force: RULE.switch,
  deleteEmptyDirData: RULE.switch,
  approve: RULE.switch,
  taint: ['"NoSchedule", "PreferNoSchedule" or "NoExecute"', (value) => EFFECTS.has(value)],
  kubernetesEvents: RULE.switch,
  webhook: RULE.object,
  dryRun: RULE.switch,
  pollIntervalMs: ["from 1 millisecond to 24 days", (value) => isTimerMs(value) && value !== 0],
  onEvent: RULE.function,
  logger: RULE.object,
};

const WEBHOOK_RULES: Readonly<Record<keyof WebhookOptions, Rule>> = {
  url: RULE.text,
  template: RULE.text,
  contentType: RULE.text,
  headers: RULE.object,
  on: ["a list of notice types", Array.isArray],
};

export function checkTerminationOptions(options: TerminationOptions): void {
  checkOptions(options, "handleTerminations", RULES);
  const { source, signal, approve, webhook } = options;
  if (webhook) checkOptions(webhook, "webhook", WEBHOOK_RULES);
  if (typeof source?.poll !== "function" || !signal) {
    throw new NodeGroupsError(
      "invalid-argument",
      "handleTerminations needs a source, such as scheduledEvents() or maintenanceEvents(), and a signal that stops it.",
    );
  }
  if (approve && !source.approve) {
    throw new NodeGroupsError("invalid-argument", "approve is set, but the source cannot approve.");
  }
}
