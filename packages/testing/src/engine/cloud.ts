import type { Group } from "./group.js";
import { advance, type Operation } from "./operation.js";
import type { Behaviour, CloudControls } from "./types.js";
import type { Vm } from "./vm.js";

/** Everything in one simulated cloud, apart from how it is spoken to. */
export class Cloud {
  /** Includes the unnamed ones that hold loose VMs. */
  readonly groups = new Set<Group>();
  readonly operations = new Map<string, Operation<Group>>();
  readonly active = new Set<Operation<Group>>();
  /** By lower-case providerID: the last VM that had it, gone or not. */
  readonly vms = new Map<string, Vm<Group>>();
  readonly unnamedRemovals: Vm[] = [];
  readonly behaviour: Behaviour;

  constructor(behaviour: Behaviour = {}) {
    this.behaviour = behaviour;
  }

  advance(): void {
    advance(this.active);
  }

  controls(): CloudControls {
    const groups = (): Group[] => [...this.groups].filter(({ name }) => name !== "");
    return {
      unnamedRemovals: this.unnamedRemovals,
      groups,
      group(name) {
        const found = groups().find((group) => group.name === name || group.id === name);
        if (!found) throw new Error(`The simulator has no group named ${name}`);
        return found;
      },
      vms: () => [...this.groups].flatMap((group) => group.vms()),
      finish: () => {
        for (const { group } of [...this.active]) group.finish();
      },
    };
  }
}
