import { abortable } from "../calls/abort.js";
import { messageOf } from "../calls/failures.js";
import { withTimeLimit } from "../calls/time.js";
import type { Differences, Member } from "../contract/driver.js";
import type { ParkingVm } from "../contract/parking.js";
import { mayDeleteNode } from "../gate/parking.js";
import { finder } from "../gate/state.js";
import { discardParked } from "../reconcile/parking.js";
import { instanceOf, parked } from "../reconcile/view.js";
import type { TrackedGroup } from "./tracked-group.js";

/** Comparing parked VMs with the group's model costs calls, so a quiet group seldom pays for it. */
const CHECK_AFTER_CHANGE_MS = 5 * 60_000;
const CHECK_UNCHANGED_MS = 6 * 3_600_000;

/** The I/O that parking needs besides its writes: judging VMs, and deleting their Nodes. */
export class Parking {
  readonly #group: TrackedGroup;
  readonly #compared = new WeakMap<readonly Member[], Differences | undefined>();
  #checkedAt = Number.NEGATIVE_INFINITY;
  #checkedDefinition = "";
  #lastComplaint = "";

  constructor(group: TrackedGroup) {
    this.#group = group;
  }

  /** Whether a refresh should read the group for the sake of its parked VMs. */
  get isDue(): boolean {
    const { state, client } = this.#group;
    if (!state.parking || state.gate.marks.length === 0) return false;
    return this.#isCheckDue || discardParked(state, [], client.clock()) !== state;
  }

  get #isCheckDue(): boolean {
    const ageMs = performance.now() - this.#checkedAt;
    if (ageMs < CHECK_AFTER_CHANGE_MS) return false;
    const { definition } = this.#group.state;
    return ageMs >= CHECK_UNCHANGED_MS || JSON.stringify(definition) !== this.#checkedDefinition;
  }

  /** Those that are outdated, and `withNodes` those whose Nodes are unfit or cannot be read. */
  async unfit(vms: readonly Member[], withNodes: boolean, signal: AbortSignal): Promise<Member[]> {
    const { client, state } = this.#group;
    const { logger, parking } = client.settings;
    const nodes = withNodes ? parking?.nodes : undefined;
    const whyUnfit = async (vm: Member): Promise<string | undefined> =>
      this.#ask(signal, async (own) => nodes?.whyUnfit(this.#vmOf(vm), { signal: own })).catch(
        (error: unknown) => `its Node could not be read: ${messageOf(error)}`,
      );
    const [differences, ...reasons] = await Promise.all([
      this.#differences(signal),
      ...vms.map(whyUnfit),
    ]);
    signal.throwIfAborted();
    const outdated = finder(differences?.vms.filter((vm) => vm.reasons.length > 0));
    return vms.filter((vm, at) => {
      const reason =
        reasons[at] ?? (outdated(vm) && `its ${outdated(vm)?.reasons[0]?.what} is outdated`);
      if (reason)
        logger.info({ group: state.id }, `${vm.id} is not kept parked, because ${reason}`);
      return reason;
    });
  }

  /** Deletes the Nodes of the VMs that are off, after which those may be started. */
  async deleteNodesOfOffVms(signal: AbortSignal): Promise<void> {
    const group = this.#group;
    const { state, client } = group;
    if (!state.parking || client.settings.dryRun) return;
    const deleteNode = async (vm: Member): Promise<void> => {
      try {
        await this.#ask(signal, async (own) =>
          client.settings.parking?.nodes?.deleteNode(this.#vmOf(vm), { signal: own }),
        );
        group.nodeDeleted(vm);
      } catch (error) {
        signal.throwIfAborted();
        const cause = messageOf(error);
        if (cause === this.#lastComplaint) return;
        this.#lastComplaint = cause;
        group.reporter.problem(
          "unavailable",
          `The Node of ${vm.id} could not be deleted, so that parked VM cannot be started: ${cause}`,
        );
      }
    };
    const off = parked(state).filter((vm) => mayDeleteNode(state.gate, vm));
    await Promise.all(off.map(deleteNode));
  }

  /** After a refresh's read: deletes Nodes, and asks for the delete of VMs that are not worth keeping. */
  async tidy(signal: AbortSignal): Promise<void> {
    const group = this.#group;
    const { client } = group;
    await this.deleteNodesOfOffVms(signal);
    const vms = group.state.parking ? parked(group.state) : [];
    const isTime = this.#isCheckDue;
    if (isTime) {
      this.#checkedAt = performance.now();
      this.#checkedDefinition = JSON.stringify(group.state.definition);
    }
    const unfit = isTime && vms.length > 0 ? await this.unfit(vms, false, signal) : [];
    group.update(discardParked(group.state, unfit, client.clock()));
  }

  /** Requests that share a reading share this too, since it draws on the same rate limit. */
  async #differences(signal: AbortSignal): Promise<Differences | undefined> {
    const { client, state } = this.#group;
    const { definition, members = [] } = state;
    if (this.#compared.has(members)) return this.#compared.get(members);
    // What is unknown is never outdated.
    const differences = await client
      .read("write", signal, async (call) => client.driver.differences?.(definition, call))
      .catch(() => undefined);
    signal.throwIfAborted();
    this.#compared.set(members, differences);
    return differences;
  }

  #vmOf(vm: Member): ParkingVm {
    const { driver } = this.#group.client;
    return {
      instance: instanceOf(vm, false),
      isNode(node) {
        const found = driver.identify(node);
        return found !== undefined && "key" in found && found.key === vm.key;
      },
    };
  }

  #ask<T>(signal: AbortSignal, ask: (signal: AbortSignal) => Promise<T>): Promise<T> {
    const { requestTimeoutMs } = this.#group.client.settings;
    return withTimeLimit(signal, requestTimeoutMs, (own) => abortable(ask(own), own));
  }
}
