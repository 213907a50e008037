import { createHash, randomUUID } from "node:crypto";
import { abortable, sleep } from "../calls/abort.js";
import { hasCode, messageOf } from "../calls/failures.js";
import { backOffMs, withTimeLimit } from "../calls/time.js";
import { NodeGroupsError } from "../contract/errors.js";
import type { Journal } from "../contract/options.js";
import type { Clock, Gate } from "../gate/state.js";
import { decodeRecord, encodeRecord, expiryOf, type JournalRecord, type Notes } from "./record.js";

const MOST_ATTEMPTS = 3;

/** Fit for a file and for a ConfigMap's key, and still telling to a person. */
export function recordName(group: string): string {
  const digest = createHash("sha256").update(group).digest("hex").slice(0, 16);
  const hint = group.slice(group.lastIndexOf("/") + 1).replace(/[^a-z0-9]+/gi, "-");
  return `${hint.slice(-24).replace(/^-/, "").toLowerCase()}-${digest}`;
}

/** One group's record in a journal, and what we last saw of it. */
export class JournalStore {
  readonly name: string;
  readonly #journal: Journal;
  readonly #group: string;
  readonly #timeoutMs: number;
  #seen: string | undefined;
  #series: string | undefined;
  /** The contents that we last saved. Undefined until we have tried to save any. */
  #saved: string | undefined;
  /** The text of a save that failed, which may have been stored all the same. */
  #inDoubt: string | undefined;

  constructor(journal: Journal, group: string, timeoutMs: number) {
    this.#journal = journal;
    this.#group = group;
    this.#timeoutMs = timeoutMs;
    this.name = recordName(group);
  }

  /** The record, if another writer has changed it since we last loaded or saved it. */
  async load(signal: AbortSignal | undefined): Promise<JournalRecord | "damaged" | undefined> {
    const text = await this.#load(signal);
    const before = this.#seen;
    this.#seen = text;
    if (text === undefined || text === before) return undefined;
    const record = decodeRecord(text);
    const isAnew = record?.series !== this.#series;
    this.#series = record?.series;
    if (text !== this.#inDoubt) return record ? { ...record, isAnew } : "damaged";
    // It tells of a write that we never sent. That holds nothing up, and the next save takes it out.
    this.touch();
    return undefined;
  }

  /** False if another writer has saved since. It takes no signal, since its outcome must be known. */
  async save(gate: Gate, notes: Notes, clock: Clock): Promise<boolean> {
    const saveId = randomUUID().slice(0, 8);
    const series = this.#seen === undefined ? saveId : this.#series;
    const stamp = { group: this.#group, series, saveId, expires: expiryOf(clock) };
    const text = encodeRecord(gate, notes, stamp);
    if (!(await this.#save(text))) return false;
    this.#seen = text;
    this.#series = series;
    this.#saved = contentsOf(gate, notes);
    return true;
  }

  /** Makes `isBehind` true, for a change that other writers must learn of though we sent nothing. */
  touch(): void {
    this.#saved = "";
  }

  /** Whether we are a writer of this record, and know something that it does not say. */
  isBehind(gate: Gate, notes: Notes): boolean {
    return this.#saved !== undefined && this.#saved !== contentsOf(gate, notes);
  }

  /** Trying again is safe, because a save is compare-and-swap. */
  async #save(text: string): Promise<boolean> {
    const giveUpAt = performance.now() + this.#timeoutMs;
    for (let attempt = 1; ; attempt++) {
      try {
        const saved = await this.#ask(undefined, (signal) =>
          this.#journal.save(this.name, text, this.#seen, { signal }),
        );
        // A save whose reply was lost may have been stored, which makes its repeat fail.
        return saved || (await this.#load(undefined)) === text;
      } catch (error) {
        this.#inDoubt = text;
        const pauseMs = (error as NodeGroupsError).retryAfterMs ?? backOffMs(attempt);
        const inTime = performance.now() + pauseMs < giveUpAt;
        if (!hasCode(error, "unavailable") || attempt === MOST_ATTEMPTS || !inTime) throw error;
        await sleep(pauseMs, undefined);
      }
    }
  }

  #load(signal: AbortSignal | undefined): Promise<string | undefined> {
    return this.#ask(signal, (own) => this.#journal.load(this.name, { signal: own }));
  }

  async #ask<T>(
    signal: AbortSignal | undefined,
    ask: (signal: AbortSignal) => Promise<T>,
  ): Promise<T> {
    try {
      return await withTimeLimit(signal, this.#timeoutMs, (own) => abortable(ask(own), own));
    } catch (error) {
      signal?.throwIfAborted();
      const { code, retryAfterMs } = error instanceof NodeGroupsError ? error : {};
      throw new NodeGroupsError(
        // Any other code would be taken to be about the cloud.
        code === "permission-denied" || code === "invalid-config" ? code : "unavailable",
        `The journal failed, so nothing was sent: ${messageOf(error)}`,
        { retryAfterMs },
      );
    }
  }
}

function contentsOf(gate: Gate, notes: Notes): string {
  return encodeRecord({ ...gate, counter: 0 }, notes);
}
