import type { NodeGroupsError } from "./errors.js";
import type { Headroom, NodeGroup } from "./provider.js";

// What our own server and commands need of a group, beyond the public types. Symbols pass through
// a user's wrapper, and mean nothing to a provider of their own.

/** An option of a write. It is given a function that defers the rest, or says that it cannot. */
export const HAND_OVER: unique symbol = Symbol.for("nodegroups.handOver");

/** A write that is handed over still settles its promise, and can still be cancelled. */
export interface HandOver {
  readonly [HAND_OVER]?: ((defer: () => boolean) => void) | undefined;
}

/** An option of a delete. It is asked after each fresh read whether a VM is to stay after all. */
export const SPARE: unique symbol = Symbol.for("nodegroups.spare");

export interface Spare {
  readonly [SPARE]?: ((instanceId: string) => boolean) | undefined;
}

/** An option of a delete's dry run. It is our own check, so it gives no `write` event. */
export const CHECK_ONLY: unique symbol = Symbol.for("nodegroups.checkOnly");

export interface CheckOnly {
  readonly [CHECK_ONLY]?: boolean;
}

export const BACKLOG: unique symbol = Symbol.for("nodegroups.backlog");

/** What a group has been asked for and its cloud has not accepted yet. */
export interface Backlog {
  /** Why the cloud will not take what the last refresh sent. */
  readonly refusal?: NodeGroupsError | undefined;
  readonly writes: readonly {
    readonly what: string;
    readonly state: "in-flight" | "held" | "deferred";
    readonly ageMs: number;
    readonly reason?: string | undefined;
  }[];
  /** Capacity that is off the target, and still in the cloud's size. */
  readonly withdrawn?: { readonly nodes: number; readonly never: boolean; readonly reason: string };
}

export function backlogOf(group: NodeGroup): Backlog | undefined {
  return (group as { [BACKLOG]?: () => Backlog })[BACKLOG]?.();
}

export const HEADROOM: unique symbol = Symbol.for("nodegroups.headroom");

export interface KnownHeadroom extends Headroom {
  /** How long until `headroom()` would read anything. */
  readonly dueInMs: number;
}

/** What `headroom()` would say if it read nothing. Undefined until it has been asked. */
export function knownHeadroom(group: NodeGroup): KnownHeadroom | undefined {
  return (group as { [HEADROOM]?: () => KnownHeadroom | undefined })[HEADROOM]?.();
}

export const STAND_BY: unique symbol = Symbol.for("nodegroups.standBy");

/**
 * On, a group forgets what it had deferred or withdrawn, and its refreshes send nothing. Off, it
 * reloads the journal, and is read again by the next refresh.
 */
export async function standBy(group: NodeGroup, on: boolean): Promise<void> {
  await (group as { [STAND_BY]?: (on: boolean) => Promise<void> })[STAND_BY]?.(on);
}

export const BEFORE_SEND: unique symbol = Symbol.for("nodegroups.beforeSend");

/** Has `check` called at the last moment at which a write of the group can still be cancelled. */
export function beforeSend(group: NodeGroup, check: () => void): void {
  (group as { [BEFORE_SEND]?: (check: () => void) => void })[BEFORE_SEND]?.(check);
}

/** An option of `refresh`: the caller logs the report's problems, so the provider need not. */
export const LOGS_PROBLEMS: unique symbol = Symbol.for("nodegroups.logsProblems");

export interface LogsProblems {
  readonly [LOGS_PROBLEMS]?: boolean;
}

const ORIGIN = Symbol.for("nodegroups.origin");

/** Where an entry of a report's `searched` or `problems` comes from. */
export interface Origin {
  readonly cloud: string;
  /**
   * `listing` and `group` are reads. `setting` lasts until a person acts. `late` is a write that
   * failed after it was accepted: it is reported once.
   */
  readonly kind: "listing" | "group" | "setting" | "late";
  /** The provider has logged it already. */
  readonly logged?: boolean;
}

/** The mark is hidden, so that the report stays plain JSON. */
export function withOrigin<T extends object>(entry: T, origin: Origin): T {
  return Object.defineProperty(entry, ORIGIN, { value: origin });
}

export function originOf(entry: object): Origin | undefined {
  return (entry as { [ORIGIN]?: Origin })[ORIGIN];
}
