import { readError } from "../calls/failures.js";
import { endsWithin } from "../calls/time.js";
import type { CloudClient } from "../client/cloud-client.js";
import type { Call, DriverGroup, Match } from "../contract/driver.js";
import { NodeGroupsError } from "../contract/errors.js";
import { withOrigin } from "../contract/origins.js";
import type { DeleteOptions, Group, Instance } from "../contract/provider.js";
import { hasRecentWrites } from "../gate/terms.js";
import { printable } from "../parse/text.js";
import { blockingGap } from "../reconcile/bounds.js";
import { mayBeAnothersWrite } from "../reconcile/changes.js";
import { retryPendingDeletions } from "../reconcile/observe-deletes.js";
import { planLowering } from "../reconcile/plan-size.js";
import { addRequest, newDecrease } from "../reconcile/requests.js";
import type { Request, State } from "../reconcile/state.js";
import { inMotion, openRequests } from "../reconcile/view.js";
import { groupHandle } from "./handle.js";
import { Loop } from "./loop.js";
import { registerOurs } from "./own.js";
import { Parking } from "./parking.js";
import { parkingRefusal } from "./parking-policy.js";
import { newRequestId } from "./queue.js";
import { Reader } from "./reader.js";
import type { Problem } from "./reporter.js";
import { TrackedGroup } from "./tracked-group.js";

/** A Node whose VM is gone keeps missing, and must not cost a reread on every refresh. */
const MISS_AGAIN_MS = 60_000;
/** A deferred write that is slow to send must not hold up a refresh. */
const REFRESH_WAIT_MS = 2000;

/** What a refresh has just listed. */
export interface Listing {
  readonly group: DriverGroup;
  readonly match: Match;
  /** A digest of `group`. */
  readonly version: string;
  readonly call: Call;
  readonly listedAt: number;
  /** Whether the loop has been idle since before the listing began. */
  readonly untouched: () => boolean;
  /** The members must be read, even if nothing suggests a change. */
  readonly isDue: boolean;
  /** Whatever earlier requests left to send waits for the next refresh. */
  readonly passive: boolean;
}

/** Ties a group's state, loop and handle together, and feeds them from refreshes. */
export class LiveGroup {
  readonly tracked: TrackedGroup;
  readonly handle: Group;
  readonly #reader: Reader;
  readonly #loop: Loop;
  readonly #parking: Parking;
  readonly #publish: () => void;
  readonly #misses = new Set<string>();
  #missesSince = 0;
  /** The digest of the listing that the members were last read under. */
  #version = "";
  #isStandby = false;

