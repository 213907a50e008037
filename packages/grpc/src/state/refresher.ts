import { setMaxListeners } from "node:events";
import {
  type DiscoveryReport,
  type NodeGroup,
  type NodeGroupProvider,
  NodeGroupsError,
} from "@nodegroups/core";
import { abortable, endsWithin, plural, withTimeLimit } from "@nodegroups/core/internal";
import { Ceilings } from "../headroom/ceilings.js";
import type { Settings } from "../options.js";
import { balancingAdvisor } from "../upstream.js";
import { pauseMs } from "./pace.js";
import { Problems } from "./problems.js";
import type { Roster, ServedGroup } from "./roster.js";

const LONGEST_REFRESH_MS = 10 * 60_000;

/** How long the first loop is held back for quota, without which it may grow the wrong group. */
const QUOTA_WAIT_MS = 3000;
/** How long it is held back for templates. */
const TEMPLATE_WAIT_MS = 2000;
/**
 * The same after a restart while a group grows from zero. With neither a template nor a Node to go
 * by, the autoscaler overlooks the nodes on their way, and grows another group for the same pods.
 */
const WAKING_TEMPLATE_WAIT_MS = 30_000;

interface Watcher {
  readonly on: boolean;
  /** Called when the roster has been updated. */
  cover(): void;
}

/** Refreshes the provider in the background, one refresh at a time. */
export class Refresher {
  ready = false;
  whyNotReady = "The node groups have not been listed yet.";
  readonly problems: Problems;
  readonly #standby: Watcher;
  readonly #adviseOnBalancing: (groups: readonly ServedGroup[]) => void;
  readonly ceilings: Ceilings;
  readonly #provider: NodeGroupProvider;
  readonly #roster: Roster;
  readonly #settings: Settings;
  readonly #stopped = new AbortController();
  /** Set between refreshes. */
  #next: { readonly timer: NodeJS.Timeout; readonly at: number } | undefined;
  #stirredAt = performance.now();
  #unreadWrite = false;
  #moving = false;
  /** The last refresh threw, so the provider's memory says nothing new. */
  #failing = false;
  #retryAt = 0;
  #running: Promise<void> | undefined;

