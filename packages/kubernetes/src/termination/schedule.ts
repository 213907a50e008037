import { isDeepStrictEqual } from "node:util";
import type { TerminationEvent } from "@nodegroups/core";
import { isPaced } from "./pace.js";
import type { TerminationAction, TerminationOptions } from "./types.js";

const DEFAULT_ACTIONS: Readonly<Record<string, TerminationAction>> = {
  freeze: "ignore",
  preempt: "drain",
  reboot: "drain",
  redeploy: "drain",
  terminate: "drain",
};
/** A cordon can be undone. An eviction cannot. */
const UNKNOWN_TYPE_ACTION = "cordon";
const LEAD_TIME_MS = 900_000;
/** A Preempt's, assumed for an event that gives no time. */
const LEAST_NOTICE_MS = 30_000;

export interface Entry {
  readonly event: TerminationEvent;
  readonly action: TerminationAction;
  /** When pods must have stopped, in epoch milliseconds. */
  readonly deadline: number;
  /** When to act, in epoch milliseconds. */
  readonly dueAt: number;
}

/** The events of the last successful poll, and what each calls for. */
export class Schedule {
  /** False until a poll succeeds, and after one fails: then an absent event may yet be listed. */
  current = false;
  #entries = new Map<string, Entry>();
  readonly #actions = new Map(Object.entries(DEFAULT_ACTIONS));
  readonly leadTimeMs: number;
  readonly #paced: boolean;

  constructor({ actions, leadTimeMs, source }: TerminationOptions) {
    this.leadTimeMs = leadTimeMs ?? LEAD_TIME_MS;
    this.#paced = isPaced(source);
    for (const [type, action] of Object.entries(actions ?? {})) {
      if (action) this.#actions.set(type.toLowerCase(), action);
    }
  }

  /** Takes a poll's result, and says which entries are new or have a new time, and whether anything changed. */
  update(
    events: readonly TerminationEvent[],
    now: number,
  ): { added: Entry[]; moved: Entry[]; changed: boolean } {
    const known = this.#entries;
    this.#entries = new Map(events.map((event) => [event.id, this.#entry(event, now)]));
    const changed = !this.current || !isDeepStrictEqual(known, this.#entries);
    this.current = true;
    const entries = [...this.#entries.values()];
    const added = entries.filter(({ event }) => !known.has(event.id));
    const moved = entries.filter(({ event: { id, notBefore } }) => {
      return notBefore && known.has(id) && known.get(id)?.event.notBefore !== notBefore;
    });
    return { added, moved, changed };
  }

  /** A paced source's event can be moved by weeks, which is too long to keep a node cordoned. */
  isPutOff(id: string, now: number): boolean {
    return this.#paced && this.current && (this.#entries.get(id)?.dueAt ?? 0) > now;
  }

  hasPassed(id: string): boolean {
    return this.current && !this.#entries.has(id);
  }

  /** The entries to act on, most urgent first. */
  due(now: number): Entry[] {
    return [...this.#entries.values()]
      .filter(({ action, dueAt }) => action !== "ignore" && dueAt <= now)
      .sort((a, b) => a.deadline - b.deadline);
  }

  #entry(event: TerminationEvent, now: number): Entry {
    const type = event.type.toLowerCase();
    const action = this.#actions.get(type) ?? UNKNOWN_TYPE_ACTION;
    const stated = event.started ? 0 : Date.parse(event.notBefore ?? "");
    if (Number.isNaN(stated)) {
      const deadline = this.#entries.get(event.id)?.deadline ?? now + LEAST_NOTICE_MS;
      return { event, action, deadline, dueAt: 0 };
    }
    const dueAt = type === "preempt" ? 0 : stated - this.leadTimeMs;
    return { event, action, deadline: stated, dueAt };
  }
}
