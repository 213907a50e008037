import { hasCode, messageOf } from "../calls/failures.js";
import type { Check } from "../contract/checks.js";
import { isRelative } from "../gate/terms.js";
import type { LiveGroup } from "../groups/live-group.js";
import { parkingRefusal } from "../groups/parking-policy.js";
import { plural, printable } from "../parse/text.js";
import { blockingGap } from "../reconcile/bounds.js";
import { unwanted } from "../reconcile/view.js";
import { isPassing, untested } from "./findings.js";

// What can be asked of one group on any cloud. Each answers with its findings alone.

export function settingHazards({ handle, client, state }: LiveGroup): Check[] {
  const about = { id: "hazard", subject: handle.id, status: "warn" } as const;
  const found: Check[] = [];
  if (handle.readOnlyReason) {
    found.push({
      ...about,
      message: `Every scale-up and delete will be refused: ${printable(handle.readOnlyReason)}.`,
      fix: "Remove that cause, or leave the group out of the specs.",
    });
  }
  const refusal = parkingRefusal(client, state.definition);
  if (refusal) {
    found.push({
      ...about,
      status: "fail",
      message: refusal,
      fix: "Remove that cause, or leave the group out of --park (parking.groups).",
    });
  }
  const advice = blockingGap(state);
  const gap = isRelative(state.gate) && !state.gate.learnt.sizes ? unwanted(state).length : 0;
  if (advice) {
    found.push({ ...about, message: "A capacity gap keeps it from growing.", fix: advice });
  } else if (gap > 0) {
    found.push({
      ...about,
      message: `Its size counts ${plural(gap, "place")} with no VM. The next increase may fill that capacity gap too.`,
      fix: "Delete any extra VMs that come. With a journal, this happens only once.",
    });
  }
  return found;
}

/** An autoscaler copies a running Node where there is one. */
export function needsTemplate({ handle, state }: LiveGroup): boolean {
  const empty = !handle.instances().some((vm) => vm.state === "running");
  return handle.maxSize > 0 && (empty || state.definition.growth === "create");
}

export async function templateFaults(
  { handle, client, state: { definition } }: LiveGroup,
  signal: AbortSignal,
): Promise<Check[]> {
  const about = { id: "template", subject: handle.id } as const;
  const fault = (effect: string, fix: string) => (error: unknown) => {
    signal.throwIfAborted();
    if (isPassing(error)) return [untested(about, "whether its template is sound", error)];
    return [{ ...about, status: "fail" as const, message: `${effect} ${messageOf(error)}`, fix }];
  };
  if (definition.growth === "create") {
    const invalid = await client
      .read("read", signal, async (call) => client.driver.checkCreate?.(definition, call))
      .then(() => [], fault("Every scale-up will fail.", "Correct its VM template."));
    if (invalid.length > 0) return invalid;
  }
  const effect = "It has no node template, so no autoscaler will grow it from zero.";
  const override = "or give its cpu and memory with --template-overrides (templateOverrides).";
  return handle.template({ signal }).then(
    () => [],
    (error: unknown): Check[] => {
      if (!hasCode(error, "permission-denied"))
        return fault(effect, `Mend that, ${override}`)(error);
      // Those reads are optional: listing and scaling work without them.
      const message = `${effect} ${error.message}`;
      return [{ ...about, status: "warn", message, fix: `Grant that read, ${override}` }];
    },
  );
}

export function canGrow({ handle, state }: LiveGroup): boolean {
  return !handle.readOnlyReason && state.definition.growth !== "none";
}

const REMEDIES = {
  quota: (most: number) => `Raise the quota, or lower the maximum to ${most}.`,
  restriction: () => "Choose another size or zone, or ask the cloud to lift that.",
  shortage: () => "Wait, or add a group of another size or zone.",
};

export async function quotaLimits(
  { handle, client, state }: LiveGroup,
  signal: AbortSignal,
): Promise<Check[]> {
  const about = { id: "quota", subject: handle.id } as const;
  const { nodes, limitedBy, message, unknown } = await handle.headroom({ signal });
  const found: Check[] = [];
  if (limitedBy !== "max-size") {
    const most = handle.targetSize() + nodes;
    const effect = `Scale-ups will fail past ${plural(most, "node")}, short of its maximum of ${handle.maxSize}. ${message}`;
    const remedy = REMEDIES[limitedBy](most);
    const command =
      limitedBy !== "shortage" && client.driver.limitsCommand?.(state.definition, limitedBy);
    found.push({
      ...about,
      status: "warn",
      message: command ? `${effect} ${remedy}` : effect,
      fix: command || remedy,
    });
  }
  if (unknown.length > 0) {
    found.push({
      ...about,
      status: "unknown",
      message: `Could not tell whether it can reach its maximum. ${unknown.join(" ")}`,
      fix: "Grant any read that was denied, or compare the cloud's quota with the maximum yourself.",
    });
  }
  return found;
}