  /** `index` is given the group's instances whenever they may have changed. */
  constructor(
    client: CloudClient,
    definition: DriverGroup,
    match: Match,
    index: (group: Group, byKey: ReadonlyMap<string, Instance>) => void,
  ) {
    this.#publish = () => {
      const { retiredAt, byKey } = this.tracked;
      index(this.handle, retiredAt === undefined ? byKey : new Map());
    };
    this.tracked = new TrackedGroup(client, definition, match, this.#publish);
    this.#reader = new Reader(this.tracked);
    this.#parking = new Parking(this.tracked);
    this.#loop = new Loop(this.tracked, this.#reader, this.#parking);
    this.handle = groupHandle(this.tracked, (request, options) => this.#ask(request, options), {
      backlog: () => this.#loop.queue.backlog(),
      history: () => this.tracked.reporter.history(),
      knownHeadroom: () => client.supply.known(this.tracked),
      standBy: (on) => this.#standBy(on),
      beforeSend: (check) => {
        this.#loop.steps.beforeSend = check;
      },
    });
    registerOurs(this.handle, this.tracked);
  }

  get state(): State {
    return this.tracked.state;
  }

  get client(): CloudClient {
    return this.tracked.client;
  }

  get readAt(): number {
    return this.tracked.readAt;
  }

  /** Whether callers may see it. */
  get exposed(): boolean {
    return this.tracked.readAt > 0 && this.tracked.retiredAt === undefined;
  }

  needsRead(version: string): boolean {
    return this.#hasChanged(version) || inMotion(this.state) || this.#sharesMarks;
  }

  /** Whether what it knows of our writes is still needed, should a listing bring it back. */
  get hasWrites(): boolean {
    const { sent, deletes } = this.state.gate;
    const { now, settleMs } = this.client.clock();
    return [...sent, ...deletes].some(({ at }) => now - at < 2 * settleMs);
  }

  /** Returns a test of whether the loop has left the group alone since now. */
  watch(): () => boolean {
    return this.#loop.turns.watch();
  }

  /** A lookup did not find this VM, so the next refresh rereads the members. */
  missed(key: string): void {
    if (Date.now() - this.#missesSince > MISS_AGAIN_MS) {
      this.#misses.clear();
      this.#missesSince = Date.now();
    }
    if (!this.#misses.has(key)) this.tracked.dirty = true;
    this.#misses.add(key);
  }

  retire(): void {
    this.tracked.retiredAt ??= Date.now();
    this.#publish();
  }

  /** Each late failure once, and a setting for as long as it stands in the way. */
  takeProblems(): readonly Problem[] {
    const { id, match, cloud, definition } = this.state;
    const problems = this.tracked.reporter.takeProblems();
    if (!this.exposed) return problems;
    const standing = (code: Problem["code"], message: string): void => {
      problems.push(
        withOrigin({ scope: id, code, message: printable(message) }, { cloud, kind: "setting" }),
      );
    };
    const advice = this.tracked.targetSize < match.max && blockingGap(this.state);
    if (advice)
      standing("out-of-bounds", `${id} cannot grow to its maximum of ${match.max}. ${advice}`);
    const refusal = parkingRefusal(this.client, definition);
    if (refusal) standing("unsupported", refusal);
    return problems;
  }

  /** Rereads the members, and has the loop send what is due. Returns why it could not read. */
  async refresh(listing: Listing, signal: AbortSignal): Promise<NodeGroupsError | undefined> {
    try {
      await this.#reread(listing, signal);
    } catch (thrown) {
      this.tracked.dirty = true;
      signal.throwIfAborted();
      this.tracked.stale = true;
      return readError(thrown, this.client.cloud);
    }
    if (this.#isStandby) this.#loop.queue.dropDeferred();
    else if (!listing.passive) await this.#feedLoop(signal);
    return undefined;
  }

  /** Another writer may park or start VMs, which no listing shows. */
  get #sharesMarks(): boolean {
    return this.state.parking !== undefined || this.state.gate.marks.length > 0;
  }

  /** Whether it looks after parked VMs. To park them is a standing request to do so. */
  get #mayTidy(): boolean {
    const mayWrite =
      !this.#isStandby && !this.tracked.readOnlyReason && !this.client.settings.dryRun;
    return mayWrite && (this.state.parking !== undefined || this.#loop.queue.hasBeenAsked);
  }

  #hasChanged(version: string): boolean {
    const { dirty, stale } = this.tracked;
    return dirty || stale || this.#version !== version || !this.exposed;
  }

  async #reread(listing: Listing, signal: AbortSignal): Promise<void> {
    const [group, reader] = [this.tracked, this.#reader];
    // A write loads the journal for itself. Loading it at the first read as well starts the wait
    // for an earlier process's writes sooner.
    if (group.readAt === 0 || this.#sharesMarks) await this.#loadJournal(signal);
    const isTidyDue = this.#mayTidy && this.#parking.isDue;
    const mustRead = listing.isDue || this.#hasChanged(listing.version) || isTidyDue;
    if (!mustRead && !inMotion(group.state)) return;
    group.dirty = false;
    const ended = await reader.poll(listing.call);
    if (reader.isResting && !mustRead && !ended) return;

    // A listing may be older than a write, or lag more than the group's own read did.
    const { gate } = group.state;
    const doubtful = listing.group.size !== gate.read.size && hasRecentWrites(gate);
    const fresh = ended || doubtful || !listing.untouched();
    const untouched = this.watch();
    const observation = await (fresh
      ? reader.read(listing.group, this.client.call("read", signal))
      : reader.read(listing.group, listing.call, listing.listedAt));
    group.retiredAt = undefined;
    if (group.readAt > 0 && mayBeAnothersWrite(group.state, observation.reading))
      await this.#loadJournal(signal);
    if (untouched()) {
      this.#version = listing.version;
      group.observe(observation, listing.match);
    } else if (ended) {
      // The reading may show half of a write, but a failure must not wait for the next refresh.
      await this.#loop.turns.take(async () => group.observe(await reader.readFresh(signal)));
    } else group.dirty = true;
  }

  /** While a pass is under way, it has just loaded the journal, and may be about to save it. */
  async #loadJournal(signal: AbortSignal): Promise<void> {
    if (!this.#loop.turns.isFree) return;
    await this.#loop.turns
      .take(() => this.tracked.loadJournal(signal), { watched: false })
      .catch(() => {});
  }

  /** The loop writes only for a request, so a program that asks for nothing writes nothing. */
  async #feedLoop(signal: AbortSignal): Promise<void> {
    const [group, loop] = [this.tracked, this.#loop];
    if (this.#mayTidy && group.state.gate.marks.length > 0 && loop.turns.isFree) {
      await loop.turns.take(() => this.#parking.tidy(signal));
    }
    const isIdle = openRequests(group.state).length === 0;
    if (loop.queue.hasBeenAsked && !group.readOnlyReason) {
      const clock = this.client.clock();
      let state = retryPendingDeletions(group.state, clock);
      if (isIdle && planLowering(state)) {
        const lowering = newDecrease(state, newRequestId(), 0, clock);
        state = addRequest(state, { ...lowering, deferred: true });
      }
      group.update(state);
    }
    if (loop.isDue) {
      const passed = loop.wake();
      const isAwaited = openRequests(group.state).every(({ deferred }) => !deferred);
      if (!isAwaited) await (isIdle ? passed : endsWithin(passed, REFRESH_WAIT_MS));
    } else if (group.journalIsBehind && loop.turns.isFree)
      await loop.turns.take(() => group.updateJournal());
  }

  #ask(request: Request, options: DeleteOptions): Promise<void> {
    if (this.#isStandby && options.defer) {
      throw new NodeGroupsError("unavailable", "This server is a standby.");
    }
    return this.#loop.queue.add(request, options);
  }

  async #standBy(on: boolean): Promise<void> {
    this.tracked.dirty = true;
    this.#isStandby = on;
    if (on) return this.#loop.queue.dropDeferred();
    await this.client.run(undefined, (signal) =>
      this.#loop.turns.take(() => this.tracked.loadJournal(signal)),
    );
  }
}
