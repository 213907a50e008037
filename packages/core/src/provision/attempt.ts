import { cloudFailure } from "../calls/failures.js";
import type { NodeGroupsError } from "../contract/errors.js";
import type { Instance, ProvisionAttempt, QueuedWrite } from "../contract/provider.js";
import { finder, type Vm } from "../gate/state.js";
import type { LiveGroup } from "../groups/live-group.js";
import { plural, printable } from "../parse/text.js";
import { isPlaceholderId } from "../reconcile/placeholder-ids.js";
import { findRequest, withdraw } from "../reconcile/requests.js";
import type { Placeholder } from "../reconcile/state.js";
import { allMembers, isMoving, withStatus } from "../reconcile/view.js";

type Failure = NonNullable<ProvisionAttempt["error"]>;

/** How long a failed launch waits when its size was shown and is gone: a cloud may take it back. */
const TAKEN_BACK_MS = 20_000;

/** One increase of one group, followed until its nodes run or have been cleared away. */
export class Attempt {
  readonly group: LiveGroup;
  readonly startedAt = performance.now();
  /** How many refreshes have polled it. */
  polls = 0;
  asked: number;
  error: Failure | undefined;
  /** Resolves when each delete so far has been accepted, or left to the group's loop. */
  cleared: Promise<unknown> = Promise.resolve();
  #write: QueuedWrite | undefined;
  /** Its increase was found to have to wait. */
  hasWaited = false;
  /** Once its launch has failed: when the group's last launch was seen to end. */
  #lagsFrom: number | undefined;
  /** The serial of the latest resize whose size a read has shown. */
  #shownResize: number | undefined;
  /** Which nodes did come is not known yet, because the last read was from before the failure. */
  #awaitsRead = false;
  /** Resolves once a refusal, if there is one, is in `error`. */
  readonly queued: Promise<void>;
  /** The ids that were handed to `deleteNodes`, and when. */
  readonly #clearing = new Map<string, number>();
  /** The keys of creations that failed before their VM was listed, and when. */
  readonly #failedUnlisted = new Map<string, number>();
  readonly #ran = new Set<string>();
  /** VMs that ran and are no longer listed. One counts until the cloud says that it is not running. */
  readonly #unlisted = new Map<string, { since: number; isAsking?: boolean; isGone?: boolean }>();

  /** The increase is deferred, so it counts against quota at once, and a lost reply is followed up. */
  constructor(group: LiveGroup, count: number, onWait: (attempt: Attempt) => void) {
    this.group = group;
    this.asked = count;
    const onQueued = (write: QueuedWrite): void => {
      this.#write = write;
      void write.mustWait.then(() => {
        this.hasWaited = true;
        onWait(this);
      });
    };
    this.queued = group.handle.increaseSize(count, { defer: true, onQueued }).catch((thrown) => {
      this.error = failureOf(cloudFailure(thrown));
    });
  }

