import { NodeGroupsError } from "@nodegroups/core";
import type { Client } from "../api/client.js";
import type { Node } from "../api/objects.js";
import type { DrainOptions } from "./types.js";

const INFRASTRUCTURE = "/apis/config.openshift.io/v1/infrastructures/cluster";
const ANNOTATION = "machineconfiguration.openshift.io/controlPlaneTopology";
/** With a deadline, the annotation is better than a long wait. */
const HURRIED_MS = 1000;

interface Infrastructure {
  readonly status?: { readonly controlPlaneTopology?: string };
}

/** Why this node must keep its pods, if it is the only node of an OpenShift control plane. */
export async function singleReplicaReason(
  client: Client,
  node: Node,
  { signal, deadline }: DrainOptions,
): Promise<string | undefined> {
  const { labels = {}, annotations = {} } = node.metadata;
  const hasRole = (role: string): boolean => `node-role.kubernetes.io/${role}` in labels;
  if (hasRole("worker") && !hasRole("control-plane") && !hasRole("master")) return undefined;

  // Most clusters have no such object, and the right to read it is optional.
  const infrastructure = await client
    .find<Infrastructure>(INFRASTRUCTURE, { signal, ...(deadline && { timeoutMs: HURRIED_MS }) })
    .catch((error: unknown) => {
      if (signal?.aborted || !(error instanceof NodeGroupsError)) throw error;
    });
  const declared = infrastructure?.status?.controlPlaneTopology;
  if ((declared || annotations[ANNOTATION]) !== "SingleReplica") return undefined;
  const source = declared ? "the Infrastructure object" : "the node's annotation";
  return `The control plane is SingleReplica, by ${source}, so the pods have nowhere else to run.`;
}
