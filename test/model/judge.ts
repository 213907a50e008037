import assert from "node:assert/strict";
import type { Group, Instance, NodeGroupProvider, Provider } from "@nodegroups/core";
import type { SimulatedGroup, SimulatedVm } from "@nodegroups/testing";
import { LATE_MS, type Races } from "./races.js";

/** Five settling times, and the reads of the last attempt. */
const DEADLINE_MS = 5 * 120_000 + 45_000;

/** What must hold, judged by the cloud's own records. */
export class Judge {
  checkedWrites = 0;
  readonly #cloud: SimulatedGroup & { heading: number; everMade: SimulatedVm[] };
  readonly #races: Races;
  readonly #bounds: { min: number; max: number };
  readonly #delivered = new Set<SimulatedVm>();
  readonly #named = new Set<SimulatedVm>();
  /** Named, and not yet in a delete. Naming or sending a delete again is no new decision. */
  readonly #awaited = new Set<SimulatedVm>();
  /** When each VM's delete was last sent without a reply. */
  readonly #unheard = new Map<SimulatedVm, number>();
  readonly #hidden = new Set<SimulatedVm>();
  /** A deallocate of ours was sent for it, and no start since. */
  readonly #parked = new Set<SimulatedVm>();
  /** A start of ours was sent for it, and it has not run since. */
  readonly #starting = new Set<SimulatedVm>();
  /** Nobody has named it since that start. */
  readonly #reused = new Set<SimulatedVm>();
  #breach: string | undefined;
  /** Nodes that were asked for and not refused, less those that writes have added. */
  #credit = 0;

  constructor(cloud: SimulatedGroup, races: Races, bounds: { min: number; max: number }) {
    this.#cloud = cloud as never;
    this.#races = races;
    this.#bounds = bounds;
  }

  /** A caller names an id, and means the VM that the provider shows under it, not a later one. */
  name(id: string, shown: Instance | undefined) {
    const shownAt = shown?.createdAt === undefined ? Infinity : Date.parse(shown.createdAt);
    const holders = this.#cloud.everMade.filter((vm) => vm.providerID === id);
    const meant = holders.findLast(({ createdAt }) => createdAt <= shownAt) ?? holders[0];
    if (!meant) return;
    this.#named.add(meant);
    this.#reused.delete(meant);
    if (shown?.state !== "deleting") this.#awaited.add(meant);
  }