  get instances(): readonly Instance[] {
    if (!this.group.exposed || !this.#write) return [];
    const { byKey } = this.group.tracked;
    const late = [...this.#failedUnlisted.keys()].flatMap((key) => byKey.get(key) ?? []);
    return [...new Set([...this.#write.instances(), ...late])];
  }

  /** Whether the cloud may still be at work on its nodes, withdrawn or not. */
  get isLaunching(): boolean {
    return this.group.state.gate.read.launching || this.instances.some(isComing);
  }

  get running(): readonly Instance[] {
    return this.instances.filter(({ state }) => state === "running");
  }

  /** How many nodes may still come. */
  get coming(): number {
    const { instances, group } = this;
    if (!group.exposed) return 0;
    if (this.#isUndecided) return this.asked;
    if (this.running.length >= this.asked) return 0;
    const listed = new Set(instances.map(({ id }) => id));
    const unlisted = [...this.#ran].filter(
      (id) => !listed.has(id) && !this.#unlisted.get(id)?.isGone,
    );
    return instances.filter(isComing).length + unlisted.length;
  }

  get expected(): number {
    return this.#isUndecided ? this.asked : this.running.length + this.coming;
  }

  /** Failed VMs that are still there. One whose delete outlasts the settling time is not waited for. */
  get failedVms(): number {
    const { now, settleMs } = this.group.client.clock();
    const isKnown = finder<Vm>([...allMembers(this.group.state), ...this.group.state.departed]);
    const unlisted = [...this.#failedUnlisted].filter(
      ([key, at]) => !isKnown({ key }) && now - at < settleMs,
    );
    const listed = this.instances.filter(({ id, state, error }) => {
      const hasFailed = error !== undefined || (state === "deleting" && this.#clearing.has(id));
      return hasFailed && !isPlaceholderId(id) && now - (this.#clearing.get(id) ?? now) < settleMs;
    });
    return listed.length + unlisted.length;
  }

  /** The nodes that another group may take over, because nothing was sent for them. */
  get movable(): number {
    // Throttling passes, and is likely to hold up the cloud's other groups too.
    return this.#setback?.error.code === "throttled" ? 0 : this.#unsent.length;
  }

  summary(): ProvisionAttempt {
    const { group, asked, error } = this;
    const got = this.running.length;
    return { group: group.state.id, asked, got, ...(error && got < asked && { error }) };
  }

  /** Takes in the group's latest state. `isRunning` asks the cloud about one VM. */
  update(isRunning: (id: string) => Promise<boolean>): void {
    this.#giveUpIfUnreachable();
    const { instances } = this;
    for (const { id } of this.running) this.#ran.add(id);
    // A slower replica can leave out a young VM, and to replace it would bring one too many.
    for (const id of this.#ran) {
      if (instances.some((one) => one.id === id)) this.#unlisted.delete(id);
      else void this.#askAbout(id, isRunning);
    }
    this.#awaitsRead = this.#isAheadOfReads();
    if (this.#awaitsRead) return;
    this.#noteFailure();
    if (this.#write && this.expected < this.asked) this.error ??= this.#loss();
    this.clear();
  }

  /** Withdraws failed nodes. A delete can cancel a running launch, so failed VMs wait for its end. */
  clear(): void {
    this.#clearFailed(!this.instances.some(isComing));
  }

  /** Takes back nodes that were never sent, for another group. */
  release(count: number): void {
    this.#withdraw(this.#unsent.slice(-count).map(({ id }) => id));
    this.asked -= count;
  }

  /** Withdraws what has not come. A VM that is being created may be running by now, so it stays. */
  stop({ code, message }: Failure): void {
    this.#awaitsRead = false;
    this.#noteFailure();
    const coming = this.instances.filter(isComing).map(({ id }) => id);
    const { tracked } = this.group;
    const vms = allMembers(tracked.state).filter(({ id }) => coming.includes(id));
    if (this.coming > 0) {
      const left = vms.length > 0 ? ` ${plural(vms.length, "VM")} may still start.` : "";
      this.error ??= { code, message: message + left };
    }
    tracked.update(withdraw(tracked.state, { placeholders: [], vms }));
    this.#withdraw(coming.filter(isPlaceholderId));
    this.#clearFailed(true);
  }

  /** If the cloud does not answer, a settling time of reads without the VM is answer enough. */
  async #askAbout(id: string, isRunning: (id: string) => Promise<boolean>): Promise<void> {
    const { now, settleMs } = this.group.client.clock();
    const vm = this.#unlisted.get(id) ?? { since: now };
    if (vm.isAsking || vm.isGone) return;
    this.#unlisted.set(id, vm);
    vm.isAsking = true;
    vm.isGone = !(await isRunning(id).catch(() => now - vm.since < settleMs));
    vm.isAsking = false;
  }

  #noteFailure(): void {
    const cause = this.instances.find(({ error }) => error)?.error;
    if (cause) this.error = { code: cause.code, message: printable(cause.message) };
  }

  get #isUndecided(): boolean {
    return this.#awaitsRead || this.#hasSpares;
  }

  /** To replace nodes that did come, and are only not listed yet, would bring too many. */
  #isAheadOfReads(): boolean {
    const { failedResize, gate, launches } = this.group.state;
    const { now, settleMs } = this.group.client.clock();
    const { size = 0, serial } = gate.sent.at(-1) ?? {};
    const showsSize = gate.read.size >= size;
    if (showsSize) this.#shownResize = serial;
    if (!this.instances.some(({ id, error }) => error && isPlaceholderId(id))) return false;
    if (failedResize) this.#lagsFrom = failedResize.until - settleMs;
    if (this.#lagsFrom === undefined || (showsSize && !gate.read.busy)) return false;
    // A later launch may be credited with this one's VMs, and this one with its.
    if (launches.length > 0) this.#lagsFrom = now;
    const mayBeTakenBack = !gate.read.busy && this.#shownResize === serial;
    return now - this.#lagsFrom < Math.min(settleMs, mayBeTakenBack ? TAKEN_BACK_MS : settleMs);
  }

  /** Which VMs stay is not known until the cloud has removed its spare ones. */
  get #hasSpares(): boolean {
    const { definition, gate } = this.group.state;
    if (!definition.overprovisions || !gate.read.busy) return false;
    return this.running.length + this.instances.filter(isComing).length > this.asked;
  }

  /** Empty if a write for any of its nodes may have landed. */
  get #unsent(): readonly Placeholder[] {
    const ids = new Set(this.instances.map(({ id }) => id));
    const own = withStatus(this.group.state, "queued").filter(({ id }) => ids.has(id));
    return own.some(({ unsure }) => unsure) ? [] : own;
  }

  /** Set while the loop pauses before it tries the unsent nodes again. */
  get #setback(): { readonly error: NodeGroupsError; readonly ms: number } | undefined {
    const [node] = this.#unsent;
    const retry = node && findRequest(this.group.state, node.request)?.retry;
    if (!retry || retry.at <= performance.now()) return undefined;
    return { error: retry.error, ms: retry.at - retry.since };
  }

  /** The loop would keep trying for minutes, while other groups could deliver. */
  #giveUpIfUnreachable(): void {
    const { error, ms = 0 } = this.#setback ?? {};
    if (!error || error.code === "conflict") return;
    if (error.code === "throttled" && ms <= this.group.client.settings.requestTimeoutMs) return;
    this.error ??= failureOf(error);
    this.#withdraw(this.#unsent.map(({ id }) => id));
  }

  #loss(): Failure {
    const { id } = this.group.state;
    if (!this.group.exposed) return { code: "not-found", message: `${id} is no longer a group.` };
    const nodes = plural(this.asked - this.expected, "node");
    return { code: "lost", message: `${nodes} of ${id} stopped or went, with no cause given.` };
  }

  #withdraw(placeholders: readonly string[]): void {
    this.group.handle.deleteNodes(placeholders, { defer: true }).catch(this.#warn);
  }

  #clearFailed(withVms: boolean): void {
    const failed = this.instances.filter(
      ({ id, error }) => error && !this.#clearing.has(id) && (withVms || isPlaceholderId(id)),
    );
    if (failed.length === 0) return;
    for (const { id } of failed) this.#clearing.set(id, performance.now());
    const { handle, tracked } = this.group;
    for (const { id, key } of withStatus(tracked.state, "refused")) {
      if (key && failed.some((one) => one.id === id))
        this.#failedUnlisted.set(key, performance.now());
    }
    // Asked after each fresh read, so a VM that has recovered is kept.
    const spare = (id: string): boolean =>
      allMembers(tracked.state).some((vm) => vm.id === id && !vm.failed);
    const accepted = new Promise<unknown>((resolve) => {
      const onQueued = (write: QueuedWrite): void =>
        void write.mustWait.then(() => resolve(write.defer()));
      handle
        .deleteNodes(failed, { spare, onQueued })
        .catch(() => handle.deleteNodes(failed, { spare, defer: true }))
        .catch(this.#warn)
        .then(resolve);
    });
    // A placeholder comes back if a lagging read meets it with a VM that then vanishes.
    const forget = (): void => {
      for (const { id } of failed) if (isPlaceholderId(id)) this.#clearing.delete(id);
    };
    this.cleared = Promise.all([this.cleared, accepted.then(forget)]);
  }

  readonly #warn = (thrown: unknown): void => {
    const { client, state } = this.group;
    const { code, message } = cloudFailure(thrown);
    if (client.closed) return;
    const fields = { cloud: client.cloud, group: state.id, code };
    client.settings.logger.warn(fields, `Could not clear away unmet nodes: ${message}`);
  };
}

function isComing(instance: Instance): boolean {
  return instance.state === "creating" && isMoving(instance);
}

export function failureOf({ code, cloudCode = code, message }: NodeGroupsError): Failure {
  return { code: cloudCode, message };
}
