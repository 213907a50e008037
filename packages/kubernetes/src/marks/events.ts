import { randomUUID } from "node:crypto";
import type { Client } from "../api/client.js";

export interface NodeEvent {
  readonly type: "Normal" | "Warning";
  readonly reason: string;
  readonly message: string;
}

const LIMIT_MS = 5000;
const LONGEST_MESSAGE = 1000;

/** Creates a Kubernetes Event, for `kubectl describe node`. */
export async function recordEvent(
  client: Client,
  nodeName: string,
  { type, reason, message }: NodeEvent,
  signal: AbortSignal | undefined,
): Promise<void> {
  const now = new Date().toISOString();
  const body = {
    metadata: { name: `${nodeName.slice(0, 200).replace(/[.-]+$/, "")}.${randomUUID()}` },
    // The kubelet too gives the name as the UID, so that is what kubectl looks for.
    involvedObject: { apiVersion: "v1", kind: "Node", name: nodeName, uid: nodeName },
    source: { component: "nodegroups" },
    type,
    reason,
    message: message.slice(0, LONGEST_MESSAGE),
    firstTimestamp: now,
    lastTimestamp: now,
    count: 1,
  };
  const path = "/api/v1/namespaces/default/events";
  await client.request("POST", path, { body, signal, timeoutMs: LIMIT_MS });
}
