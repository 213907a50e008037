import type { Check, Provider } from "@nodegroups/core";
import { argumentFor, printable, roughDuration, shell } from "@nodegroups/core/internal";
import { isReady, readyCondition } from "../api/nodes.js";
import type { Node } from "../api/objects.js";

/** Longer than a reboot or a new node's start takes. */
const LONG_MS = 10 * 60_000;

/** Undefined if it is Ready. A Node that has never reported counts from its creation. */
export function notReadyMs(node: Node, now: number): number | undefined {
  if (isReady(node)) return undefined;
  const since = readyCondition(node)?.lastTransitionTime ?? node.metadata.creationTimestamp;
  return Math.max(0, now - Date.parse(since ?? "")) || 0;
}

/** The finding on a Node that is not Ready. Unless `alsoRecent`, only if that has lasted. */
export function notReadyCheck(
  provider: Provider,
  node: Node,
  { now, alsoRecent }: { readonly now: number; readonly alsoRecent?: boolean | undefined },
): Check | undefined {
  const ms = notReadyMs(node, now);
  if (ms === undefined || (ms < LONG_MS && !alsoRecent)) return undefined;
  const found = provider.resolve(node);
  const { group } = found;
  const state = found.group && found.instance?.state;
  if (state === "deleting") return undefined;
  const { name } = node.metadata;
  const vm = state === "stopped" || state === "running" ? `, and its VM is ${state}` : "";
  const cause = readyCondition(node)?.message?.replace(/\.?$/, ".");
  const about = { id: "node-not-ready", subject: name, status: "warn" } as const;
  const message = `This Node has not been Ready for ${roughDuration(ms)}${vm}.${cause ? ` ${printable(cause)}` : ""}`;
  if (!group || group.readOnlyReason || ms < LONG_MS) {
    return { ...about, message, fix: shell`kubectl describe ${`node/${name}`}` };
  }
  const replace = shell`nodegroups replace-nodes --group ${argumentFor(provider, group)} --not-ready-for ${roughDuration(LONG_MS)} --ignore-daemonsets`;
  return group.targetSize() < group.maxSize
    ? { ...about, message, fix: replace }
    : {
        ...about,
        message: `${message} Its group is full, so a replacement briefly exceeds the maximum.`,
        fix: `${replace} --ignore-max-size`,
      };
}
