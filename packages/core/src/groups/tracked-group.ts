import type { CloudClient } from "../client/cloud-client.js";
import type { DriverGroup, Match } from "../contract/driver.js";
import { NodeGroupsError } from "../contract/errors.js";
import { answersTo } from "../contract/names.js";
import type { Instance } from "../contract/provider.js";
import { adopt, distrust } from "../gate/adopt.js";
import { nodeDeleted } from "../gate/parking.js";
import { type Gate, newGate, type Vm } from "../gate/state.js";
import { mayBeRunning } from "../gate/terms.js";
import type { JournalRecord, Notes } from "../journal/record.js";
import { JournalStore } from "../journal/store.js";
import { type Observation, observe } from "../reconcile/observe.js";
import { neverResend } from "../reconcile/requests.js";
import { newState, type State } from "../reconcile/state.js";
import { instancesByKey, parkedInstances, targetSize } from "../reconcile/view.js";
import { parkingOf } from "./parking-policy.js";
import { Reporter } from "./reporter.js";

/** Holds one group's state, and keeps what callers see and the journal in step with it. */
export class TrackedGroup {
  readonly client: CloudClient;
  readonly reporter: Reporter;
  /** What callers see, by the key that a lookup uses. */
  byKey: ReadonlyMap<string, Instance> = new Map();
  instances: readonly Instance[] = [];
  parked: readonly Instance[] = [];
  targetSize = 0;
  /** 0 until it has been read. */
  readAt = 0;
  stale = false;
  /** Something suggests that the members changed. */
  dirty = false;
  retiredAt: number | undefined;
  #state: State;
  readonly #store: JournalStore | undefined;
  readonly #onChange: () => void;

  constructor(client: CloudClient, definition: DriverGroup, match: Match, onChange: () => void) {
    const { cloud, settings } = client;
    const { journal, requestTimeoutMs } = settings;
    // An inventory refuses every write, so it need not first wait for earlier ones to show.
    const gate = newGate({ hasJournal: journal !== undefined || client.driver.offline === true });
    this.client = client;
    this.reporter = new Reporter(client, definition.id);
    this.#state = newState({ cloud, definition, match, gate });
    this.#store =
      journal && new JournalStore(journal, `${cloud}/${definition.key}`, requestTimeoutMs);
    this.#onChange = onChange;
  }

  get state(): State {
    return this.#state;
  }

  update(state: State): void {
    const before = this.#state;
    if (state === before) return;
    this.#state = state;
    this.client.supply.changed(this, before);
    this.byKey = instancesByKey(state);
    this.instances = Object.freeze([...this.byKey.values()]);
    this.parked = Object.freeze(parkedInstances(state));
    this.targetSize = targetSize(state);
    this.#onChange();
  }

  observe(observation: Observation, match = this.#state.match): void {
    const { client, instances, state } = this;
    const parking = parkingOf(client, observation.reading.group);
    const observed = observe(
      { ...state, match, parking },
      observation,
      client.settings,
      client.clock(),
    );
    this.update(observed.state);
    this.#shareMarks(state);
    this.reporter.observed(this, { state, instances }, observation.reading, observed);
    this.readAt = Date.now();
    this.stale = false;
  }

  nodeDeleted(vm: Vm): void {
    const before = this.#state;
    this.update({ ...before, gate: nodeDeleted(before.gate, vm) });
    this.#shareMarks(before);
  }

