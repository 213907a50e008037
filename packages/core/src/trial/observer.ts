import { sleep } from "../calls/abort.js";
import { cloudFailure, hasCode } from "../calls/failures.js";
import type { CloudClient } from "../client/cloud-client.js";
import type { DriverGroup, Member, Operation, Outcome } from "../contract/driver.js";
import { NodeGroupsError } from "../contract/errors.js";
import { finder } from "../gate/state.js";
import { plural } from "../parse/text.js";
import { isMoving } from "../reconcile/view.js";
import { type Change, Lag } from "./lag.js";
import { LARGEST_SIZE, MOST_VMS, type Observation, readAfresh, type Target } from "./target.js";

const SHORTEST_PAUSE_MS = 20;
const LONGEST_PAUSE_MS = 10_000;
const MOST_FAILURES = 3;

/** A write that the cloud accepted. */
export interface AcceptedWrite {
  readonly type: "resize" | "create" | "delete";
  readonly operation: Operation;
  readonly change: Change;
  /** The VM that it creates or deletes. */
  readonly vm?: Member | undefined;
  /** It asks again for what another write is doing. */
  readonly repeats?: boolean | undefined;
  outcome: Outcome;
  failedPolls: number;
  /** The cloud took a write for something else while this one ran. */
  overlapped?: boolean;
}

export interface WaitOptions {
  /** For each wait. Undefined is for ever. */
  readonly timeoutMs?: number | undefined;
  readonly onProgress?: ((waitingFor: string) => void) | undefined;
}

/** Follows the group, and the writes that were made to it. */
export class Observer {
  readonly client: CloudClient;
  readonly lag = new Lag();
  readonly writes: AcceptedWrite[] = [];
  observation: Observation;
  signal: AbortSignal;
  /** Someone else is using the group, so nothing more may be written to it. */
  usedByOthers = false;
  /** Two sizes that reads have shown under one ETag. */
  sizesUnderOneEtag: readonly [number, number] | undefined;
  readonly #sizeByEtag = new Map<string, number>();
  readonly #waitOptions: WaitOptions;
  #readAt = 0;
  #readTookMs = 0;
  #endedAt = 0;
  #failedReads = 0;

  constructor({ client, first }: Target, waitOptions: WaitOptions, signal: AbortSignal) {
    this.client = client;
    this.observation = first;
    this.signal = signal;
    this.#waitOptions = waitOptions;
    this.#noteEtag();
  }

  get group(): DriverGroup {
    return this.observation.group;
  }

  get sized(): boolean {
    return this.group.growth === "size";
  }

  running(type?: AcceptedWrite["type"]): AcceptedWrite[] {
    return this.writes.filter(
      (write) => write.outcome.status === "running" && (!type || write.type === type),
    );
  }

  lists(vm: Member): boolean {
    return finder(this.observation.members)(vm) !== undefined;
  }

  /** Whether reads have shown every size that was set and every VM that was created. */
  get showsGrowth(): boolean {
    return this.writes.every(({ type, change }) => type === "delete" || change.shown);
  }

  /** Whether the last read began after the last operation ended, by twice the lag seen so far. */
  get caughtUp(): boolean {
    return this.showsGrowth && this.#readAt >= this.#endedAt + 2 * this.lag.mostMs;
  }

  /** Whether nothing is left to happen, nor to show. */
  get idle(): boolean {
    const { launching, members } = this.observation;
    const moving = members.some(isMoving);
    return this.running().length === 0 && !launching && !moving && this.caughtUp;
  }

