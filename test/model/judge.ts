import assert from "node:assert/strict";
import type { Instance, NodeGroupProvider } from "@nodegroups/core";
import type { SimulatedGroup, SimulatedVm } from "@nodegroups/testing";
import type { Races } from "./races.js";

const names = (vms: readonly SimulatedVm[]) => vms.map(({ name }) => name);

/** What must hold, judged by the cloud's own records. */
export class Judge {
  checkedWrites = 0;
  readonly #cloud: SimulatedGroup;
  readonly #races: Races;
  readonly #bounds: { min: number; max: number };
  readonly #everSeen = new Set<SimulatedVm>();
  readonly #delivered = new Set<SimulatedVm>();
  readonly #named = new Set<SimulatedVm>();
  /** Named, and not yet in a delete. Sending a pre-empted delete again is no new decision. */
  readonly #awaited = new Set<SimulatedVm>();

  constructor(cloud: SimulatedGroup, races: Races, bounds: { min: number; max: number }) {
    this.#cloud = cloud;
    this.#races = races;
    this.#bounds = bounds;
  }

  /** A caller names an id, and means the VM that the provider shows under it, not a later one. */
  name(id: string, shown: Instance | undefined) {
    const shownAt = shown?.createdAt === undefined ? Infinity : Date.parse(shown.createdAt);
    const holders = [...this.#everSeen].filter((vm) => vm.providerID === id);
    const meant = holders.findLast(({ createdAt }) => createdAt <= shownAt) ?? holders[0];
    if (meant) for (const set of [this.#named, this.#awaited]) set.add(meant);
  }

  checkSafety() {
    const [cloud, races, { min, max }] = [this.#cloud, this.#races, this.#bounds];
    assert.deepEqual(names(cloud.unnamedRemovals), [], "a lower size removed VMs");
    for (const { type, from, to, vms } of cloud.writes.slice(this.checkedWrites)) {
      const unnamed = vms.filter((vm) => !this.#wasNamed(vm));
      assert.deepEqual(names(unnamed), [], "unnamed VMs were deleted");

      const ceiling = max + (type === "create" ? races.excusedCreations : 0);
      assert.ok(to <= from || to <= ceiling, `a ${type} went above the maximum, to ${to}`);

      const decided = vms.filter((vm) => this.#awaited.delete(vm));
      const binds = to < from && decided.some((vm) => this.#delivered.has(vm));
      const floor = min - races.excusedBelowMin;
      assert.ok(!binds || to >= floor, `a delete went below the minimum, to ${to}`);
    }
    this.checkedWrites = cloud.writes.length;
    for (const vm of cloud.vms()) {
      this.#everSeen.add(vm);
      if (vm.state === "ready") this.#delivered.add(vm);
    }
  }

  checkConverged(provider: NodeGroupProvider) {
    const { size } = this.#cloud;
    const vms = this.#cloud.vms();
    const [group] = provider.nodeGroups();
    const states = vms.map(({ providerID }) => {
      const found = provider.resolve(providerID);
      const { state, error } = (found.group && found.instance) || {};
      // A VM that never came up is off, and may be shown as a failed creation.
      return error ? "stopped" : state;
    });
    assert.deepEqual(
      { target: group?.targetSize() ?? 0, instances: group?.instances().length ?? 0, states },
      {
        target: size,
        instances: size,
        states: vms.map(({ power }) => (power === "running" ? "running" : "stopped")),
      },
    );
  }

  #wasNamed(vm: SimulatedVm) {
    if (this.#named.has(vm)) return true;
    return (
      this.#races.hidesReuse(vm) &&
      [...this.#named].some(({ providerID }) => providerID === vm.providerID)
    );
  }
}
