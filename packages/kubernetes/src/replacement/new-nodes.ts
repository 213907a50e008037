import type { Instance, QueuedWrite } from "@nodegroups/core";
import { hasCode } from "@nodegroups/core/driver";
import {
  isPlaceholderId,
  mayHideIncrease,
  mayRemoveSpares,
  messageOf,
  plural,
  roughDuration,
  sleep,
} from "@nodegroups/core/internal";
import { isTransient } from "../api/client.js";
import { isReady, listNodes, readyCondition } from "../api/nodes.js";
import type { Node } from "../api/objects.js";
import { isOutOfService } from "../fencing/marks.js";
import { unfence } from "../fencing/unfence.js";
import { waitForNodes } from "../joining/wait.js";
import { wasDeletedBy } from "../marks/removal.js";
import { isOurProtection } from "../marks/replacement.js";
import { SCALE_DOWN_DISABLED } from "../removal/protection.js";
import { isVmOff, whyUnusable } from "./guards.js";
import { refreshMembers } from "./members.js";
import { type AnyGroup, pauseMs, type Run, reasonOf, vmOf } from "./run.js";
import { assignVms, type Swap } from "./swap.js";

/** The new nodes of one wave, from the increase until pods can move to them. */
export class NewNodes {
  readonly #run: Run;
  readonly #group: AnyGroup;
  readonly #swaps: readonly Swap[];
  /** This run's increase, if the cloud's answer to it is known. */
  #write: QueuedWrite | undefined;
  #refusal: string | undefined;
  /** Since when no increase has been sent, if there is one whose fate only reads can tell. */
  #doubtSince: number | undefined;

  constructor(run: Run, group: AnyGroup, swaps: readonly Swap[], isResumed: boolean) {
    this.#run = run;
    this.#group = group;
    this.#swaps = swaps;
    this.#doubtSince = isResumed ? run.startedAt : undefined;
  }

  /** Whether a node may be on its way that the group does not show yet. */
  get inDoubt(): boolean {
    return this.#doubtSince !== undefined && mayHideIncrease(this.#group, this.#doubtSince);
  }

