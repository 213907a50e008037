import { randomUUID } from "node:crypto";
import { type Failure, History, type View } from "./history.js";
import { merge } from "./json.js";
import { cancel, end, type Operation, type Work } from "./operation.js";
import type {
  AppliedWrite,
  Behaviour,
  GroupOptions,
  Json,
  Model,
  SimulatedGroup,
  SimulatedOperation,
  Tags,
} from "./types.js";
import { type CloudError, type Revision, takesPlace, Vm, type VmNames } from "./vm.js";

/** What differs between kinds of group. */
export interface Traits {
  readonly id: string;
  readonly kind: string;
  /** The cloud holds a size for it, and launches and removes VMs to meet it. */
  readonly sized: boolean;
  /** What `leavesFailed` leaves. */
  readonly leaves: "vm" | "slot" | "nothing";
  readonly noCapacity: CloudError;
  /** A VM's id is its number, which `reuseIds` may give out again. */
  readonly numbered?: boolean;
  names(serial: number, name: string | undefined): VmNames;
  /** Throws the cloud's refusal if its quota or restrictions bar this many more VMs. */
  admit?(count: number, request: Json | undefined): void;
  /** For a cloud that finds that out as it launches: how many more it lets by, and why no more. */
  room?(): { readonly vms: number; readonly error: CloudError } | undefined;
}

/** What a group needs of its cloud. */
interface Cloud {
  readonly behaviour: Behaviour;
  readonly groups: Set<Group>;
  readonly operations: Map<string, Operation>;
  readonly active: Set<Operation>;
  readonly vms: Map<string, Vm>;
  readonly unnamedRemovals: Vm[];
  advance(): void;
}

const DEPARTED_KEPT = 3;
const OPERATIONS_KEPT = 100;

/** The state of one group and a test's controls over it. A client's writes are in writes.ts. */
export class Group implements SimulatedGroup {
  readonly id: string;
  readonly kind: string;
  readonly name: string;
  readonly traits: Traits;
  readonly writes: AppliedWrite[] = [];
  /** With those that have gone, oldest first. */
  readonly everMade: Vm[] = [];
  readonly unnamedRemovals: Vm[] = [];
  /** The latest operations, oldest first. */
  readonly log: Operation[] = [];
  active: Operation[] = [];
  members: Vm<Group>[] = [];
  behaviour: Behaviour;
  tags: Tags;
  model: Revision = { revision: 0 };
  capacity: number;
  version = 1;
  failure: Failure | undefined;
  failedSlots = 0;
  /** VMs that creates delivered under the present `launchFailure`. */
  spared = 0;
  #body: Json | undefined;
  #departed: Vm[] = [];
  #nextSerial = 0;
  readonly #cloud: Cloud;
  readonly #history = new History();

  constructor(cloud: Cloud, options: GroupOptions, traits: Traits) {
    this.#cloud = cloud;
    this.traits = traits;
    this.id = traits.id;
    this.kind = traits.kind;
    this.name = options.name;
    this.tags = options.tags ?? {};
    this.#body = options.body;
    this.behaviour = { ...cloud.behaviour, ...options.behaviour };
    this.capacity = options.size ?? 0;
    for (let n = 0; n < this.capacity; n++) this.spawn();
    cloud.groups.add(this);
    this.publish(Date.now());
  }

  get size(): number {
    this.#cloud.advance();
    return this.#size;
  }

