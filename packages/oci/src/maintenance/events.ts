import { NodeGroupsError, type TerminationEvent } from "@nodegroups/core";
import { isRecord, printable } from "@nodegroups/core/driver";
import { keyOf } from "../ids/ocid.js";
import { stateOf } from "../pools/group.js";

/** By OCI's action. One that it adds later keeps its own name. */
const TYPES: ReadonlyMap<string, string> = new Map([
  ["REBOOT_MIGRATION", "Reboot"],
  ["STOP", "Reboot"],
  ["TERMINATE", "Terminate"],
]);
const STARTED = ["STARTED", "PROCESSING"];
/** Any other state counts as still to come, since it must not release a node. */
const ENDED = ["SUCCEEDED", "FAILED", "CANCELED"];

/** Of the listed maintenance events, those that will interrupt the instance or are doing so. */
export function comingEvents(listed: readonly unknown[], instanceId: string): TerminationEvent[] {
  const readable = listed.filter(isReadable);
  const events = readable
    .filter((entry) => keyOf(entry.instanceId) === keyOf(instanceId))
    .flatMap((entry) => toEvent(entry) ?? []);
  // An unreadable entry may be ours, but must not hide one that we can act on.
  if (events.length === 0 && readable.length < listed.length) {
    throw new NodeGroupsError("unavailable", "OCI listed a maintenance event that cannot be read.");
  }
  return events;
}

type Entry = Readonly<Record<string, unknown> & Record<"id" | "instanceId", string>>;

function isReadable(entry: unknown): entry is Entry {
  const fields = ["id", "instanceId", "instanceAction", "lifecycleState"];
  return isRecord(entry) && fields.every((name) => typeof entry[name] === "string" && entry[name]);
}

function toEvent(entry: Entry): TerminationEvent | undefined {
  const action = stateOf(entry.instanceAction);
  const state = stateOf(entry.lifecycleState);
  if (action === "NONE" || ENDED.includes(state)) return undefined;
  const started = STARTED.includes(state);
  const start = Date.parse(String(entry.timeWindowStart ?? entry.timeHardDueDate));
  // With no time it would be due at once, though the window may be weeks away.
  if (!started && Number.isNaN(start)) return undefined;
  const words = [action, entry.maintenanceReason, entry.description];
  return {
    id: entry.id,
    type: TYPES.get(action) ?? printable(action),
    started,
    ...(!started && { notBefore: new Date(start).toISOString() }),
    resources: [entry.instanceId],
    description: printable(words.filter((word) => typeof word === "string" && word).join(": ")),
  };
}
