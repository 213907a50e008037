import { readError } from "../calls/failures.js";
import type { Call, DriverGroup, Match } from "../contract/driver.js";
import type { NodeGroupsError } from "../contract/errors.js";
import type { Group, Instance } from "../contract/provider.js";
import { hasRecentWrites } from "../gate/state.js";
import { inMotion } from "../ledger/ledger.js";
import { groupHandle } from "./handle.js";
import type { InstanceIndex } from "./instance-index.js";
import type { Link } from "./link.js";
import { GroupState } from "./state.js";
import { Writer } from "./writer.js";

/** A Node whose VM is gone keeps missing, and must not cost a reread on every refresh. */
const MISS_AGAIN_MS = 60_000;

/** Ties a group's state, writer and handle together, and keeps them up to date. */
export class LiveGroup {
  readonly state: GroupState;
  readonly handle: Group;
  readonly #writer: Writer;
  readonly #index: InstanceIndex;
  readonly #misses = new Set<string>();
  #missesSince = 0;

  constructor(link: Link, definition: DriverGroup, match: Match, index: InstanceIndex) {
    this.#index = index;
    this.state = new GroupState(link, definition, match, {
      instances: (byKey) => this.#reindex(byKey),
      cancelled: ({ members, attempts }) => this.#writer.repeat(members, attempts),
    });
    this.#writer = new Writer(this.state);
    this.handle = groupHandle(this.state, this.#writer);
  }

  get readAt(): number {
    return this.state.readAt;
  }

  /** Whether callers may see it. */
  get exposed(): boolean {
    return this.state.readAt > 0 && this.state.retiredAt === undefined;
  }

  needsRead(version: string): boolean {
    const { state } = this;
    const changed =
      state.dirty || this.#writer.waitlist.size > 0 || state.stale || state.version !== version;
    return changed || !this.exposed || inMotion(state);
  }

  /** Whether what it knows of our writes is still needed, should a listing bring it back. */
  get hasWrites(): boolean {
    const { gate, link } = this.state;
    const { now, settleMs } = link.clock();
    return [...gate.sent, ...gate.deletes].some(({ at }) => now - at < 2 * settleMs);
  }

  /** Returns a test of whether no write has touched the group since now. */
  watch(): () => boolean {
    return this.#writer.queue.watch();
  }

  missed(key: string): void {
    if (Date.now() - this.#missesSince > MISS_AGAIN_MS) {
      this.#misses.clear();
      this.#missesSince = Date.now();
    }
    if (!this.#misses.has(key)) this.state.dirty = true;
    this.#misses.add(key);
  }

  retire(): void {
    this.state.retiredAt ??= Date.now();
    this.#reindex(new Map());
  }

  /** Rereads the members, and sends what earlier writes left to do. Returns why it could not. */
  async refresh(
    listed: { readonly group: DriverGroup; readonly match: Match; readonly version: string },
    run: {
      readonly call: Call;
      readonly signal: AbortSignal;
      readonly listedAt: number;
      readonly untouched: () => boolean;
      readonly passive: boolean;
    },
  ): Promise<NodeGroupsError | undefined> {
    const { state } = this;
    const { call, signal } = run;
    try {
      // A write loads the journal for itself. This only starts the clocks of a restart early.
      if (state.readAt === 0) await state.recall(signal).catch(() => {});
      state.dirty = false;
      // An operation found cancelled is sent again.
      const ended = !run.passive && (await state.poll(call));
      // A listing may be older than a write, or lag more than the group's own read did.
      const { gate } = state;
      const doubtful = listed.group.size !== gate.read.size && hasRecentWrites(gate);
      const fresh = ended || doubtful || !run.untouched();
      const untouched = this.watch();
      const sighting = await (fresh
        ? state.read(listed.group, state.link.call("read", signal))
        : state.read(listed.group, call, run.listedAt));
      state.retiredAt = undefined;
      if (untouched()) {
        state.match = listed.match;
        state.version = listed.version;
        state.absorb(sighting);
      } else if (ended) {
        // The reading may show half of a write, but a failure must not wait for the next refresh.
        await this.#writer.queue.run(signal, async () =>
          state.absorb(await state.readFresh(signal)),
        );
      } else state.dirty = true;
    } catch (thrown) {
      state.dirty = true;
      signal.throwIfAborted();
      state.stale = true;
      return readError(thrown, state.link.cloud);
    }
    if (!run.passive) await this.#writer.followUp(signal);
    return undefined;
  }

  #reindex(byKey: ReadonlyMap<string, Instance>): void {
    this.#index.set(this.handle, this.state.retiredAt === undefined ? byKey : new Map());
  }
}
