import pLimit from "p-limit";
import { isReady } from "../api/nodes.js";
import { readReplacementMark } from "../marks/replacement.js";
import { checkNoUpgrade, findObstacle, isBeingScaledDown } from "./guards.js";
import { refreshMembers } from "./members.js";
import type { Plan } from "./plan.js";
import {
  type AnyGroup,
  findNode,
  listed,
  type Run,
  reasonOf,
  sentences,
  stays,
  type Target,
} from "./run.js";
import { hasFailed, type Swap } from "./swap.js";
import { takeOver } from "./take-over.js";
import type { ReplacedNode } from "./types.js";
import { Wave } from "./wave.js";

const PARALLEL_PATCHES = 16;
/** How many new nodes one old node may be given, if the group keeps losing them or others. */
const MOST_ATTEMPTS = 3;
const SUSPENDED =
  "Run the same command again to finish. Until then the group may have an extra node.";

/** Takes the targets to their results, a wave at a time, and stops at the first failure. */
export class Rollout {
  /** By Node name. */
  readonly results = new Map<string, ReplacedNode>();
  /** Why it stopped early, or that the last new nodes failed their soak. */
  stopped: string | undefined;
  /** It has left marks, and perhaps a VM, for the next run. */
  isSuspended = false;
  readonly #run: Run;
  readonly #plan: Plan;
  readonly #queue: Target[];
  /** The groups whose canary has passed. */
  readonly #pastCanary = new Set<AnyGroup>();
  readonly #wereReady: Set<string>;
  readonly #attempts = new Map<string, number>();
  /** The nodes that went to the back of the queue because the autoscaler was removing them. */
  readonly #postponed = new Set<string>();

  constructor(run: Run, plan: Plan) {
    this.#run = run;
    this.#plan = plan;
    this.#queue = [...plan.targets];
    this.#wereReady = new Set(plan.nodes.filter(isReady).map(({ metadata }) => metadata.name));
  }

