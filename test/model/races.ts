import type { Behaviour, SimulatedGroup, SimulatedVm } from "@nodegroups/testing";

/** With the longest lag and a read's retries, still under the settling time. */
export const LATE_MS = 25_000;
const SAVE_RETRY_MS = 2000;

/**
 * Everything that the model excludes, all of it from "What it cannot close" in docs/safety.md.
 * Beyond these, it never makes reads lag for too long, pauses a process, or overprovisions.
 */
export class Races {
  /** A VM is evicted between a read and a delete. Each excuses one node below the minimum. */
  excusedBelowMin = 0;
  /** A size undoes an eviction that no read showed, or lands late and undoes a delete. */
  excusedNodes = 0;
  readonly #cloud: SimulatedGroup;
  #behaviour: Behaviour;
  readonly #lostAt: number[] = [];
  #parts = 0;
  #saveFailedAt = -Infinity;

  constructor(cloud: SimulatedGroup, behaviour: Behaviour) {
    this.#cloud = cloud;
    this.#behaviour = behaviour;
  }

  behave(changes: Behaviour) {
    this.#behaviour = { ...this.#behaviour, ...changes };
    this.#cloud.behave(changes);
  }

  replyLost() {
    this.#lostAt.push(Date.now());
  }

  deleting(vms: number) {
    if (this.mayLand) this.excusedNodes += vms;
  }

  /** To a writer that has not read the group since such a VM came, this is a hidden eviction. */
  deletingUnseen(vms: number) {
    this.excusedNodes += vms;
  }

  /** A part of a write, from the start of its read to its reply. No client can see a change in there. */
  planned<T>(part: Promise<T>) {
    this.#parts++;
    return part.finally(() => this.#parts--);
  }

  /** The pause before a save is tried again is such a part too. */
  saveFailed() {
    this.#saveFailedAt = Date.now();
  }

  get #isPlanning() {
    return this.#parts > 0 || Date.now() - this.#saveFailedAt <= SAVE_RETRY_MS;
  }

  get mayLand() {
    return Date.now() - (this.#lostAt.at(-1) ?? 0) <= LATE_MS;
  }

  /** A restart with no journal while reads lag. It comes only once every write shows. */
  async forget(pass: (ms: number) => Promise<void>) {
    if (this.mayLand) await pass(LATE_MS + 1);
    this.#catchUp();
  }

  /** A writer outside the journal. This one waits until the group is quiet, and its write shows. */
  resizeFromOutside(size: number) {
    if (this.#cloud.operations().length > 0 || this.mayLand || this.#isPlanning) return;
    this.#cloud.resize(size);
    this.#catchUp();
  }

  /** An id is reused before a delete lands. A read that begins now may miss any VM from this time on. */
  get horizon() {
    const { lags, lagMs = 0 } = this.#behaviour;
    return Date.now() - (lags === "size" ? 0 : lagMs);
  }

  /** The same, by a VM that came while a request was on its way. */
  cameWhileLate({ createdAt }: SimulatedVm) {
    return this.#lostAt.some((at) => at <= createdAt && createdAt <= at + LATE_MS);
  }

  /** Once reads may lag, they either hide an eviction or cannot be told from reads that lag. */
  evict(vm: SimulatedVm | undefined) {
    const hasWritten = this.#cloud.writes.length > 0 || this.mayLand || this.#isPlanning;
    const hidden = this.#behaviour.lagMs || hasWritten;
    if (vm && hidden) {
      this.excusedBelowMin++;
      this.excusedNodes++;
    }
    vm?.evict();
  }

  stopFromOutside(vm: SimulatedVm | undefined) {
    if (vm?.state === "ready" && vm.power === "running") vm.set({ power: "deallocated" });
  }

  #catchUp() {
    this.#cloud.behave({ lagMs: 0 });
    this.#cloud.behave({ lagMs: this.#behaviour.lagMs ?? 0 });
  }
}
