import { setMaxListeners } from "node:events";
import {
  type DiscoveryReport,
  type NodeGroup,
  type NodeGroupProvider,
  NodeGroupsError,
} from "@nodegroups/core";
import { abortable, endsWithin, messageOf, plural, withTimeLimit } from "@nodegroups/core/internal";
import { fieldsOf } from "../failures.js";
import type { Settings } from "../options.js";
import { pauseMs } from "./pace.js";
import type { Roster, ServedGroup } from "./roster.js";

const LONGEST_REFRESH_MS = 10 * 60_000;

/** How long the first loop is held back for templates. */
const TEMPLATE_WAIT_MS = 2000;
/**
 * The same after a restart while a group grows from zero. With neither a template nor a Node to go
 * by, the autoscaler overlooks the nodes on their way, and grows another group for the same pods.
 */
const WAKING_TEMPLATE_WAIT_MS = 30_000;

/** Refreshes the provider in the background, one refresh at a time. */
export class Refresher {
  ready = false;
  whyNotReady = "The node groups have not been listed yet.";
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
  #problems = new Set<string>();

  constructor(provider: NodeGroupProvider, roster: Roster, settings: Settings) {
    this.#provider = provider;
    this.#roster = roster;
    this.#settings = settings;
    // Every group's template may be waiting on it.
    setMaxListeners(0, this.#stopped.signal);
  }

  /** Resolves when the first refresh has ended, however it went. */
  start(): Promise<void> {
    return this.#run();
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

  async #run(): Promise<void> {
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
      this.#report([{ scope: "refresh", ...fieldsOf(error), message: messageOf(error) }]);
    }
    this.#schedule();
  }

  #refresh(): Promise<DiscoveryReport> {
    return withTimeLimit(
      this.#stopped.signal,
      LONGEST_REFRESH_MS,
      (signal) => abortable(this.#provider.refresh({ signal }), signal),
      () => new NodeGroupsError("unavailable", "The refresh did not end, and was cancelled."),
    );
  }

  async #take({ complete, searched, groups, problems }: DiscoveryReport): Promise<void> {
    const { signal } = this.#stopped;
    if (signal.aborted) return;
    this.#report(problems);
    const retryAfterMs = problems.reduce((most, p) => Math.max(most, p.retryAfterMs ?? 0), 0);
    this.#retryAt = performance.now() + retryAfterMs;
    const offered = this.#absorb();
    const listed = complete || searched.length > 0 || groups.length > 0;
    if (this.ready || !listed) return;

    this.whyNotReady = "The templates of the node groups are being read.";
    await Promise.all(
      offered.map((served) =>
        endsWithin(
          served.template.settled(),
          isWaking(served.group) ? WAKING_TEMPLATE_WAIT_MS : TEMPLATE_WAIT_MS,
        ),
      ),
    );
    if (signal.aborted) return;
    this.ready = true;
    const level = offered.length > 0 ? "info" : "warn";
    const message = `Ready, with ${plural(offered.length, "group")}.`;
    this.#settings.logger[level]({ groups: offered.length }, message);
  }

  /** Updates the roster, starts reading the templates that are due, and returns what is offered. */
  #absorb(): ServedGroup[] {
    const { refreshIntervalMs, logger } = this.#settings;
    this.#roster.update();
    const offered = this.#roster.offered();
    const moving = offered.some(({ group }) => !group.stale && inMotion(group));
    if (moving && !this.#moving) this.#stirredAt = performance.now();
    this.#moving = moving;
    for (const { group, template } of offered) {
      template.update(group, refreshIntervalMs, this.#stopped.signal, logger);
    }
    return offered;
  }

  /** Logs each problem when it starts, not at every refresh. */
  #report(problems: readonly { scope: string; code?: string; message: string }[]): void {
    const { logger } = this.#settings;
    const earlier = this.#problems;
    this.#problems = new Set();
    for (const { scope, code, message } of problems) {
      const key = `${scope} ${code}`;
      logger[earlier.has(key) ? "debug" : "warn"]({ scope, code }, message);
      this.#problems.add(key);
    }
    if (earlier.size > 0 && problems.length === 0) logger.info({}, "Refreshes are complete again.");
    if (problems[0]) this.whyNotReady = `No node groups could be listed. ${problems[0].message}`;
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
      retryAfterMs: this.#retryAt - now,
    });
    if (this.#next && this.#next.at <= now + pause) return;
    clearTimeout(this.#next?.timer);
    this.#next = { timer: setTimeout(() => this.#run(), pause).unref(), at: now + pause };
  }
}

function inMotion(group: NodeGroup): boolean {
  const instances = group.instances();
  const changing = instances.some(({ state }) => state === "creating" || state === "deleting");
  return changing || group.targetSize() > instances.length;
}

/** It is growing from zero. */
function isWaking(group: NodeGroup): boolean {
  const running = group.instances().some(({ state }) => state === "running");
  return group.targetSize() > 0 && !running && inMotion(group);
}