  async request(): Promise<void> {
    const { signal, ignoreMaxSize, onStep } = this.#run;
    const count = this.#swaps.length;
    onStep?.(`Adding ${plural(count, "node")} to ${this.#group.name}`);
    const onQueued = (write: QueuedWrite): void => {
      this.#write = write;
    };
    const options = { signal, ignoreMaxSize, onQueued };
    try {
      await this.#group.increaseSize(count, options);
    } catch (error) {
      if (hasCode(error, "outcome-unknown")) this.#write = undefined;
      else this.#refusal = `No node was added. ${reasonOf(this.#run, error)}`;
    }
    if (!this.#write && !this.#refusal) this.#doubtSince = performance.now();
  }

  /** Reads the group and the cluster, and finds each swap's new VM and Node. */
  async observe(run = this.#run, { sinceWithdrawal = false } = {}): Promise<readonly Node[]> {
    const { client, signal } = run;
    // Only a read of the members settles a doubt, and a plain refresh may skip that.
    const full = this.inDoubt && this.#swaps.some(({ newVm }) => !newVm);
    await refreshMembers(run, this.#group, full);
    const brought = this.#refusal && !this.#write ? [] : this.#write?.instances();
    await assignVms(run, this.#swaps, sinceWithdrawal ? undefined : brought);
    const nodes = await listNodes(client, { signal });
    for (const swap of this.#swaps) {
      const { newVm, newNode } = swap;
      if (!newVm) continue;
      const name = nodes.find((node) => vmOf(run, node)?.id === newVm.id)?.metadata.name;
      if (name === newNode) continue;
      // The cloud may have put another VM in the first one's place.
      if (newNode) await run.leases.release(newNode);
      swap.newNode = undefined;
      swap.isUsable = false;
      if (name) await this.#protect(swap, name);
    }
    return nodes;
  }

  /** Resolves once each swap is usable or has a verdict. */
  async join(): Promise<void> {
    const { cluster, provider, signal, joinTimeMs, onStep } = this.#run;
    let end = performance.now() + joinTimeMs;
    for (let round = 1; ; round++) {
      const isLate = performance.now() >= end;
      try {
        const nodes = await this.observe();
        for (const swap of this.#waiting()) await this.#judge(swap, nodes, isLate);
        const waiting = this.#waiting();
        if (waiting.length === 0) return;
        if (this.inDoubt && waiting.some(({ newVm }) => !newVm))
          end = performance.now() + joinTimeMs;
        const hasVms = waiting.every(({ newVm }) => newVm?.state === "running");
        const names = waiting.map(({ name }) => name).join(", ");
        onStep?.(`Waiting for the new ${hasVms ? "Node" : "VM"} that replaces ${names}`);
        const timeoutMs = Math.max(1, Math.min(pauseMs(round), Math.ceil(end - performance.now())));
        // A watch sees a new Node at once, so it is protected before the autoscaler can judge it.
        const vm = waiting.find(({ newVm, newNode }) => isVm(newVm) && !newNode)?.newVm;
        if (vm) await waitForNodes(cluster, provider, [vm], { timeoutMs, signal });
        else await sleep(timeoutMs, signal);
      } catch (error) {
        if (isLate || !isTransient(error)) throw error;
        await sleep(pauseMs(round), signal);
      }
    }
  }

  /** A new node that is outdated too shows that replacing does not help. */
  async checkCurrent(): Promise<void> {
    const usable = this.#swaps.filter(({ isUsable, verdict }) => isUsable && !verdict);
    if (usable.length === 0) return;
    const { signal, reporter } = this.#run;
    // What is unknown is never outdated.
    const outdated = await this.#group.outdated?.({ signal }).catch((error: unknown) => {
      signal.throwIfAborted();
      reporter.logger.warn({}, `Cannot tell whether the new node is current: ${messageOf(error)}`);
      return [];
    });
    for (const swap of usable) {
      const found = outdated?.find(({ id }) => id === swap.newVm?.id);
      if (!found) continue;
      const how = found.reasons.map(
        ({ what, has, wants }) => `its ${what} is ${has}, not ${wants}`,
      );
      const message = `The new node ${swap.newNode} is outdated too: ${how.join("; ")}.`;
      swap.verdict = { outcome: "kept", message };
    }
  }

  #waiting(): Swap[] {
    return this.#swaps.filter(({ isUsable, verdict }) => !isUsable && !verdict);
  }

  async #judge(swap: Swap, nodes: readonly Node[], isLate: boolean): Promise<void> {
    const { newVm } = swap;
    const keep = (message: string): void => {
      swap.verdict = { outcome: "kept", message };
    };
    if (!newVm) {
      if (this.inDoubt) return;
      // A read from a slower replica can leave out a young VM.
      const { by } = swap.mark;
      if (by && !isLate && !(await isVmOff(this.#run, by.id))) return;
      if (this.#doubtSince !== undefined) swap.verdict = { outcome: "retry" };
      else keep(this.#refusal ?? "The new VM was removed before it had joined.");
      return;
    }
    if (newVm.error) return keep(`The cloud did not deliver a new VM: ${newVm.error.message}`);
    if (mayRemoveSpares(this.#group) && !isLate) return;
    const named = (name: string | undefined): Node | undefined =>
      nodes.find(({ metadata }) => metadata.name === name);
    const node = named(swap.newNode);
    if (node) await this.#reclaim(swap, node);
    const why = node && (await whyUnusable(this.#run, swap, node, named(swap.name)));
    swap.isUsable = node !== undefined && !why;
    if (swap.isUsable || !isLate) return;
    const after = `After ${roughDuration(this.#run.joinTimeMs)} (--join-time),`;
    if (node) keep(`${after} the new node ${swap.newNode} ${why}.`);
    else if (isVm(newVm)) keep(`${after} the new VM ${newVm.name ?? newVm.id} has not joined.`);
    else keep(`${after} the cloud has not delivered a new VM.`);
  }

  /** A VM that was parked, or that reuses an id, can find its name's earlier Node still cordoned. */
  async #reclaim({ mark, newVm }: Swap, node: Node): Promise<void> {
    const { cluster, recovery, signal } = this.#run;
    const askedAt = Date.parse(mark.askedAt);
    // The earlier VM's last report may still say Ready. Heartbeats are in whole seconds.
    const hasReported = Date.parse(readyCondition(node)?.lastHeartbeatTime ?? "") + 1000 > askedAt;
    const isUp = newVm?.state === "running" && isReady(node) && hasReported;
    if (isUp && wasDeletedBy(node, askedAt)) {
      if (isOutOfService(node)) await unfence(cluster, node.metadata.name, { signal });
      await recovery.undoDeleted(node);
    } else await recovery.undoAbandoned([node]);
  }

  /** The new node is empty until the drain, so the autoscaler would remove it. */
  async #protect(swap: Swap, name: string): Promise<void> {
    await this.#run.leases.hold(name, this.#group.id, (node) => ({
      state: "new",
      replaces: swap.name,
      protects:
        isOurProtection(node) || node.metadata.annotations?.[SCALE_DOWN_DISABLED] !== "true",
    }));
    swap.newNode = name;
  }
}

function isVm(instance: Instance | undefined): boolean {
  return instance !== undefined && !isPlaceholderId(instance.id);
}