  /** The minimum is judged as a delete leaves, since it may land after later decisions. */
  sending(ids: readonly string[], horizon: number) {
    const staying = this.#cloud.vms().filter(({ state }) => state !== "deleting");
    const vms = staying.filter(({ providerID }) => ids.includes(providerID));
    this.#races.deleting(vms.length);
    for (const vm of vms) if (vm.createdAt >= horizon) this.#hidden.add(vm);
    // A new VM that goes for having a reused id is then replaced.
    this.#races.deletingUnseen(vms.filter((vm) => !this.#named.has(vm)).length);
    const late = staying.filter(
      (vm) => !vms.includes(vm) && Date.now() - (this.#unheard.get(vm) ?? 0) < LATE_MS,
    );
    const off = staying.filter((vm) => this.#isParked(vm));
    const to = this.#cloud.heading - new Set([...vms, ...late, ...off]).size;
    const decided = vms.filter((vm) => this.#awaited.delete(vm));
    if (
      decided.some((vm) => this.#delivered.has(vm) && !off.includes(vm)) &&
      to < this.#bounds.min - this.#races.excusedBelowMin
    ) {
      this.#breach = `a delete went below the minimum, to ${to}`;
    }
    return () => {
      for (const vm of vms) this.#unheard.set(vm, Date.now());
    };
  }

  parking(id: string, horizon: number) {
    const unheard = this.sending([id], horizon);
    const vm = this.#cloud.vms().find(({ providerID }) => providerID === id);
    if (vm && !this.#wasNamed(vm)) this.#breach = "a VM that nobody named was stopped";
    if (vm && vm.power !== "deallocated") this.#parked.add(vm);
    return unheard;
  }

  /** A start stands for a node that was asked for, unless it fails. A delete that waits may name it. */
  starting(id: string, aDeleteWaits: boolean) {
    const vm = this.#cloud.vms().find(({ providerID }) => providerID === id);
    if (vm && !this.#parked.has(vm) && !this.#wasNamed(vm))
      this.#breach = "a VM that we did not park was started";
    if (vm && !this.#starting.has(vm) && !aDeleteWaits) this.#reused.add(vm);
    if (vm) this.#starting.add(vm);
  }

  #isParked(vm: SimulatedVm) {
    return (
      this.#parked.has(vm) &&
      (vm.power === "deallocating" || vm.power === "deallocated") &&
      !this.#starting.has(vm)
    );
  }

  /** Once it runs, it has used up a request, and must be named anew before it may go. */
  #noteStarts() {
    for (const vm of this.#starting) {
      if (vm.power !== "running" || !this.#starting.delete(vm) || !this.#parked.delete(vm))
        continue;
      if (this.#reused.delete(vm)) this.#named.delete(vm);
      if (--this.#credit < -this.#races.excusedNodes)
        this.#breach = "a start added more than was asked";
    }
  }

  /** Where sizes may be relative, the nodes of a cancelled launch that did not come are asked for again. */
  allowRelaunches() {
    const cloud = this.#cloud as any;
    const begin = cloud.begin.bind(cloud);
    cloud.begin = (next: unknown) => {
      if (cloud.behaviour.preempts)
        for (const { work } of cloud.active) this.#credit += work.launches ?? 0;
      return begin(next);
    };
  }

  /** A deallocate that the cloud turned down has parked nothing. */
  notParked(id: string) {
    for (const vm of this.#parked)
      if (vm.providerID === id && vm.power === "running" && !this.#starting.has(vm))
        this.#parked.delete(vm);
  }

  /** A negative count takes back what was refused. */
  asked(nodes: number) {
    this.#credit += nodes;
  }

  /** Each increase is sent or fails by its deadline. */
  checkProgress(provider: NodeGroupProvider) {
    for (const { what, ageMs } of provider.nodeGroups()[0]?.control?.backlog().writes ?? []) {
      assert.ok(!what.startsWith("add") || ageMs <= DEADLINE_MS, `still waiting to ${what}`);
    }
  }

  /** A size brings back no capacity that was withdrawn. `awaited` nodes are not shown yet. */
  resizing(size: number, group: Group, awaited: number) {
    const { writes, withdrawn } = group.control.backlog();
    const parked = [...this.#parked].filter(({ state }) => state !== "gone").length;
    const shown = group.instances().length + Math.max(parked, group.parked().length) + awaited;
    // Behind a delete, a shortfall of another's may not be shown yet.
    const asked = writes.reduce(
      (sum, { what }) => sum + Number(/^add (\d+)/.exec(what)?.[1] ?? 0),
      0,
    );
    const wanted = Math.max(shown, this.#cloud.size - (withdrawn?.nodes ?? 0) + asked);
    if (size >= this.#cloud.size && size > wanted + this.#races.excusedNodes)
      this.#breach = `a size of ${size} has unwanted places`;
  }

  checkSafety() {
    const cloud = this.#cloud;
    for (const vm of cloud.vms()) if (vm.state === "ready") this.#delivered.add(vm);
    assert.ok(cloud.unnamedRemovals.length === 0, "a lower size removed VMs");
    for (const { type, from, to, vms } of cloud.writes.slice(this.checkedWrites)) {
      assert.ok(
        vms.every((vm) => this.#wasNamed(vm)),
        "unnamed VMs were deleted",
      );
      assert.ok(
        to <= from || to - this.#gap <= this.#bounds.max,
        `a ${type} went above the maximum, to ${to}`,
      );
      this.#credit -= Math.max(0, to - from);
      const surplus = -this.#credit - this.#races.excusedNodes;
      assert.ok(to <= from || surplus <= 0, `a ${type} added ${surplus} more than was asked`);
    }
    this.#noteStarts();
    assert.ok(!this.#breach, this.#breach);
    this.checkedWrites = cloud.writes.length;
  }

  /** A provider that has written nothing may leave alone even a gap that it could close. */
  checkConverged(provider: Provider, asked: boolean) {
    const [group] = provider.nodeGroups();
    const isHidden = ({ providerID }: SimulatedVm) =>
      provider.resolve(providerID).reason === "parked";
    const parked = this.#cloud.vms().filter(isHidden);
    assert.ok(
      parked.every((vm) => vm.power === "deallocated" && this.#wasNamed(vm)),
      "a VM is hidden that is not parked",
    );
    const vms = this.#cloud.vms().filter((vm) => !isHidden(vm));
    const states = vms.map(({ providerID, state: truth }) => {
      const found = provider.resolve(providerID);
      const { state, error } = (found.group && found.instance) || {};
      // OKE will still remove a VM whose delete failed, and only a writer deletes it again.
      if (this.#cloud.kind === "node-pool" && truth === "failed" && state === "deleting" && !asked)
        return "running";
      // A VM that never came up is off, and may be shown as a failed creation.
      return error ? "stopped" : state;
    });
    const { writes = [], withdrawn } = group?.control?.backlog() ?? {};
    const gap = withdrawn && (withdrawn.never || !asked) ? withdrawn.nodes : 0;
    // Where a delete leaves the size alone, one that fails can leave more VMs than the size.
    const size = Math.max(this.#cloud.size - gap - parked.length, vms.length);
    assert.deepEqual(
      { instances: group?.instances().length ?? 0, states, writes },
      {
        instances: size,
        states: vms.map(({ power }) => (power === "running" ? "running" : "stopped")),
        writes: [],
      },
    );
    // A decrease may have taken failed VMs off the target.
    const off = size - (group?.targetSize() ?? 0);
    assert.ok(
      off >= 0 && off <= vms.filter(({ state }) => state === "failed").length,
      `the target is off by ${off}`,
    );
  }

  /** Where sizes are relative, the maximum does not apply to places that nothing will fill. */
  get #gap() {
    const { behaviour, shortfall } = this.#cloud as any;
    return behaviour.relativeSizes ? Math.max(0, shortfall - this.#coming) : 0;
  }

  /** Launches that have no VM yet. */
  get #coming() {
    const { active } = this.#cloud as any;
    return active.reduce((sum: number, { work }: any) => sum + (work.unlisted ?? 0), 0);
  }

  #wasNamed(vm: SimulatedVm) {
    if (this.#named.has(vm)) return true;
    const reused = [...this.#named].some(({ providerID }) => providerID === vm.providerID);
    return reused && (this.#hidden.has(vm) || this.#races.cameWhileLate(vm));
  }
}
