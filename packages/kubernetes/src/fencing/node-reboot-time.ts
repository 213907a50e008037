import type { CallOptions } from "@nodegroups/core";
import type { Client } from "../api/client.js";
import { listNodes } from "../api/nodes.js";
import type { Node } from "../api/objects.js";
import { type RebootSettings, type SafeRebootTime, safeRebootTime } from "./reboot-time.js";

const WORKER_LABEL = "node-role.kubernetes.io/worker";
const WATCHDOG = "self-node-remediation.medik8s.io/watchdog-timeout";
const REBOOT_CAPABLE = "is-reboot-capable.self-node-remediation.medik8s.io";
const DEFAULT_WATCHDOG_SECONDS = 60;

export interface NodeRebootTime extends SafeRebootTime {
  readonly workers: number;
  readonly watchdogSeconds: number;
  /** Why this node may not reboot itself at all. */
  readonly caveats: readonly string[];
}

/** The safe time from the cluster's worker count and the node's own watchdog. */
export async function nodeRebootTime(
  client: Client,
  node: Node,
  settings: RebootSettings,
  { signal }: CallOptions = {},
): Promise<NodeRebootTime> {
  const workers = await listNodes(client, { labelSelector: WORKER_LABEL, signal });
  const { name, annotations = {} } = node.metadata;
  const annotated = /^\+?\d{1,9}$/.test(annotations[WATCHDOG] ?? "")
    ? Number(annotations[WATCHDOG])
    : DEFAULT_WATCHDOG_SECONDS;
  const input = { workers: workers.length, watchdogSeconds: settings.watchdogSeconds ?? annotated };
  const caveats: string[] = [];
  if (annotations[REBOOT_CAPABLE] !== "true") {
    caveats.push(`Nothing shows that ${name} reboots itself: ${REBOOT_CAPABLE} is not "true".`);
  }
  if (workers.every(({ metadata }) => metadata.name === name)) {
    caveats.push(
      `No other Node has the label ${WORKER_LABEL}, and by default an agent with no peers does not reboot its node.`,
    );
  }
  return { ...input, ...safeRebootTime({ ...settings, ...input }), caveats };
}

/** Why the node's own agent rules out assuming a reboot, if it does. */
export function cannotReboot(node: Node): string | undefined {
  if (node.metadata.annotations?.[REBOOT_CAPABLE] !== "false") return undefined;
  return `its agent says that it cannot reboot it (${REBOOT_CAPABLE} is "false")`;
}
