import { NodeGroupsError, type TerminationEvent } from "@nodegroups/core";
import { sleep } from "@nodegroups/core/internal";
import { Client } from "../api/client.js";
import type { Cluster } from "../api/cluster.js";
import { getNode, type NodePatch, nodePath, patchNode } from "../api/nodes.js";
import type { Node } from "../api/objects.js";
import { FIELD_MANAGERS } from "../marks/cordon.js";
import { Evacuation } from "./evacuation.js";
import { asIfPatched, type Plan, planMarks } from "./marks.js";
import { Notifier } from "./notifier.js";
import { checkTerminationOptions } from "./options.js";
import { pauseMs, tickMs } from "./pace.js";
import { type Entry, Schedule } from "./schedule.js";
import type { TerminationOptions } from "./types.js";

/**
 * Cordons and drains a node ahead of each interruption that the source announces, and undoes its
 * marks afterwards. It rejects only for bad options, and resolves once `signal` is aborted.
 */
export async function handleTerminations(
  cluster: Cluster,
  nodeName: string,
  options: TerminationOptions,
): Promise<void> {
  // A name that no Node can have is refused now, since later failures are only retried.
  nodePath(nodeName);
  checkTerminationOptions(options);
  await new Handler(new Client(cluster), nodeName, options).run();
}

class Handler {
  readonly #schedule: Schedule;
  readonly #notifier: Notifier;
  readonly #evacuation: Evacuation;
  readonly #approved = new Set<string>();
  readonly #jobs = new Map<string, { done: Promise<void>; again: boolean }>();
  /** Until the Node is read, an earlier handler may have marked it. */
  #marked = true;
  /** On the monotonic clock. */
  #nextPollAt = 0;
  #dryRunNode: Node | undefined;

  constructor(
    private readonly client: Client,
    private readonly node: string,
    private readonly options: TerminationOptions,
  ) {
    this.#schedule = new Schedule(options);
    this.#notifier = new Notifier(client, node, options);
    this.#evacuation = new Evacuation(client, node, this.#notifier, options);
  }

