import { createHash } from "node:crypto";
import { abortable } from "../calls/abort.js";
import { messageOf } from "../calls/failures.js";
import { withTimeLimit } from "../calls/time.js";
import { NodeGroupsError } from "../contract/errors.js";
import type { Journal } from "../contract/options.js";
import { type Gate, type GateRecord, NEW_GATE } from "../gate/state.js";
import { decodeRecord, encodeRecord } from "./record.js";

/** One group's record in a journal, and what we last saw of it. */
export class Keeper {
  readonly #journal: Journal;
  readonly #group: string;
  readonly #timeoutMs: number;
  readonly name: string;
  #seen: string | undefined;
  /** The entries that we last saved. Undefined until we have saved any. */
  #saved: string | undefined;

  constructor(journal: Journal, group: string, timeoutMs: number) {
    this.#journal = journal;
    this.#group = group;
    this.#timeoutMs = timeoutMs;
    const digest = createHash("sha256").update(group).digest("hex").slice(0, 16);
    // Fit for a file and for a ConfigMap's key, and still telling to a person.
    const hint = group.slice(group.lastIndexOf("/") + 1).replace(/[^a-z0-9]+/gi, "-");
    this.name = `${hint.slice(-24).replace(/^-/, "").toLowerCase()}-${digest}`;
  }

  /** The record, if it has changed since we last loaded or saved it. */
  async news(signal: AbortSignal | undefined): Promise<GateRecord | "damaged" | undefined> {
    const text = await this.#ask(signal, (own) => this.#journal.load(this.name, { signal: own }));
    const changed = text !== this.#seen;
    this.#seen = text;
    return changed && text !== undefined ? (decodeRecord(text) ?? "damaged") : undefined;
  }

  /** False if another writer has saved since. It takes no signal, since its outcome must be known. */
  async save(gate: Gate): Promise<boolean> {
    const text = encodeRecord(this.#group, gate);
    const saved = await this.#ask(undefined, (signal) =>
      this.#journal.save(this.name, text, this.#seen, { signal }),
    );
    if (!saved) return false;
    this.#seen = text;
    this.#saved = entriesOf(gate);
    return true;
  }

  /** Whether we are a writer of this record, and know something that it does not say. */
  isBehind(gate: Gate): boolean {
    return this.#saved !== undefined && this.#saved !== entriesOf(gate);
  }

  async #ask<T>(
    signal: AbortSignal | undefined,
    ask: (signal: AbortSignal) => Promise<T>,
  ): Promise<T> {
    try {
      return await withTimeLimit(signal, this.#timeoutMs, (own) => abortable(ask(own), own));
    } catch (error) {
      signal?.throwIfAborted();
      const code = error instanceof NodeGroupsError ? error.code : "unavailable";
      throw new NodeGroupsError(
        // Neither says anything about the cloud, and a caller would take them so.
        code === "permission-denied" || code === "invalid-config" ? code : "unavailable",
        `The journal failed, so nothing was sent: ${messageOf(error)}`,
      );
    }
  }
}

function entriesOf({ sent, deletes }: Gate): string {
  return encodeRecord("", { ...NEW_GATE, sent, deletes });
}
