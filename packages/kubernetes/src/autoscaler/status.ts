import { NodeGroupsError } from "@nodegroups/core";
import { parseDocuments } from "@nodegroups/core/input";
import { isRecord } from "@nodegroups/core/internal";

/** A node group as Cluster Autoscaler reports it. */
export interface ReportedGroup {
  readonly id: string;
  readonly minSize: number;
  readonly maxSize: number;
  readonly targetSize: number;
  readonly scalingUp: boolean;
}

/** The groups in the status ConfigMap's `status`, which is YAML from release 1.30 on. */
export async function reportedGroups(text: string): Promise<ReportedGroup[]> {
  // Earlier releases write a text for people, which is not valid YAML.
  const [status] = await parseDocuments(text, "The status").catch(() => []);
  if (!isRecord(status) || typeof status.autoscalerStatus !== "string") throw unreadable();
  if (status.autoscalerStatus !== "Running") {
    const said = typeof status.message === "string" ? ` ${status.message}` : "";
    throw new NodeGroupsError("not-ready", `Its status is ${status.autoscalerStatus}.${said}`);
  }
  const groups = status.nodeGroups ?? [];
  if (!Array.isArray(groups) || !groups.every(isRecord)) throw unreadable();
  return groups.map(({ name, health, scaleUp }) => {
    if (typeof name !== "string" || !isRecord(health)) throw unreadable();
    return {
      id: name,
      minSize: count(health.minSize),
      maxSize: count(health.maxSize),
      targetSize: count(health.cloudProviderTarget),
      scalingUp: isRecord(scaleUp) && scaleUp.status === "InProgress",
    };
  });
}

function count(value: unknown): number {
  if (typeof value !== "number") throw unreadable();
  return value;
}

function unreadable(): NodeGroupsError {
  return new NodeGroupsError(
    "unsupported",
    "Its status is not in the form that Cluster Autoscaler 1.30 and later write.",
  );
}
