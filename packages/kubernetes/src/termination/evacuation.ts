import { backOffMs, plural } from "@nodegroups/core/internal";
import type { Client } from "../api/client.js";
import { drainCordoned } from "../drain/drain.js";
import { isSpared } from "../drain/filters.js";
import type { DrainProgress, DrainResult } from "../drain/types.js";
import { VolumeWait } from "../drain/volumes.js";
import type { Notifier } from "./notifier.js";
import type { Entry } from "./schedule.js";
import type { TerminationOptions } from "./types.js";

/** How long a drain that is already late waits before it says what holds it up. */
const LEAST_PATIENCE_MS = 10_000;
const MOST_PATIENCE_MS = 3_600_000;
/** The events after which the VM does not come back. Any other may also be cancelled. */
const FINAL_EVENT = /^(preempt|terminate)$/i;

interface Run {
  /** The events that it is for, and their deadline. */
  readonly key: string;
  readonly stop: AbortController;
}

/** Keeps one drain going in the background for as long as an event needs it. */
export class Evacuation {
  readonly #finished = new Map<string, DrainResult>();
  readonly #toldBlocked = new Set<string>();
  #run: Run | undefined;
  #ended: Promise<void> = Promise.resolve();
  #retry = { key: "", failures: 0, at: 0 };

  constructor(
    private readonly client: Client,
    private readonly node: string,
    private readonly notifier: Notifier,
    private readonly options: TerminationOptions,
  ) {}

  isDrainedFor(id: string): boolean {
    return this.#finished.get(id)?.outcome === "drained";
  }

  /** Drained, with no pod spared for want of `force` or `deleteEmptyDirData`. */
  isEmptiedFor(id: string): boolean {
    return this.isDrainedFor(id) && !this.#finished.get(id)?.pods.some(isSpared);
  }

  /** Starts, stops or hurries the drain to suit these events, most urgent first. Returns at once. */
  follow(entries: readonly Entry[]): void {
    for (const ids of [this.#finished, this.#toldBlocked]) {
      for (const id of ids.keys())
        if (!entries.some(({ event }) => event.id === id)) ids.delete(id);
    }
    const pending = entries.filter(({ event }) => !this.#finished.has(event.id));
    const key = JSON.stringify([pending[0]?.deadline, pending.map(({ event }) => event.id)]);
    if (this.#run?.key === key) return;
    // A new drain cuts the grace of the pods that the old one evicted.
    this.#run?.stop.abort();
    this.#run = undefined;
    const [first] = pending;
    if (!first || (this.#retry.key === key && Date.now() < this.#retry.at)) return;
    const run = { key, stop: new AbortController() };
    this.#run = run;
    this.#ended = this.#drain(run, first, pending);
  }

  async close(): Promise<void> {
    this.follow([]);
    await this.#ended;
  }

  async #drain(run: Run, first: Entry, entries: readonly Entry[]): Promise<void> {
    const { signal } = run.stop;
    const { force, deleteEmptyDirData, approve, dryRun } = this.options;
    const final = entries.some(({ event }) => FINAL_EVENT.test(event.type));
    const work = async (): Promise<void> => {
      const result = await drainCordoned(this.client, this.node, {
        // Unowned pods and emptyDir data outlast a reboot, and an eviction would end them for good.
        force: final || force,
        deleteEmptyDirData: final || deleteEmptyDirData,
        spareUnrecoverable: true,
        ignoreDaemonSets: true,
        continueOnError: true,
        deadline: new Date(first.deadline),
        timeoutMs: Math.min(
          Math.max(first.deadline - Date.now(), LEAST_PATIENCE_MS),
          MOST_PATIENCE_MS,
        ),
        dryRun,
        onProgress: (progress) => this.#log(progress),
        signal,
      });
      if (approve && !dryRun && result.outcome === "drained") {
        const warning = await new VolumeWait(this.client, signal).untilDetached(this.node);
        if (warning) this.notifier.log(warning);
      }
      if (!signal.aborted) this.#conclude(result, first, entries);
    };
    await this.notifier.attempt("drain", work, signal);
    if (signal.aborted) return;
    this.#run = undefined;
    const failures = this.#retry.key === run.key ? this.#retry.failures + 1 : 1;
    this.#retry = { key: run.key, failures, at: Date.now() + backOffMs(failures) };
  }

  #conclude(result: DrainResult, { event }: Entry, all: readonly Entry[]): void {
    const { outcome, reason, pods } = result;
    if (outcome === "blocked") {
      if (this.#toldBlocked.has(event.id)) return;
      this.#toldBlocked.add(event.id);
      const message = `The drain of ${this.node} for ${event.type} is blocked, and will be tried again. ${reason}`;
      this.notifier.tell({ type: "drain-blocked", event, message });
      return;
    }
    for (const each of all) this.#finished.set(each.event.id, result);
    if (outcome === "skipped") {
      const message = `${this.node} was not drained for ${event.type}. ${reason}`;
      this.notifier.tell({ type: "drain-skipped", event, message });
      return;
    }
    const left = plural(pods.filter((pod) => pod.result !== "skipped").length, "pod");
    const [example, ...more] = pods.filter(isSpared);
    const spared = example
      ? ` Left ${plural(more.length + 1, "pod")} running, such as ${example.namespace}/${example.name}: ${example.reason}.`
      : "";
    const message = `Drained ${this.node} of ${left} for ${event.type}.${spared}`;
    this.notifier.tell({ type: "drained", event, message });
  }

  #log(progress: DrainProgress): void {
    if (progress.type !== "waiting") return;
    this.notifier.log(
      `Waiting to evict ${progress.namespace}/${progress.name}: ${progress.reason}`,
    );
  }
}
