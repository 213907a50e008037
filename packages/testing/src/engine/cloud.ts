import type { Group } from "./group.js";
import { advance, type Operation } from "./operation.js";
import type { Behaviour } from "./types.js";
import type { Vm } from "./vm.js";

/** Everything in one simulated cloud, apart from how it is spoken to. */
export class Cloud {
  /** Includes the unnamed ones that hold loose VMs. */
  readonly groups = new Set<Group>();
  readonly operations = new Map<string, Operation>();
  readonly active = new Set<Operation>();
  /** By lower-case providerID: the last VM that had it, gone or not. */
  readonly vms = new Map<string, Vm>();
  readonly unnamedRemovals: Vm[] = [];
  readonly behaviour: Behaviour;

  constructor(behaviour: Behaviour = {}) {
    this.behaviour = behaviour;
  }

  advance(): void {
    advance(this.active);
  }
}