  /** A provider that parks tells the journal of a mark's progress, even if it has sent nothing. */
  #shareMarks(before: State): void {
    const phases = ({ gate }: State): string => gate.marks.map(({ phase }) => phase).join();
    const mayWrite = this.#state.parking && !this.client.settings.dryRun;
    if (mayWrite && phases(before) !== phases(this.#state)) this.#store?.touch();
  }

  /** Undefined while the driver does not know. */
  get spot(): boolean | undefined {
    const { definition } = this.#state;
    const { driver } = this.client;
    return definition.spot ?? (driver.isSpot ? driver.isSpot(definition) : false);
  }

  get readOnlyReason(): string | undefined {
    const { definition } = this.#state;
    const lifted = this.client.settings.allowWrites.some((name) => answersTo(definition, name));
    return lifted ? undefined : definition.readOnlyReason;
  }

  checkExists(): void {
    if (this.retiredAt === undefined) return;
    throw new NodeGroupsError(
      "not-found",
      `${this.#state.id} is no longer a node group: it was deleted, or no spec selects it now.`,
    );
  }

  checkWritable(): void {
    this.checkExists();
    const reason = this.readOnlyReason?.replace(/\.$/, "");
    if (!reason) return;
    throw new NodeGroupsError(
      "read-only",
      `${this.#state.id} is read-only: ${reason}. To write to it all the same, name it in ` +
        "--allow-writes (allowWrites).",
    );
  }

  /** Takes in what others have saved in the journal. */
  async loadJournal(signal: AbortSignal | undefined): Promise<void> {
    const record = await this.#store?.load(signal);
    if (!record) return;
    const clock = this.client.clock();
    this.dirty = true;
    if (record !== "damaged") return this.#adopt(record);
    this.update({ ...this.#state, gate: distrust(this.#state.gate, clock) });
    this.reporter.problem(
      "unavailable",
      `The journal's record ${this.#store?.name} is damaged or from a later release, so writes to ` +
        `${this.#state.id} wait ${(2 * clock.settleMs) / 1000} s for any that it held. It is then replaced.`,
    );
  }

  #adopt(record: JournalRecord): void {
    const { driver } = this.client;
    const { definition, vmWrites } = this.#state;
    const gate = adopt(this.#state.gate, record, this.client.clock());
    const open = mayBeRunning(gate);
    for (const { serial } of vmWrites) open.delete(serial);
    const followed = record.operations.flatMap(({ serial, reference }) => {
      const operation = open.has(serial) && driver.follow?.(definition, reference);
      return operation ? { serial, operation: { ...operation, reference }, attempts: 0 } : [];
    });
    const { expected } = record;
    // Another writer's size may have withdrawn a node of ours, which must not be sent for again.
    const wasResized = gate.lastResize !== this.#state.gate.lastResize;
    const state = wasResized ? neverResend(this.#state) : this.#state;
    this.update({ ...state, gate, expected, vmWrites: [...vmWrites, ...followed] });
  }

  /** Makes `gate` the group's, once the journal has it. False if another writer has saved since. */
  async saveGate(gate: Gate): Promise<boolean> {
    if (this.#store && !(await this.#store.save(gate, this.#notes, this.client.clock())))
      return false;
    this.update({ ...this.#state, gate });
    return true;
  }

  /** A damaged record must go on holding the other writers, so it is not replaced yet. */
  get journalIsBehind(): boolean {
    const { gate } = this.#state;
    return !gate.damaged && this.#store?.isBehind(gate, this.#notes) === true;
  }

  /**
   * Tells the journal what became of our writes, so that no other writer need wait for them. The
   * record is safe without this, so a failure is only logged.
   */
  async updateJournal(): Promise<void> {
    try {
      for (let attempt = 0; attempt < 3 && this.journalIsBehind; attempt++) {
        const { gate } = this.#state;
        if (!(await this.saveGate({ ...gate, counter: gate.counter + 1 }))) {
          await this.loadJournal(undefined);
        }
      }
    } catch (error) {
      const { id } = this.#state;
      const cause = (error as NodeGroupsError).message.replace(/^.*?: /, "");
      this.client.settings.logger.warn({ group: id }, `The journal of ${id} is behind: ${cause}`);
    }
  }

  get #notes(): Notes {
    const { vmWrites, expected, gate } = this.#state;
    const operations = vmWrites.flatMap(({ serial, operation: { reference } }) =>
      reference ? { serial, reference } : [],
    );
    return { operations, expected: gate.deletes.length > 0 ? expected : undefined };
  }
}
