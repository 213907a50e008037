import type { Behaviour, SimulatedGroup, SimulatedVm } from "@nodegroups/testing";

const SETTLE_MS = 120_000;

/**
 * Everything that the model excludes: the races of docs/safety.md, which no client can close.
 * Beyond these, reads never lag past the settling time, and nothing is overprovisioned.
 */
export class Races {
  readonly #cloud: SimulatedGroup;
  #behaviour: Behaviour;
  #lagMs = 0;
  #evictions = 0;
  #faulted = false;
  readonly #putBack = new Set<SimulatedVm>();
  /** VMs in a delete whose reply was lost, or that goes on after it was reported cancelled. */
  readonly #unheard = new Set<SimulatedVm>();
  /** Deletes that an earlier process started. */
  #inherited = new Set<string>();
  /** When the group last changed in a way that need not change its ETag. */
  #unguardedAt = -Infinity;
  #seenWrites = 0;

  constructor(cloud: SimulatedGroup, behaviour: Behaviour) {
    this.#cloud = cloud;
    this.#behaviour = behaviour;
  }

  /** Race: the cloud reports a launch as failed before it lists the VMs that did come. */
  behave(changes: Behaviour = {}) {
    this.#behaviour = { ...this.#behaviour, ...changes };
    const { lags, launchFailure } = this.#behaviour;
    const lagMs = lags === "members" && launchFailure ? 0 : this.#lagMs;
    this.#cloud.behave({ ...changes, lagMs });
  }

  /**
   * Race: a restart while reads lag, which makes two writers. An ETag protects the new process from
   * unseen changes of size, so those stay unseen.
   */
  restart(etags: boolean) {
    const deletes = this.#cloud.operations().filter(({ type }) => type === "delete");
    this.#inherited = new Set(deletes.map(({ id }) => id));
    if (deletes.length > 0) this.#lagMs = 0;
    const guarded = etags && deletes.length === 0 && Date.now() - this.#unguardedAt > SETTLE_MS;
    if (!guarded) this.#catchUp();
  }

  lag(ms: number) {
    if (this.#cloud.operations().some(({ id }) => this.#inherited.has(id))) return;
    this.#lagMs = ms;
    this.behave();
  }

  /** Race: two writers on one group. This one waits until the group is quiet, and its write shows. */
  resizeFromOutside(size: number) {
    if (this.#cloud.operations().length > 0) return;
    this.#cloud.resize(size);
    this.#catchUp();
  }

  /** Race: an id is reused before a delete lands. No read can show the new VM yet. */
  hidesReuse({ createdAt }: SimulatedVm) {
    return (
      this.#behaviour.lags !== "size" && this.#lagMs > 0 && Date.now() - createdAt <= this.#lagMs
    );
  }

  /**
   * Race: a VM is evicted between a read and a delete. Once reads may lag, they either hide an
   * eviction or cannot be told from reads that lag, so each excuses one node below the minimum.
   */
  evict(vm: SimulatedVm | undefined) {
    if (vm && (this.#lagMs > 0 || this.#cloud.writes.length > 0)) this.#evictions++;
    vm?.evict();
  }

  get excusedBelowMin() {
    return this.#evictions;
  }

  /**
   * Race: a delete fails between a read and a write. Where a fault kept that from being known, a
   * group without a size ends as if it had failed just after the write: with one VM more.
   */
  get excusedCreations() {
    return this.#faulted ? this.#putBack.size : 0;
  }

  faultInjected() {
    this.#faulted = true;
  }

  replyLost() {
    for (const vm of this.#cloud.writes.at(-1)?.vms ?? []) this.#unheard.add(vm);
  }

  /** The same race: with no operation to ask, a lagging read would widen it to the whole lag. */
  afterStep() {
    const { writes } = this.#cloud;
    const vms = this.#cloud.vms();
    const named = writes.flatMap((write) => write.vms);
    const back = vms.filter((vm) => vm.state !== "deleting" && named.includes(vm));
    if (
      writes
        .slice(this.#seenWrites)
        .some(({ type, from, to }) => type === "delete" || to === from) ||
      vms.some(({ state }) => state === "deleting") ||
      back.some((vm) => !this.#putBack.has(vm))
    ) {
      this.#unguardedAt = Date.now();
    }
    if (this.#behaviour.preempts === "done") {
      const overtaken = writes.slice(0, -1).flatMap((write) => write.vms);
      for (const vm of overtaken) if (vm.state === "deleting") this.#unheard.add(vm);
    }
    this.#seenWrites = writes.length;
    for (const vm of back) this.#putBack.add(vm);
    if (back.filter((vm) => this.#unheard.delete(vm)).length > 0) this.#catchUp();
  }

  #catchUp() {
    this.#cloud.behave({ lagMs: 0 });
    this.behave();
  }
}
