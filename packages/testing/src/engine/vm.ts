import { randomUUID } from "node:crypto";
import { merge } from "./json.js";
import type { Json, Model, PowerState, SimulatedVm, Tags } from "./types.js";

export interface CloudError {
  readonly code: string;
  readonly message: string;
}

/** A group's model, and how many changes led to it. */
export type Revision = Model & { readonly revision: number };

/** A stop or start that is under way. */
export interface PowerChange {
  readonly before: PowerState | undefined;
  readonly during: PowerState;
  readonly after: PowerState;
  /** Why it failed, once it has. */
  error?: CloudError;
}

export type VmNames = Pick<SimulatedVm, "providerID" | "nodeName" | "name" | "instanceId">;

/** A VM as a read shows it, which may be as it was. */
export type VmView = Readonly<Omit<Vm, "set" | "evict" | "group">>;

/** What a VM needs of its group. */
interface Owner {
  readonly tags: Tags;
  readonly model: Revision;
  capacity: number;
  change(mutate: () => void): void;
  adjust(delta: number): void;
  discard(vm: Vm): void;
}

export class Vm<G extends Owner = Owner> implements SimulatedVm {
  readonly providerID: string;
  readonly nodeName: string;
  readonly name: string;
  readonly instanceId: string;
  readonly uid: string = randomUUID();
  createdAt: number = Date.now();
  /** Its number in the group, which a later VM may get again. */
  readonly serial: number;
  /** The group's tags when it was made. */
  readonly firstTags: Tags;
  /** The group's model when it was made. */
  readonly model: Revision;
  state: SimulatedVm["state"] = "ready";
  power: PowerState | undefined = "running";
  powerChange: PowerChange | undefined = undefined;
  /** It ran before a client stopped it, so a later failure is no failed creation. */
  hasRun = false;
  error: CloudError | undefined = undefined;
  request: Json | undefined = undefined;
  body: Json | undefined = undefined;
  /** It is being deleted, and the size has yet to drop for it. */
  owesDrop = false;
  readonly #group: G;

  constructor(group: G, serial: number, names: VmNames) {
    this.#group = group;
    this.serial = serial;
    this.firstTags = group.tags;
    this.model = group.model;
    this.providerID = names.providerID;
    this.nodeName = names.nodeName;
    this.name = names.name;
    this.instanceId = names.instanceId;
  }

  get group(): G {
    return this.#group;
  }

  set(changes: Parameters<SimulatedVm["set"]>[0]): void {
    this.#group.change(() => {
      if (this.state === "gone") return;
      if ("power" in changes) this.power = changes.power;
      if (changes.body) this.body = merge(this.body ?? {}, changes.body);
      this.createdAt = changes.createdAt ?? this.createdAt;
      if (!changes.state) return;
      const counted = takesPlace(this);
      this.state = changes.state;
      this.owesDrop = false;
      this.#group.capacity += Number(takesPlace(this)) - Number(counted);
    });
  }

  evict({ keepSize = false } = {}): void {
    this.#group.change(() => {
      if (this.state === "gone") return;
      if (takesPlace(this) && !keepSize) this.#group.adjust(-1);
      this.#group.discard(this);
    });
  }
}

/** Whether it counts against its group's size. */
export function takesPlace(vm: VmView): boolean {
  return vm.state !== "deleting" || vm.owesDrop;
}
