import type { Call, DriverGroup, Match, Operation, Outcome, Reading } from "../contract/driver.js";
import { type ErrorCode, NodeGroupsError } from "../contract/errors.js";
import type { DiscoveryReport, Instance, InstanceError } from "../contract/provider.js";
import { answersTo } from "../discovery/select.js";
import { instancesByKey } from "../ledger/instances.js";
import { emptyLedger, type Ledger, operations } from "../ledger/ledger.js";
import { observe } from "../ledger/observe.js";
import { plural, printable } from "../parse/text.js";
import type { Link } from "./link.js";
import { OperationPoller } from "./operations.js";

export type Problem = DiscoveryReport["problems"][number];

/** A reading, with the operations that had ended before it began. */
export interface Sighting {
  readonly reading: Reading<DriverGroup>;
  readonly outcomes: ReadonlyMap<Operation, Outcome>;
}

/** What is known of one group, and the reads that keep it up to date. */
export class GroupState {
  readonly link: Link;
  definition: DriverGroup;
  match: Match;
  instances: readonly Instance[] = [];
  /** 0 until it has been read. */
  readAt = 0;
  stale = false;
  /** Something suggests that the members changed. */
  dirty = false;
  retiredAt: number | undefined;
  /** A digest of the listing that the members were last read under. */
  version = "";
  #ledger: Ledger;
  #problems: Problem[] = [];
  readonly #poller = new OperationPoller();
  readonly #onInstances: (byKey: ReadonlyMap<string, Instance>) => void;

  constructor(
    link: Link,
    definition: DriverGroup,
    match: Match,
    onInstances: (byKey: ReadonlyMap<string, Instance>) => void,
  ) {
    this.link = link;
    this.definition = definition;
    this.match = match;
    this.#ledger = emptyLedger({ cloud: link.cloud, id: definition.id });
    this.#onInstances = onInstances;
  }

  get id(): string {
    return this.#ledger.group.id;
  }

  get ledger(): Ledger {
    return this.#ledger;
  }

  set ledger(ledger: Ledger) {
    this.#ledger = ledger;
    const byKey = instancesByKey(ledger);
    this.instances = Object.freeze([...byKey.values()]);
    this.#onInstances(byKey);
  }

  get readOnlyReason(): string | undefined {
    const { definition } = this;
    const lifted = this.link.settings.allowWrites.some((name) => answersTo(definition, name));
    return lifted ? undefined : definition.readOnlyReason;
  }

  get unpolledRemovals(): number {
    return this.#ledger.removals.filter(({ operation }) => this.#poller.unanswered(operation))
      .length;
  }

  checkWritable(): void {
    const reason = this.readOnlyReason?.replace(/\.$/, "");
    if (!reason) return;
    throw new NodeGroupsError(
      "read-only",
      `${this.id} is read-only: ${reason}. To write to it all the same, name it in ` +
        "--allow-writes (allowWrites).",
    );
  }

  /** Whether any accepted write has ended, so that only a read begun from now on can follow it. */
  async poll(call: Call): Promise<boolean> {
    const running = operations(this.#ledger);
    if (running.length > 0) await this.#poller.poll(running, call, this.id);
    return this.#poller.ended(running).size > 0;
  }

  async read(group: DriverGroup, fresh: boolean, call: Call): Promise<Sighting> {
    const { driver, specs } = this.link;
    const outcomes = this.#poller.ended(operations(this.#ledger));
    const reading = await driver.read(group, { specs, fresh }, call);
    const { size, growth } = reading.group;
    if (growth === "size" && !(Number.isSafeInteger(size) && size >= 0)) {
      throw new NodeGroupsError(
        "unavailable",
        `${driver.cloud} gave no usable size for ${this.id}.`,
      );
    }
    if (!reading.members && this.#ledger.members?.length) {
      throw new NodeGroupsError(
        "unavailable",
        `${driver.cloud} left out the members of ${this.id}.`,
      );
    }
    return { reading, outcomes };
  }

  /** Reads everything again, ahead of any refresh. */
  readFresh(signal: AbortSignal): Promise<Sighting> {
    return this.link.read("write", signal, (call) => this.read(this.definition, true, call));
  }

  absorb({ reading, outcomes }: Sighting): void {
    const failedBefore = new Set(this.instances.filter(({ error }) => error).map(({ id }) => id));
    const seen = observe(this.#ledger, reading, outcomes, this.link.clock());
    this.definition = reading.group;
    this.ledger = seen.ledger;
    const failed = this.instances.filter(({ id, error }) => error && !failedBefore.has(id));
    const error = seen.failedLaunches[0] ?? failed[0]?.error;
    if (error && failed.length > 0) this.scaleUpFailed(failed.length, error);
    if (error && this.readAt > 0) {
      const what = failed.length > 0 ? plural(failed.length, "node") : "A resize";
      this.#failedLate(`${what} of ${this.id} failed`, error);
    }
    for (const { member, error } of seen.failedRemovals) {
      this.#failedLate(`Deleting ${member.id} failed, so it is back in ${this.id}`, error);
    }
    this.readAt = Date.now();
    this.stale = false;
  }

  scaleUpFailed(nodes: number, error: InstanceError): void {
    const { cloud, settings } = this.link;
    settings.emit({ type: "scale-up-failed", cloud, group: this.id, nodes, error });
  }

  /** Keeps a late failure for the next report. */
  note(code: ErrorCode, text: string): void {
    const message = printable(text);
    this.link.settings.logger.warn({ cloud: this.link.cloud, group: this.id, code }, message);
    this.#problems.push({ scope: this.id, code, message });
  }

  takeProblems(): readonly Problem[] {
    return this.#problems.splice(0);
  }

  #failedLate(what: string, { code, message, outOfResources }: InstanceError): void {
    this.note(outOfResources ? "out-of-resources" : "unavailable", `${what} (${code}): ${message}`);
  }
}
