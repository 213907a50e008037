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
export function recordEvent(
  client: Client,
  name: string,
  event: NodeEvent,
  signal: AbortSignal | undefined,
): Promise<void> {
  // The kubelet too gives the name as the UID, so that is what kubectl looks for.
  return recordEventOn(client, { apiVersion: "v1", kind: "Node", name, uid: name }, event, signal);
}

/** Creates an Event about something that is in no namespace. */
export async function recordEventOn(
  client: Client,
  involvedObject: { apiVersion?: string; kind: string; name: string; uid?: string },
  { type, reason, message }: NodeEvent,
  signal: AbortSignal | undefined,
): Promise<void> {
  const now = new Date().toISOString();
  const prefix = involvedObject.name
    .toLowerCase()
    .slice(0, 200)
    .match(/[a-z0-9]+/g) ?? ["event"];
  const body = {
    metadata: { name: `${prefix.join("-")}.${randomUUID()}` },
    involvedObject,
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
