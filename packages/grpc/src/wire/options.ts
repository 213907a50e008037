import { create } from "@bufbuild/protobuf";
import { type Duration, DurationSchema } from "@bufbuild/protobuf/wkt";
import type { AutoscalingOptions } from "@nodegroups/core";
import {
  type KubeDuration,
  KubeDurationSchema,
  type NodeGroupAutoscalingOptions,
  NodeGroupAutoscalingOptionsSchema,
} from "./externalgrpc_pb.js";

const SECOND = 1_000_000_000n;
const LONGEST = 2n ** 63n - 1n;

/** Our name, the old field, the new field, and the autoscaler's own default in minutes. */
const DURATIONS = [
  ["scaleDownUnneededTimeMs", "scaleDownUnneededTime", "scaleDownUnneededDuration", 10n],
  ["scaleDownUnreadyTimeMs", "scaleDownUnreadyTime", "scaleDownUnreadyDuration", 20n],
  ["maxNodeProvisionTimeMs", "MaxNodeProvisionTime", "MaxNodeProvisionDuration", 15n],
] as const;

const THRESHOLDS = ["scaleDownUtilizationThreshold", "scaleDownGpuUtilizationThreshold"] as const;
const USUAL_THRESHOLD = 0.5;

export function hasOverrides(
  overrides: AutoscalingOptions | undefined,
): overrides is AutoscalingOptions {
  return Object.values(overrides ?? {}).some((value) => value !== undefined);
}

/**
 * A reply replaces every option, and a duration that it lacks crashes older releases and means
 * zero to newer ones. So there is none without overrides, and otherwise a complete one.
 */
export function wireOptions(
  overrides: AutoscalingOptions | undefined,
  defaults: NodeGroupAutoscalingOptions | undefined,
): NodeGroupAutoscalingOptions | undefined {
  if (!hasOverrides(overrides)) return undefined;
  // The copy keeps the fields that a later release may add.
  const options = { ...(defaults ?? create(NodeGroupAutoscalingOptionsSchema)) };
  for (const name of THRESHOLDS) {
    options[name] = overrides[name] ?? defaults?.[name] ?? USUAL_THRESHOLD;
  }
  for (const [name, oldField, newField, usualMinutes] of DURATIONS) {
    const ms = overrides[name];
    const wanted =
      ms === undefined
        ? (nanoseconds(options[newField], options[oldField]) ?? usualMinutes * 60n * SECOND)
        : BigInt(Math.round(ms * 1e6));
    const duration = wanted < LONGEST ? wanted : LONGEST;
    options[oldField] = create(KubeDurationSchema, { duration });
    options[newField] = create(DurationSchema, {
      seconds: duration / SECOND,
      nanos: Number(duration % SECOND),
    });
  }
  return options;
}

function nanoseconds(
  newer: Duration | undefined,
  older: KubeDuration | undefined,
): bigint | undefined {
  return newer ? newer.seconds * SECOND + BigInt(newer.nanos) : older?.duration;
}