  constructor(provider: NodeGroupProvider, roster: Roster, standby: Watcher, settings: Settings) {
    this.problems = new Problems(settings.logger);
    this.#standby = standby;
    this.#adviseOnBalancing = balancingAdvisor(settings.logger);
    this.#provider = provider;
    this.#roster = roster;
    this.#settings = settings;
    this.ceilings = new Ceilings(settings, this.#stopped.signal);
    // Every group's template may be waiting on it.
    setMaxListeners(0, this.#stopped.signal);
  }

  /** Resolves when a refresh that began no sooner than now has ended, however it went. */
  async now(): Promise<void> {
    if (this.#running) await this.#running;
    if (!this.#stopped.signal.aborted) await this.#start();
  }

  /** As `now`, but throws if the provider's memory is no newer for it. */
  async renew(): Promise<void> {
    await this.now();
    if (this.#failing) throw new NodeGroupsError("unavailable", "The refresh failed.");
  }

  /** Brings the next refresh forward, after a write. */
  hurry(): void {
    this.#stirredAt = performance.now();
    this.#unreadWrite = true;
    if (this.#next) this.#schedule();
  }

  /** Takes in what the provider's other users have done since our last refresh. Waits for nothing. */
  catchUp(): void {
    if (!this.ready || this.#failing || this.#stopped.signal.aborted) return;
    try {
      this.#absorb();
      if (this.#next) this.#schedule();
    } catch {
      // The last good groups are served, and the next refresh reports the fault.
    }
  }

  stop(): void {
    this.#stopped.abort();
    clearTimeout(this.#next?.timer);
  }

  #start(): Promise<void> {
    this.#running ??= this.#run().finally(() => {
      this.#running = undefined;
      this.#schedule();
    });
    return this.#running;
  }

  async #run(): Promise<void> {
    clearTimeout(this.#next?.timer);
    this.#next = undefined;
    this.#unreadWrite = false;
    try {
      await this.#take(await this.#refresh());
      this.#failing = false;
    } catch (error) {
      if (this.#stopped.signal.aborted) return;
      this.#failing = true;
      this.#moving = false;
      this.#roster.markStale();
      this.problems.failed(error);
      if (!this.ready || this.#roster.listed().length === 0) this.#knowsNothing();
    }
  }

  #refresh(): Promise<DiscoveryReport> {
    return withTimeLimit(
      this.#stopped.signal,
      LONGEST_REFRESH_MS,
      (signal) => abortable(this.#provider.refresh({ signal, quiet: true }), signal),
      () => new NodeGroupsError("unavailable", "The refresh did not end, and was cancelled."),
    );
  }

  async #take(report: DiscoveryReport): Promise<void> {
    const { complete, problems } = report;
    const { signal } = this.#stopped;
    if (signal.aborted) return;
    const late = this.problems.take(report);
    const retryAfterMs = problems.reduce((most, p) => Math.max(most, p.retryAfterMs ?? 0), 0);
    this.#retryAt = performance.now() + retryAfterMs;
    const offered = this.#absorb();
    for (const { scope, code, message } of late) this.#roster.noteFailure(scope, code, message);
    if (!complete && this.#roster.listed().length === 0) return this.#knowsNothing();
    if (this.ready) return this.#adviseOnBalancing(offered);

    this.whyNotReady = "The templates of the node groups are being read.";
    const quota = endsWithin(this.ceilings.settled(), QUOTA_WAIT_MS);
    await Promise.all(
      offered.map((served) =>
        endsWithin(
          served.template.settled(),
          isWaking(served.group) ? WAKING_TEMPLATE_WAIT_MS : TEMPLATE_WAIT_MS,
        ),
      ),
    );
    await quota;
    if (signal.aborted) return;
    this.ready = true;
    const level = offered.length > 0 ? "info" : "warn";
    const message = `Ready, with ${plural(offered.length, "group")}.`;
    this.#settings.logger[level]({ groups: offered.length }, message);
    this.#adviseOnBalancing(offered);
  }

  /** Updates the roster, starts reading the templates that are due, and returns what is offered. */
  #absorb(): ServedGroup[] {
    const { refreshIntervalMs, logger } = this.#settings;
    this.#roster.update();
    this.#standby.cover();
    const offered = this.#roster.offered();
    const moving = offered.some(({ group }) => !group.stale && inMotion(group));
    if (moving && !this.#moving) this.#stirredAt = performance.now();
    this.#moving = moving;
    for (const { group, template } of offered) {
      template.update(group, refreshIntervalMs, this.#stopped.signal, logger);
    }
    this.ceilings.update(offered.map(({ group }) => group));
    return offered;
  }

  /** "No groups" would be a lie, which the autoscaler could not tell from the truth. */
  #knowsNothing(): void {
    const [problem] = this.problems.scopes.flatMap(({ problems }) => problems);
    this.ready = false;
    this.whyNotReady = `No node groups could be listed. ${problem?.message ?? ""}`.trim();
  }

  /** Never puts off a refresh that is already due sooner. */
  #schedule(): void {
    if (this.#stopped.signal.aborted) return;
    const now = performance.now();
    const pause = pauseMs({
      intervalMs: this.#settings.refreshIntervalMs,
      quietMs: now - this.#stirredAt,
      moving: this.#moving,
      waiting: this.#unreadWrite || !this.ready,
      standby: this.#standby.on && this.ready,
      retryAfterMs: this.#retryAt - now,
    });
    if (this.#next && this.#next.at <= now + pause) return;
    clearTimeout(this.#next?.timer);
    this.#next = { timer: setTimeout(() => this.#start(), pause).unref(), at: now + pause };
  }
}

function inMotion(group: NodeGroup): boolean {
  const instances = group.instances();
  const changing = instances.some(({ state }) => state === "creating" || state === "deleting");
  const isParking = group.control?.backlog().parking === true;
  return changing || isParking || group.targetSize() > instances.length;
}

/** It is growing from zero. */
function isWaking(group: NodeGroup): boolean {
  const running = group.instances().some(({ state }) => state === "running");
  return group.targetSize() > 0 && !running && inMotion(group);
}