  /** Refreshes until `done`. The pause grows with the wait, which keeps within a cloud's rate limits. */
  async until(what: string, done: () => boolean | Promise<boolean>): Promise<void> {
    const { timeoutMs = Number.POSITIVE_INFINITY, onProgress } = this.#waitOptions;
    const startedAt = performance.now();
    for (;;) {
      this.signal.throwIfAborted();
      if (await done()) return;
      onProgress?.(what);
      const waited = performance.now() - startedAt;
      if (waited >= timeoutMs) {
        throw new NodeGroupsError(
          "unavailable",
          `Gave up waiting for ${what} after ${timeoutMs / 1000} s (--wait-timeout).`,
        );
      }
      const pause = Math.min(Math.max(waited / 4, this.#readTookMs), LONGEST_PAUSE_MS);
      await sleep(Math.max(Math.min(pause, timeoutMs - waited), SHORTEST_PAUSE_MS), this.signal);
      await this.refresh();
    }
  }

  /** Asks about each running operation, and then reads. A passing failure leaves the last observation. */
  async refresh(): Promise<void> {
    for (const write of this.running()) await this.poll(write);
    const startedAt = performance.now();
    try {
      this.observation = await readAfresh(this.client, this.group, this.signal);
    } catch (error) {
      if (hasCode(error, "throttled")) return;
      if (hasCode(error, "unavailable") && ++this.#failedReads < MOST_FAILURES) return;
      throw error;
    }
    this.#failedReads = 0;
    this.#readAt = startedAt;
    this.#readTookMs = performance.now() - startedAt;
    this.lag.observe(this.observation, startedAt);
    this.#noteEtag();
    this.#checkOurs();
    for (const write of this.running()) if (!isPolled(write)) this.#inferOutcome(write);
  }

  async poll(write: AcceptedWrite): Promise<void> {
    if (!isPolled(write)) return;
    const outcome = await this.client
      .read("write", this.signal, async (call) => write.operation.poll?.(call))
      .catch((error: unknown) => {
        if (cloudFailure(error).code !== "throttled") write.failedPolls++;
      });
    if (!outcome) return;
    write.failedPolls = 0;
    if (outcome.status === "running" || outcome.status === "superseded") {
      write.overlapped ||= this.#after(write).some(({ repeats }) => !repeats);
    }
    if (outcome.status !== "running") this.#end(write, outcome);
  }

  /** With no operation to ask, a write has ended once a read shows it and nothing more to come. */
  #inferOutcome(write: AcceptedWrite): void {
    const { launching, members } = this.observation;
    const starting = members.filter((vm) => vm.state === "creating" && isMoving(vm));
    if (starting.length > 1 && this.#after(write).length > 0) write.overlapped = true;
    const going = write.type === "delete" && write.vm && this.lists(write.vm);
    if (write.change.shown && !launching && !going) this.#end(write, { status: "succeeded" });
  }

  #after(write: AcceptedWrite): AcceptedWrite[] {
    return this.writes.slice(this.writes.indexOf(write) + 1);
  }

  #end(write: AcceptedWrite, outcome: Outcome): void {
    write.outcome = outcome;
    this.#endedAt = performance.now();
    if (write.type === "delete" && outcome.status !== "succeeded") this.lag.forget(write.change);
  }

  #noteEtag(): void {
    const { group, members } = this.observation;
    const { etag, size } = group;
    // A cloud may report a size of 0 by mistake, so the gate too ignores one while there are VMs.
    if (etag === undefined || (size === 0 && members.length > 0)) return;
    const earlier = this.#sizeByEtag.get(etag) ?? size;
    if (earlier !== size) this.sizesUnderOneEtag ??= [earlier, size];
    this.#sizeByEtag.set(etag, size);
  }

  #checkOurs(): void {
    const { group, members } = this.observation;
    const grown = (this.sized && group.size > LARGEST_SIZE) || members.length > MOST_VMS;
    if (!grown && group.trialTag === "true") return;
    this.usedByOthers = true;
    const sign = grown
      ? `has a size of ${group.size} and ${plural(members.length, "VM")}, more than the trial asked for`
      : "has lost its trial tag";
    throw new NodeGroupsError(
      "conflict",
      `${group.id} ${sign}. Someone else may be using it, so nothing more is written.`,
    );
  }
}

function isPolled({ operation, failedPolls }: AcceptedWrite): boolean {
  return operation.poll !== undefined && failedPolls < MOST_FAILURES;
}
