import type { CallOptions } from "@nodegroups/core";
import type { Client } from "../api/client.js";
import { readyCondition } from "../api/nodes.js";
import type { Node } from "../api/objects.js";

/** The node's last signs of life. Any change in them is a new heartbeat. */
export interface Pulse {
  readonly status: string;
  readonly lease: string;
  readonly bootID: string;
}

/** A kubelet renews its Lease every 10 s, but posts an unchanged status only every 5 minutes. */
export async function readPulse(client: Client, node: Node, call: CallOptions): Promise<Pulse> {
  const lease = await client.find<{ spec?: { renewTime?: string } }>(
    `/apis/coordination.k8s.io/v1/namespaces/kube-node-lease/leases/${node.metadata.name}`,
    call,
  );
  return {
    status: readyCondition(node)?.lastHeartbeatTime ?? "",
    lease: lease?.spec?.renewTime ?? "",
    bootID: node.status?.nodeInfo?.bootID ?? "",
  };
}

export function samePulse(a: Pulse, b: Pulse): boolean {
  return a.status === b.status && a.lease === b.lease && a.bootID === b.bootID;
}