  async forecast(): Promise<void> {
    while (!this.stopped && this.#queue.length > 0) {
      const target = this.#queue.shift() as Target;
      if (target.started || (await this.#admit(target))) this.#set(target, "replaced");
    }
    this.#leaveRest();
  }

  async replace(): Promise<void> {
    const run = this.#run;
    const fresh = this.#queue.filter(({ started }) => !started);
    const limit = pLimit(PARALLEL_PATCHES);
    try {
      const marking = fresh.map((one) => limit(() => this.#enqueue(one)));
      // No patch may still be on its way when a failure has the marks removed.
      await Promise.allSettled(marking);
      await Promise.all(marking);
      this.stopped = await takeOver(run, this.#plan);
      while (!this.stopped && this.#queue.length > 0) await this.#nextWave();
    } catch (error) {
      if (this.results.size === 0 && !run.signal.aborted) throw error;
      this.stopped = reasonOf(run, error);
    } finally {
      // A run that has taken over goes by these marks, and clears them itself.
      const queued = run.leases.lost.aborted ? [] : run.leases.queued();
      await limit.map(queued, (name) => run.leases.release(name));
    }
    this.#leaveRest();
  }

  #enqueue({ name, group }: Target): Promise<void> {
    this.#run.signal.throwIfAborted();
    return this.#run.leases.hold(name, group.id, { state: "queued" });
  }

  async #nextWave(): Promise<void> {
    const run = this.#run;
    const { group, started } = this.#queue[0] as Target;
    await refreshMembers(run, group);
    await checkNoUpgrade(run, group);
    const size = started ? Number.POSITIVE_INFINITY : await this.#waveSize(group);
    const targets: Target[] = [];
    const fits = (next: Target | undefined): next is Target =>
      next?.group === group && !next.started === !started && targets.length < size;
    // A node that would not drain stops the run, but not those ahead of it.
    for (let next = this.#queue[0]; fits(next) && !this.stopped; next = this.#queue[0]) {
      this.#queue.shift();
      if (started || (await this.#admit(next))) targets.push(next);
    }
    if (targets.length === 0) return;
    const count = `${this.results.size} of ${this.#plan.targets.length} done`;
    const onStep = (step: string): void => run.onStep?.(`${step} (${count})`);
    const wave = new Wave({ ...run, onStep }, group, targets);
    const reasonToStop = await wave.replace(this.#wereReady, this.#queue.length > 0);
    for (const swap of wave.swaps) await this.#record(swap, reasonToStop);
    const failed = wave.swaps.find(hasFailed);
    this.stopped ??= failed ? `${failed.name} was not replaced.` : reasonToStop;
  }

  async #waveSize(group: AnyGroup): Promise<number> {
    const { surge, ignoreMaxSize, signal } = this.#run;
    if (surge === 1 || !this.#pastCanary.has(group)) return 1;
    const headroom = await group.headroom?.({ signal }).catch(() => undefined);
    const quota = headroom?.limitedBy === "quota" ? headroom.nodes : surge;
    const room = ignoreMaxSize ? surge : group.maxSize - group.targetSize();
    return Math.max(1, Math.min(surge, quota, room));
  }

  /** Whether to add a node for it now. If not, it has a result or is back in the queue. */
  async #admit(target: Target): Promise<boolean> {
    const run = this.#run;
    const node = await findNode(run, target.name);
    const settle = (outcome: ReplacedNode["outcome"], message: string): false => {
      this.#set(target, outcome, message);
      return false;
    };
    if (!stays(listed(target.group, target.vm))) {
      return settle("replaced", "Something else has removed it, so no node was added.");
    }
    if (!node) return settle("untouched", "Its Node has gone, though its VM has not.");
    const owner = run.dryRun ? undefined : readReplacementMark(node)?.run;
    if (owner && owner !== run.leases.run) {
      return settle("untouched", "Another run has taken it over.");
    }
    const skip = run.selection.reasonToSkip?.(node);
    if (skip) return settle("untouched", skip);
    if (isBeingScaledDown(node)) {
      if (this.#postponed.has(target.name)) {
        return settle("untouched", "Cluster Autoscaler is removing it.");
      }
      this.#postponed.add(target.name);
      this.#queue.push(target);
      return false;
    }
    const obstacle = await findObstacle(run, node);
    if (obstacle?.blocksDrain) this.stopped = `${target.name} would not drain.`;
    return obstacle ? settle("kept", obstacle.reason) : true;
  }

  async #record(swap: Swap, reasonToStop: string | undefined): Promise<void> {
    const { reporter } = this.#run;
    const { name, group, vm, newNode, verdict = { outcome: "unknown" }, isSuspended } = swap;
    if (swap.isUsable && newNode) this.#wereReady.add(newNode);
    if (verdict.outcome === "retry") {
      const attempts = (this.#attempts.get(name) ?? 0) + 1;
      this.#attempts.set(name, attempts);
      if (attempts < MOST_ATTEMPTS) {
        const resumed = this.#queue.filter(({ started }) => started).length;
        this.#queue.splice(resumed, 0, { name, group, vm });
        return;
      }
      const message = `After ${MOST_ATTEMPTS} attempts to add a node, ${group.name} has none to spare.`;
      swap.verdict = { outcome: "kept", message };
      return this.#record(swap, reasonToStop);
    }
    this.isSuspended ||= isSuspended === true;
    if (verdict.outcome !== "replaced") {
      const message = sentences(verdict.message, isSuspended && SUSPENDED);
      this.#set(swap, verdict.outcome, message);
      return reporter.record(name, "Warning", "ReplacementFailed", message);
    }
    this.#pastCanary.add(group);
    this.#set(swap, "replaced", sentences(verdict.message, reasonToStop), newNode);
    const message = `Replaced ${name} with ${newNode} (${this.results.size} of ${this.#plan.targets.length}).`;
    reporter.logger.info({}, message);
    await reporter.record(newNode ?? name, "Normal", "Replaced", message);
  }

  #leaveRest(): void {
    for (const target of this.#plan.targets.filter(({ name }) => !this.results.has(name))) {
      this.#set(target, "untouched", `The run stopped before its turn. ${this.stopped}`);
    }
  }

  #set(
    { name }: { name: string },
    outcome: ReplacedNode["outcome"],
    message?: string,
    by?: string,
  ): void {
    this.results.set(name, { name, outcome, ...(by && { by }), ...(message && { message }) });
  }
}