  /** The poll, the API server and the approval each take their own time, and hold up no other. */
  async run(): Promise<void> {
    const { signal } = this.options;
    while (!signal.aborted) {
      if (performance.now() >= this.#nextPollAt) this.#start("poll", () => this.#poll());
      this.#start("mark", () => this.#mark());
      this.#start("approve", () => this.#approve());
      await sleep(tickMs(this.options), signal).catch(() => {});
    }
    await this.#evacuation.close();
    // A source that ignores the signal must not keep us from stopping.
    await this.#jobs.get("mark")?.done;
    await this.#notifier.close();
  }

  /** Runs a step unless it is running. With `urgent`, a running one is then run again. */
  #start(step: "poll" | "mark" | "approve", work: () => Promise<void>, urgent = false): void {
    const { signal } = this.options;
    const running = this.#jobs.get(step);
    if (running) running.again ||= urgent;
    if (running || signal.aborted) return;
    const done = this.#notifier.attempt(step, work, signal).then(() => {
      this.#jobs.delete(step);
      if (job.again) this.#start(step, work);
    });
    const job = { done, again: false };
    this.#jobs.set(step, job);
  }

  async #poll(): Promise<void> {
    const { source, signal } = this.options;
    let events: readonly TerminationEvent[];
    let retryAfterMs: number | undefined;
    try {
      events = await source.poll({ signal });
    } catch (error) {
      this.#schedule.current = false;
      if (error instanceof NodeGroupsError) retryAfterMs = error.retryAfterMs;
      throw error;
    } finally {
      const { leadTimeMs } = this.#schedule;
      this.#nextPollAt = performance.now() + pauseMs(this.options, leadTimeMs, retryAfterMs);
    }
    signal.throwIfAborted();
    const { added, moved, changed } = this.#schedule.update(events, Date.now());
    if (changed) this.#start("mark", () => this.#mark(), true);
    for (const entry of moved) this.#notifier.log(`Rescheduled: ${describe(entry, this.node)}`);
    for (const entry of added) {
      const message = describe(entry, this.node);
      this.#notifier.tell({ type: "scheduled", event: entry.event, message });
    }
  }

  async #mark(): Promise<void> {
    let due = this.#schedule.due(Date.now());
    // An idle handler costs the API server nothing.
    if (!this.#marked && due.length === 0) return;
    // A write whose reply is lost may have landed.
    this.#marked = true;
    let plan: Plan | undefined;
    let written: Plan | undefined;
    await this.#patch((node) => {
      // Pods may have arrived since the last drain.
      if (!node.spec?.unschedulable) this.#evacuation.follow([]);
      const now = Date.now();
      due = this.#schedule.due(now);
      plan = planMarks(node, {
        due: due.map(({ event }) => event),
        hasPassed: (id) => this.#schedule.hasPassed(id) || this.#schedule.isPutOff(id, now),
        taint: this.options.taint,
        emptied: due.some(({ event }) => this.#evacuation.isEmptiedFor(event.id)),
      });
      // No eviction may follow the uncordon.
      if (!plan.cordoned) this.#evacuation.follow([]);
      if (plan.patch) written = plan;
      return plan.patch;
    });
    if (!plan || this.options.signal.aborted) return;
    this.#marked = plan.marked;
    if (written) this.#announce(written, plan, due[0]);
    this.#evacuation.follow(plan.cordoned ? due.filter(({ action }) => action === "drain") : []);
  }

  async #patch(change: (node: Node) => NodePatch | undefined): Promise<void> {
    const { signal, dryRun } = this.options;
    if (!dryRun) {
      await patchNode(this.client, this.node, change, {
        signal,
        fieldManager: FIELD_MANAGERS.termination,
      });
      return;
    }
    const node = this.#dryRunNode ?? (await getNode(this.client, this.node, { signal }));
    const patch = change(node);
    this.#dryRunNode = patch ? asIfPatched(node, patch) : node;
  }

  #announce({ patch, releasedBy }: Plan, now: Plan, first: Entry | undefined): void {
    if (patch?.spec?.unschedulable && now.cordoned && first) {
      const message = `Cordoned ${this.node} for ${first.event.type}.`;
      this.#notifier.tell({ type: "cordoned", event: first.event, message });
    } else if (releasedBy && !now.marked) {
      const state = now.cordoned ? "stays cordoned, as its cordon is not ours" : "is schedulable";
      const fate = this.#schedule.isPutOff(releasedBy.id, Date.now())
        ? "is postponed"
        : "has passed";
      const message = `${releasedBy.type} ${fate}, and ${this.node} ${state}.`;
      this.#notifier.tell({ type: "released", event: releasedBy, message });
    }
  }

  async #approve(): Promise<void> {
    const { approve, source, signal, dryRun } = this.options;
    if (!approve || !this.#schedule.current) return;
    for (const id of this.#approved) if (this.#schedule.hasPassed(id)) this.#approved.delete(id);
    for (const { event } of this.#schedule.due(Date.now())) {
      // Approval releases the event for every VM that it names, drained or not.
      if (event.started || event.resources.length !== 1) continue;
      if (this.#approved.has(event.id) || !this.#evacuation.isDrainedFor(event.id)) continue;
      if (!dryRun) await source.approve?.(event.id, { signal });
      this.#approved.add(event.id);
      const message = `Approved ${event.type} of ${this.node}, so it may start now.`;
      this.#notifier.tell({ type: "approved", event, message });
    }
  }
}

function describe({ event, action, dueAt }: Entry, node: string): string {
  const when = event.started
    ? "has started"
    : `is scheduled${event.notBefore ? ` for ${event.notBefore}` : ""}`;
  const later = action !== "ignore" && dueAt > Date.now();
  const from = later ? `, from ${new Date(dueAt).toISOString()}` : "";
  return `${event.type} of ${node} ${when} (event ${event.id}). Action: ${action}${from}.`;
}
