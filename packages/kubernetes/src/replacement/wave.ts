import { lingering } from "@nodegroups/core/internal";
import { NewNodes } from "./new-nodes.js";
import { OldNodes } from "./old-nodes.js";
import { type AnyGroup, listed, type Run, reasonOf, sentences, stays, type Target } from "./run.js";
import { MovedPods, soak } from "./soak.js";
import { hasFailed, type Swap, startingMark, store } from "./swap.js";
import { undo } from "./undo.js";

/** How long a cancelled run goes on, to take away the nodes that it added. */
const CLEAN_UP_MS = 20_000;

/** Replaces a few nodes of one group together. All of them are resumed, or none is. */
export class Wave {
  readonly swaps: readonly Swap[];
  readonly #run: Run;
  readonly #group: AnyGroup;
  readonly #isResumed: boolean;
  readonly #newNodes: NewNodes;
  readonly #moved: MovedPods;

  constructor(run: Run, group: AnyGroup, targets: readonly Target[]) {
    this.#run = run;
    this.#group = group;
    this.#isResumed = targets.some(({ started }) => started);
    const isBelow = !this.#isResumed && group.targetSize() < group.minSize;
    const minSize = run.removal.ignoreMinSize || isBelow ? 0 : group.minSize;
    this.swaps = targets.map(({ started, ...target }) => {
      return { ...target, minSize, mark: started ?? startingMark(target) };
    });
    this.#newNodes = new NewNodes(run, group, this.swaps, this.#isResumed);
    this.#moved = new MovedPods(run);
  }

  /**
   * Gives every swap a verdict, and says if the new nodes give a reason to stop. `wereReady` names
   * the Nodes that the run has seen Ready.
   */
  async replace(wereReady: ReadonlySet<string>, hasMore: boolean): Promise<string | undefined> {
    const run = this.#run;
    try {
      for (const swap of this.swaps) await store(run, swap, {});
      if (this.#isResumed) await this.#finishUndoing();
      else {
        await this.#announce();
        await this.#newNodes.request();
      }
      await this.#newNodes.join();
      await this.#newNodes.checkCurrent();
      await new OldNodes(run, this.#group, this.swaps).remove(wereReady, this.#moved);
    } catch (error) {
      const outcome = run.leases.lost.aborted ? "unknown" : "kept";
      for (const swap of this.#open()) swap.verdict = { outcome, message: reasonOf(run, error) };
    }
    await this.#undoKept(false);
    const stop = await this.#soak(hasMore).catch((error: unknown) => reasonOf(run, error));
    await this.#release();
    return stop;
  }

  /** Undoes what a dead run had started on, without evicting a pod. */
  async abandon(): Promise<void> {
    for (const swap of this.swaps) {
      await store(this.#run, swap, {});
      const isGoing = !stays(listed(this.#group, swap.vm));
      swap.verdict = { outcome: isGoing ? "replaced" : "kept" };
    }
    await this.#undoKept(true);
    await this.#release();
  }

  #open(): Swap[] {
    return this.swaps.filter(({ verdict }) => !verdict);
  }

  async #announce(): Promise<void> {
    const { reporter } = this.#run;
    for (const { name } of this.swaps) {
      const message = `Adding a node to ${this.#group.name}, to replace ${name}.`;
      reporter.logger.info({}, message);
      await reporter.record(name, "Normal", "ReplacementStarted", message);
    }
  }

  /** An earlier run had given up on these new VMs, so their old nodes start afresh. */
  async #finishUndoing(): Promise<void> {
    for (const swap of this.swaps.filter(({ mark }) => mark.state === "undoing")) {
      const message = await undo(this.#run, this.#newNodes, swap, false);
      swap.verdict = swap.isSuspended ? { outcome: "kept", message } : { outcome: "retry" };
    }
  }

  async #undoKept(onlyIfEmpty: boolean): Promise<void> {
    const run = this.#run;
    const { signal } = run.removal;
    if (run.leases.lost.aborted) return;
    await lingering(signal, CLEAN_UP_MS, async (late) => {
      for (const swap of this.swaps) {
        if (swap.verdict?.outcome !== "kept" || swap.isSuspended) continue;
        const isGentle = onlyIfEmpty || signal?.aborted === true;
        const note = await undo({ ...run, signal: late }, this.#newNodes, swap, isGentle);
        swap.verdict = { outcome: "kept", message: sentences(swap.verdict.message, note) };
      }
    });
  }

  async #soak(hasMore: boolean): Promise<string | undefined> {
    if (this.swaps.some(hasFailed)) return undefined;
    const replaced = this.swaps.filter(({ verdict }) => verdict?.outcome === "replaced");
    const unready = hasMore ? await this.#moved.untilReady() : undefined;
    return (
      unready ??
      soak(
        this.#run,
        replaced.flatMap(({ newNode }) => newNode ?? []),
      )
    );
  }

  /** The new Node's mark goes last: once the old Node has gone, it is all that a rerun has. */
  async #release(): Promise<void> {
    const { leases } = this.#run;
    if (leases.lost.aborted) return;
    for (const { name, newNode, isSuspended } of this.swaps) {
      if (isSuspended) {
        if (newNode) await leases.unprotect(newNode);
        continue;
      }
      await leases.release(name);
      if (newNode) await leases.release(newNode);
    }
  }
}
