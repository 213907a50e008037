import type { ProviderEvent } from "@nodegroups/core";
import { messageOf, plural, printable } from "@nodegroups/core/internal";
import type { Context } from "../../command.js";
import type { ClusterFlags } from "../../flags/common.js";
import { clusterIfAny } from "../../wiring/cluster.js";

type Failure = Omit<Extract<ProviderEvent, { type: "scale-up-failed" }>, "type" | "cloud">;

/**
 * Records failed scale-ups as Kubernetes Events, which outlast the pod and its log. Undefined with
 * no cluster. The demo touches a cluster only when `--kubeconfig` names one.
 */
export async function failureRecorder(
  context: Context,
  flags: ClusterFlags & { readonly demo?: boolean },
): Promise<((failure: Failure) => void) | undefined> {
  const cluster = flags.demo && !flags.kubeconfig ? undefined : await clusterIfAny(context, flags);
  if (!cluster) return undefined;
  const { Client, recordEventOn } = await import("@nodegroups/kubernetes/internal");
  const client = new Client(cluster);
  let failing = false;
  return ({ group, nodes, error }) => {
    const event = {
      type: "Warning",
      reason: error.outOfResources ? "OutOfResources" : "ScaleUpFailed",
      message: printable(
        `Could not add ${plural(nodes, "node")} to ${group} (${error.code}): ${error.message}`,
      ),
    } as const;
    // Not awaited, since scaling must go on while the API server is down.
    recordEventOn(client, { kind: "NodeGroup", name: group }, event, undefined).then(
      () => {
        failing = false;
      },
      (cause: unknown) => {
        const level = failing ? "debug" : "warn";
        context.logger[level]({ group }, `Could not record an Event: ${messageOf(cause)}`);
        failing = true;
      },
    );
  };
}
