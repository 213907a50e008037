import { type NodeGroup, NodeGroupsError } from "@nodegroups/core";
import { messageOf } from "@nodegroups/core/internal";
import type { Settings } from "../options.js";

const LONGEST_TICK_MS = 1000;

interface Parts {
  /** Every group that may still have a write under way. */
  groups(): readonly NodeGroup[];
  cancelWrites(reason: NodeGroupsError): void;
  /** Resolves after a refresh that began no sooner than the call. */
  refresh(): Promise<void>;
  onTakeOver(): void;
}

/**
 * An autoscaler calls only while it leads. So silence means that another replica may be writing,
 * and that what this one still meant to send is no longer wanted.
 */
export class Standby {
  on = false;
  /** How often it has begun. */
  count = 0;
  readonly #parts: Parts;
  readonly #settings: Settings;
  #ticker: NodeJS.Timeout | undefined;
  /** The groups that have been told to stand by, by id. */
  readonly #told = new Map<string, NodeGroup>();
  #heard = clocks();
  #openCalls = 0;
  #waking: Promise<void> | undefined;
  /** The standby, by its count, whose failure to take over has been logged. */
  #warned = 0;
  #closed = false;

  constructor(parts: Parts, settings: Settings) {
    this.#parts = parts;
    this.#settings = settings;
  }

  start(): void {
    const tickMs = Math.min(this.#settings.standbyAfterMs / 4, LONGEST_TICK_MS);
    if (tickMs > 0) this.#ticker = setInterval(() => this.#check(), tickMs).unref();
  }

  /** The monotonic clock stops while a machine is suspended, and the wall clock can be set back. */
  get silentMs(): number {
    const { monotonic, wall } = clocks();
    return Math.max(monotonic - this.#heard.monotonic, wall - this.#heard.wall);
  }

  /** A call has come. One that waited in a socket while we were paused does not undo the silence. */
  heard(): void {
    this.#check();
    this.#heard = clocks();
  }

  /** An autoscaler that waits for an answer is not silent. */
  async during<T>(answer: Promise<T>): Promise<T> {
    this.#openCalls++;
    try {
      return await answer;
    } finally {
      this.#openCalls--;
      this.heard();
    }
  }

  /** Takes in the groups that have been found since. */
  cover(): void {
    for (const group of this.#closed ? [] : this.#parts.groups()) {
      // After a pause, a write may get its turn before the ticker does.
      group.control?.beforeSend(() => this.#check());
      if (!this.on || this.#waking || this.#told.get(group.id) === group) continue;
      this.#told.set(group.id, group);
      group.control?.standBy(true).catch(() => {});
    }
  }

  /** Reloads the journal and refreshes. If that fails, it is a standby still. */
  wake(): Promise<void> {
    this.#waking ??= this.#wake().finally(() => {
      this.#waking = undefined;
      this.cover();
    });
    return this.#waking;
  }

  /** Hands the groups back to the provider's other users. */
  close(): void {
    this.#closed = true;
    clearInterval(this.#ticker);
    this.#release().catch(() => {});
  }

  async #wake(): Promise<void> {
    try {
      await this.#release();
      await this.#parts.refresh();
    } catch (error) {
      const message = `This standby could not take over. ${messageOf(error)}`;
      if (this.#warned < this.count) this.#settings.logger.warn({ standby: true }, message);
      this.#warned = this.count;
      throw new NodeGroupsError("not-ready", message);
    }
    // Whoever called may have fallen silent again by now.
    if (this.#isSilent()) return;
    this.on = false;
    this.#parts.onTakeOver();
    const message = "No longer a standby: the journal and the groups have been read again.";
    this.#settings.logger.info({ standby: false }, message);
  }

  async #release(): Promise<void> {
    const groups = [...this.#told.values()];
    this.#told.clear();
    await Promise.all(groups.map((group) => group.control?.standBy(false)));
  }

  #isSilent(): boolean {
    const { standbyAfterMs } = this.#settings;
    return standbyAfterMs > 0 && !this.#closed && this.silentMs >= standbyAfterMs;
  }

  #check(): void {
    if (!this.#isSilent()) {
      if (this.#openCalls > 0) this.#heard = clocks();
      return;
    }
    if (this.on) return;
    this.on = true;
    this.count++;
    this.#settings.logger.info(
      { standby: true },
      `No call has come for ${Math.round(this.silentMs / 1000)} s, so this server is a standby. It has dropped any write that it had not sent, and refreshes slowly.`,
    );
    this.#parts.cancelWrites(new NodeGroupsError("unavailable", "This server is a standby."));
    this.cover();
  }
}

function clocks(): { readonly monotonic: number; readonly wall: number } {
  return { monotonic: performance.now(), wall: Date.now() };
}