  get #size(): number {
    return this.traits.sized ? this.capacity : this.members.filter(takesPlace).length;
  }

  get etag(): string {
    return `"${this.version}"`;
  }

  /** The size once the deletes in flight have ended. */
  get heading(): number {
    return this.#size - this.members.filter((vm) => vm.owesDrop).length;
  }

  /** Negative when there are more VMs than the size. */
  get shortfall(): number {
    return this.#size - this.members.filter(takesPlace).length;
  }

  vms(): Vm[] {
    this.#cloud.advance();
    return [...this.members];
  }

  operations(): SimulatedOperation[] {
    this.#cloud.advance();
    return this.active.map(({ id, type, status }) => ({ id, type, status }));
  }

  finish(count = Infinity): void {
    this.#cloud.advance();
    const finishing = this.active.filter(({ work }) => !work.stuck).slice(0, count);
    for (const operation of finishing) end(operation, Date.now());
  }

  behave(changes: Behaviour): void {
    this.change(() => {
      this.behaviour = { ...this.behaviour, ...changes };
      if ("launchFailure" in changes) this.spared = 0;
    });
  }

  resize(size: number): void {
    this.change(() => {
      this.capacity = size;
      this.version++;
      this.failure = undefined;
      const placed = this.members.filter(takesPlace);
      for (const vm of placed.slice(size)) this.discard(vm);
      for (let n = placed.length; n < size; n++) this.spawn();
    });
  }

  addVm(options: Parameters<SimulatedGroup["addVm"]>[0] = {}): Vm {
    return this.change(() => Object.assign(this.spawn(options.name), { body: options.body }));
  }

  update({ tags, body }: Parameters<SimulatedGroup["update"]>[0]): void {
    this.change(() => {
      this.tags = tags ?? this.tags;
      if (body) this.#body = merge(this.#body ?? {}, body);
      this.version++;
    });
  }

  changeModel(changes: Model): void {
    this.change(() => {
      this.model = { ...this.model, ...changes, revision: this.model.revision + 1 };
      this.version++;
    });
  }

  remove(): void {
    for (const operation of this.active) cancel(operation, "dropped");
    for (const vm of this.members) this.discard(vm);
    this.#cloud.groups.delete(this);
  }

  /** What a client's read shows now. */
  view(): View {
    return this.#history.read(this.live(), this.behaviour);
  }

  live(): View {
    return {
      size: this.#size,
      etag: this.etag,
      tags: this.tags,
      body: this.#body,
      busy: this.active.some(({ type }) => type !== "power"),
      failure: this.failure,
      vms: this.members,
      departed: this.#departed,
      failedSlots: this.failedSlots && Math.min(this.failedSlots, Math.max(0, this.shortfall)),
    };
  }

  change<T>(mutate: () => T): T {
    this.#cloud.advance();
    const result = mutate();
    this.publish(Date.now());
    return result;
  }

  /** Call after every change, so that lagging reads come to show it. */
  publish(at: number): void {
    if (this.behaviour.lagMs) this.#history.record(at, this.live());
    else this.#history.clear();
  }

  /** Moves the size for a VM that leaves or comes back. */
  adjust(delta: number): void {
    this.capacity = Math.max(0, this.capacity + delta);
    if (this.behaviour.deletesBumpEtag) this.version++;
  }

  spawn(name?: string): Vm<Group> {
    let serial = this.#nextSerial;
    if (this.behaviour.reuseIds && this.traits.numbered) {
      const taken = new Set(this.members.map((vm) => vm.serial));
      for (serial = 0; taken.has(serial); ) serial++;
    }
    this.#nextSerial = Math.max(this.#nextSerial, serial + 1);
    const vm = new Vm(this, serial, this.traits.names(serial, name));
    this.members.push(vm);
    this.everMade.push(vm);
    this.#cloud.vms.set(vm.providerID.toLowerCase(), vm);
    return vm;
  }

  /** Takes away a VM, leaving the size alone. */
  discard(vm: Vm): void {
    Object.assign(vm, { state: "gone", power: undefined, owesDrop: false });
    this.members = this.members.filter((member) => member !== vm);
    this.#departed = [...this.#departed, vm].slice(-DEPARTED_KEPT);
  }

  /** Removes what exceeds the size, or `count`. It picks the oldest, which hurts most. */
  trim(count = -this.shortfall): void {
    const candidates = this.members.filter((vm) => vm.state !== "deleting");
    for (const vm of candidates.slice(0, Math.max(0, count))) {
      this.discard(vm);
      this.unnamedRemovals.push(vm);
      this.#cloud.unnamedRemovals.push(vm);
    }
  }

  begin(work: Work): Operation {
    const { preempts } = this.behaviour;
    if (preempts && this.traits.sized) for (const earlier of this.active) cancel(earlier, preempts);
    const operation: Operation = {
      id: randomUUID(),
      type: work.type,
      status: "running",
      group: this,
      work,
      startedAt: Date.now(),
    };
    this.active = [...this.active, operation];
    if (this.log.push(operation) > OPERATIONS_KEPT) this.log.shift();
    this.#cloud.active.add(operation);
    this.#cloud.operations.set(operation.id, operation);
    this.publish(operation.startedAt);
    return operation;
  }

  retire(operation: Operation): void {
    this.active = this.active.filter((other) => other !== operation);
    this.#cloud.active.delete(operation);
  }
}
