import { inProse, type Removal, shell } from "@nodegroups/core/internal";
import { isReady, listNodes } from "../api/nodes.js";
import type { Node, Pod } from "../api/objects.js";
import { listPods } from "../drain/observers.js";
import { fence } from "../fencing/fence.js";
import { isOutOfService } from "../fencing/marks.js";
import { deleteVms, refreshUntil } from "./deletes.js";
import { isBeingScaledDown, isOff, isVmOff, strandedPod } from "./guards.js";
import { refreshMembers } from "./members.js";
import { type AnyGroup, findNode, listed, type Run, sentences, stays, vmOf } from "./run.js";
import type { MovedPods } from "./soak.js";
import { type Swap, store } from "./swap.js";

/** The old nodes of one wave, from when their new nodes are usable until their VMs have gone. */
export class OldNodes {
  readonly #run: Run;
  readonly #group: AnyGroup;
  readonly #swaps: readonly Swap[];
  /** The Nodes whose VMs the cloud says are off. */
  readonly #off = new Set<string>();

  constructor(run: Run, group: AnyGroup, swaps: readonly Swap[]) {
    this.#run = run;
    this.#group = group;
    this.#swaps = swaps;
  }

  /** Gives a verdict to each swap that has none. `wereReady` names the Nodes seen Ready so far. */
  async remove(wereReady: ReadonlySet<string>, moved: MovedPods): Promise<void> {
    const run = this.#run;
    const { client, provider, signal } = run;
    if (this.#open().length === 0) return;
    await run.leases.renew();
    const nodes = await listNodes(client, { signal });
    await refreshMembers(run, this.#group);
    const others = nodes.filter(
      (node) =>
        provider.resolve(node).group?.id === this.#group.id &&
        !this.#swaps.some(({ name }) => name === node.metadata.name),
    );
    const lost = others
      .filter((node) => !isReady(node) && !isBeingScaledDown(node) && stays(vmOf(run, node)))
      .map(({ metadata }) => metadata.name)
      .filter((name) => wereReady.has(name) || this.#swaps.some((one) => one.newNode === name));

    const going: Swap[] = [];
    const pods: Pod[] = [];
    for (const swap of this.#open().filter((one) => this.#stays(one))) {
      const old = await findNode(run, swap.name);
      const { items } = await listPods(client, swap.name, { signal });
      const stranded = old && (await strandedPod(run, old, items, others));
      if (lost.length > 0 && old && isReady(old)) {
        const message = `${inProse(lost)} stopped being Ready, so the group cannot spare this node.`;
        swap.verdict = { outcome: "kept", message };
        swap.isSuspended = true;
      } else if (this.#group.targetSize() - going.length <= swap.minSize) {
        // The autoscaler has removed another node, and the new one has taken that one's place.
        swap.verdict = { outcome: "retry" };
      } else if (stranded) swap.verdict = { outcome: "kept", message: stranded };
      else {
        if (old) await this.#fenceIfOff(swap, old);
        going.push(swap);
        pods.push(...items);
      }
    }
    await moved.note(pods);
    await this.#delete(going);
    for (const swap of this.#open()) await this.#awaitOthersDelete(swap);
  }

  #open(): Swap[] {
    return this.#swaps.filter(({ verdict }) => !verdict);
  }

  #stays({ vm }: Swap): boolean {
    return stays(listed(this.#group, vm));
  }

  async #fenceIfOff(swap: Swap, old: Node): Promise<void> {
    const run = this.#run;
    const { cluster, provider, signal, reporter } = run;
    if (!(await isOff(run, old))) return;
    this.#off.add(swap.name);
    if (isOutOfService(old)) return;
    await store(run, swap, { fenced: true });
    const { logger } = reporter;
    logger.info({}, (await fence(cluster, swap.name, { cloud: provider, signal, logger })).message);
  }

  /** Leaves without a verdict the swaps whose VMs somebody else is deleting. */
  async #delete(going: readonly Swap[]): Promise<void> {
    const run = this.#run;
    const { noDrain = false } = run;
    if (going.length === 0) return;
    const names = going.map(({ name }) => name);
    const result = await deleteVms(run, names, {
      ignoreMinSize: going.every(({ minSize }) => minSize === 0),
      veto: (name) => this.#whyNewNodeFails(name),
      skipsDrain: (node) =>
        noDrain || (this.#off.has(node.metadata.name) && isOutOfService(node) && !isReady(node)),
    }).catch(async (error: unknown) => {
      // The whole batch is refused if the autoscaler has just removed one of them.
      await refreshMembers(run, this.#group);
      const left = going.filter((swap) => this.#stays(swap));
      if (left.length === going.length) throw error;
      return this.#delete(left);
    });
    for (const swap of going) {
      const removal = result?.removals.get(swap.name);
      if (removal) await this.#conclude(swap, removal, result?.warnings?.get(swap.name));
    }
  }

  /** A drain can take hours, and the new node may have failed since it began. */
  async #whyNewNodeFails(oldName: string): Promise<string | undefined> {
    const name = this.#swaps.find((swap) => swap.name === oldName)?.newNode;
    // A VM that joined again under another name has a second Node, which has no swap.
    if (name === undefined) return undefined;
    const node = await findNode(this.#run, name);
    const isUp = node && isReady(node) && !(await isVmOff(this.#run, node).catch(() => false));
    return isUp ? undefined : `The new node ${name} did not stay Ready.`;
  }

  async #conclude(
    swap: Swap,
    { outcome, reason, leftBehind = [] }: Pick<Removal, "outcome" | "reason" | "leftBehind">,
    warnings: readonly string[] = [],
  ): Promise<void> {
    const run = this.#run;
    if (outcome === "deleted") {
      const left = leftBehind.length > 0 && `It leaves behind ${leftBehind.join(", ")}.`;
      swap.verdict = { outcome: "replaced", message: sentences(...warnings, left) };
    } else if (outcome !== "kept") {
      swap.verdict = {
        outcome: "unknown",
        message: reason ?? "The cloud is still deleting its VM.",
      };
      swap.isSuspended = true;
    } else if (!run.signal.aborted) {
      await run.leases.renew();
      await refreshMembers(run, this.#group);
      if (!this.#stays(swap)) return;
      const node = await findNode(run, swap.name);
      const advice =
        node &&
        !isReady(node) &&
        !this.#off.has(swap.name) &&
        shell`Its VM is not known to be off, so it was not fenced. Stop it with \`nodegroups fence ${swap.name} --power-off\`, and then replace it.`;
      const hasShrunk = this.#group.targetSize() <= swap.minSize;
      swap.verdict = { outcome: hasShrunk ? "retry" : "kept", message: sentences(reason, advice) };
    }
  }

  /** For a VM that an earlier run or the autoscaler has deleted, or is deleting. */
  async #awaitOthersDelete(swap: Swap): Promise<void> {
    const run = this.#run;
    const now = () => listed(this.#group, swap.vm);
    if (this.#stays(swap)) run.signal.throwIfAborted();
    run.onStep?.(`Deleting ${swap.name}`);
    if (!(await refreshUntil(run, run.deleteTimeoutMs, () => now()?.state !== "deleting"))) {
      return this.#conclude(swap, { outcome: "accepted" });
    }
    if (!now()) return this.#conclude(swap, { outcome: "deleted" });
    await this.#delete([swap]);
    if (!swap.verdict) await this.#conclude(swap, { outcome: now() ? "accepted" : "deleted" });
  }
}
