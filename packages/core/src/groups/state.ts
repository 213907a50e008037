import { hasCode } from "../calls/failures.js";
import type { Call, DriverGroup, Match, Operation } from "../contract/driver.js";
import { type ErrorCode, NodeGroupsError } from "../contract/errors.js";
import { type Origin, withOrigin } from "../contract/hooks.js";
import type { DiscoveryReport, Instance, InstanceError } from "../contract/provider.js";
import { answersTo } from "../discovery/select.js";
import { adopt, distrust } from "../gate/gate.js";
import { type Gate, NEW_GATE } from "../gate/state.js";
import { Keeper } from "../journal/keeper.js";
import { refuse } from "../ledger/accept.js";
import { outsideChanges } from "../ledger/changes.js";
import { instancesByKey } from "../ledger/instances.js";
import {
  type Books,
  emptyLedger,
  type Ledger,
  type Placeholder,
  targetSize,
} from "../ledger/ledger.js";
import { gapAdvice } from "../ledger/plan-size.js";
import { plural, printable } from "../parse/text.js";
import { type Absorbed, absorb, type Sighting } from "./absorb.js";
import type { Link } from "./link.js";
import { hasEnded, OperationPoller } from "./operations.js";

export type Problem = DiscoveryReport["problems"][number];

interface Listeners {
  instances(byKey: ReadonlyMap<string, Instance>): void;
  cancelled(deletes: Absorbed["cancelled"][number]): void;
}

/** What is known of one group, and the reads that keep it up to date. */
export class GroupState implements Books {
  readonly link: Link;
  readonly keeper: Keeper | undefined;
  definition: DriverGroup;
  match: Match;
  instances: readonly Instance[] = [];
  targetSize = 0;
  /** 0 until it has been read. */
  readAt = 0;
  /** When a write last had a read or an acceptance from the cloud, on the monotonic clock. */
  writerHeardAt = Number.NEGATIVE_INFINITY;
  stale = false;
  /** Something suggests that the members changed. */
  dirty = false;
  retiredAt: number | undefined;
  /** A digest of the listing that the members were last read under. */
  version = "";
  #books: Books;
  #problems: Problem[] = [];
  readonly #poller: OperationPoller;
  readonly #on: Listeners;

  constructor(link: Link, definition: DriverGroup, match: Match, on: Listeners) {
    const { journal, requestTimeoutMs } = link.settings;
    this.link = link;
    this.keeper =
      journal && new Keeper(journal, `${link.cloud}/${definition.key}`, requestTimeoutMs);
    this.definition = definition;
    this.match = match;
    this.#books = { ledger: emptyLedger({ cloud: link.cloud, id: definition.id }), gate: NEW_GATE };
    this.#poller = new OperationPoller(definition.id, link.holds);
    this.#on = on;
  }

  get id(): string {
    return this.ledger.group.id;
  }

  get ledger(): Ledger {
    return this.#books.ledger;
  }

  get gate(): Gate {
    return this.#books.gate;
  }

  update({ ledger = this.ledger, gate = this.gate }: Partial<Books>): void {
    const before = this.#books;
    this.#books = { ledger, gate };
    this.link.supply.changed(this, before);
    const byKey = instancesByKey(this.#books);
    this.instances = Object.freeze([...byKey.values()]);
    this.targetSize = targetSize(this.#books);
    this.#on.instances(byKey);
  }

  get readOnlyReason(): string | undefined {
    const { definition } = this;
    const lifted = this.link.settings.allowWrites.some((name) => answersTo(definition, name));
    return lifted ? undefined : definition.readOnlyReason;
  }

  checkExists(): void {
    if (this.retiredAt === undefined) return;
    throw new NodeGroupsError(
      "not-found",
      `${this.id} is no longer a node group: it was deleted, or no spec selects it now.`,
    );
  }

  checkWritable(): void {
    this.checkExists();
    const reason = this.readOnlyReason?.replace(/\.$/, "");
    if (!reason) return;
    throw new NodeGroupsError(
      "read-only",
      `${this.id} is read-only: ${reason}. To write to it all the same, name it in ` +
        "--allow-writes (allowWrites).",
    );
  }

  get writeSubject(): string {
    return `write ${this.id}`;
  }

  /** The cloud's last "not yet" to a write, while that holds. */
  writeHold(): NodeGroupsError | undefined {
    return this.link.holds.on(this.writeSubject);
  }

  /** Whether the cloud refused a write only because it is at work on the group. */
  isBusy(error: unknown): boolean {
    if (!hasCode(error, "conflict")) return false;
    const launching = error.status === 409 && this.gate.read.launching;
    return launching || this.link.driver.isBusy?.(error) === true;
  }

  /** Takes in what others have saved in the journal. */
  async recall(signal: AbortSignal | undefined): Promise<void> {
    const news = await this.keeper?.news(signal);
    if (!news) return;
    const clock = this.link.clock();
    if (news === "damaged") {
      this.note(
        "unavailable",
        `The journal's record ${this.keeper?.name} is damaged or from a later release, so writes ` +
          `to ${this.id} wait ${(2 * clock.settleMs) / 1000} s for any that it held. It is then replaced.`,
      );
    }
    const gate = news === "damaged" ? distrust(this.gate, clock) : adopt(this.gate, news, clock);
    this.update({ gate });
    this.dirty = true;
  }

  /** Whether any accepted write has ended, so that only a read begun from now on can follow it. */
  async poll(call: Call, operations = this.#operations()): Promise<boolean> {
    if (operations.length === 0) return false;
    await this.#poller.poll(operations, call);
    return [...this.#poller.statuses(operations).values()].some(hasEnded);
  }

  /** Give `listedAt` if the group was just listed under this `call`, and need not be read again. */
  async read(group: DriverGroup, call: Call, listedAt?: number): Promise<Sighting> {
    const sighting = await this.#read(group, call, listedAt);
    const { reading, statuses } = sighting;
    if (!reading.failure || reading.launching) return sighting;
    // Our launch may have ended since it was polled, and may be all that knows the cause.
    const running = this.ledger.launches
      .map(({ operation }) => operation)
      .filter((operation) => (statuses.get(operation)?.status ?? "running") === "running");
    return (await this.poll(call, running)) ? this.read(group, call) : sighting;
  }

  /** Reads everything again, ahead of any refresh. Only `withCause` does it wait for a launch's poll. */
  readFresh(signal: AbortSignal, { withCause = false } = {}): Promise<Sighting> {
    return this.link.read("write", signal, (call) =>
      withCause ? this.read(this.definition, call) : this.#read(this.definition, call),
    );
  }

  async #read(group: DriverGroup, call: Call, listedAt?: number): Promise<Sighting> {
    const { driver, specs, holds } = this.link;
    const statuses = this.#poller.statuses(this.#operations());
    const startedAt = listedAt ?? performance.now();
    const how = { specs, fresh: listedAt === undefined };
    const reading = await holds.heed(`read ${this.id}`, () => driver.read(group, how, call));
    const { size, growth } = reading.group;
    if (growth === "size" && !(Number.isSafeInteger(size) && size >= 0)) {
      throw new NodeGroupsError(
        "unavailable",
        `${driver.cloud} gave no usable size for ${this.id}.`,
      );
    }
    if (!reading.members && this.ledger.members?.length) {
      throw new NodeGroupsError(
        "unavailable",
        `${driver.cloud} left out the members of ${this.id}.`,
      );
    }
    return { reading, startedAt, statuses };
  }

  absorb(sighting: Sighting): void {
    const before = this.#books;
    const failedBefore = new Set(this.instances.filter(({ error }) => error).map(({ id }) => id));
    const seen = absorb(
      before,
      sighting,
      { lowering: this.link.settings.lowering, max: this.match.max },
      this.link.clock(),
    );
    this.definition = sighting.reading.group;
    this.update(seen);
    for (const deletes of seen.cancelled) this.#on.cancelled(deletes);

    const failed = this.instances.filter(({ id, error }) => error && !failedBefore.has(id));
    const error = seen.failedLaunch?.error ?? failed[0]?.error;
    const newNodes = failed.length > 0;
    const { failure, launching } = sighting.reading;
    if (newNodes || (failure && !launching)) this.link.supply.sawFailure(this, { newNodes });
    if (error && newNodes) this.scaleUpFailed(failed.length, error);
    // Its nodes were withdrawn, or were shown as failed before the cause was known.
    else if (error) this.link.supply.failed(this, error, seen.failedLaunch?.operation);
    if (error && this.readAt > 0) {
      const what = newNodes ? plural(failed.length, "node") : "A resize";
      this.#failedLate(`${what} of ${this.id} failed`, error);
    }
    for (const { member, error } of seen.failedRemovals) {
      this.#failedLate(`Deleting ${member.id} failed, so it is back in ${this.id}`, error);
    }
    if (this.readAt > 0) this.#announceChanges(before);
    this.readAt = Date.now();
    this.stale = false;
  }

  scaleUpFailed(nodes: number, error: InstanceError): void {
    const { cloud, settings } = this.link;
    this.link.supply.failed(this, error);
    settings.emit({ type: "scale-up-failed", cloud, group: this.id, nodes, error });
  }

  /** Shows nodes that were reported as coming, and that the cloud would not take, as failed. */
  refuse(chosen: readonly Placeholder[], { code, cloudCode, message }: NodeGroupsError): void {
    if (chosen.length === 0) return;
    const error = { code: cloudCode ?? code, message, outOfResources: code === "out-of-resources" };
    this.update({ ledger: refuse(this.ledger, chosen, error, this.link.clock()) });
    this.scaleUpFailed(chosen.length, error);
    this.note(code, `${plural(chosen.length, "node")} of ${this.id} failed: ${message}`);
  }

  /** Keeps a late failure for the next report. */
  note(code: ErrorCode, text: string): void {
    const message = printable(text);
    const { cloud, settings } = this.link;
    settings.logger.warn({ cloud, group: this.id, code }, message);
    const origin: Origin = { cloud, kind: "late", logged: settings.hasLogger };
    this.#problems.push(withOrigin({ scope: this.id, code, message }, origin));
  }

  /** Each late failure once, and a gap for as long as it blocks growth. */
  takeProblems(): readonly Problem[] {
    const problems = this.#problems.splice(0);
    const { max } = this.match;
    const advice = this.gate.size >= max && this.targetSize < max && gapAdvice(this);
    if (!advice || this.retiredAt !== undefined) return problems;
    const message = printable(`${this.id} cannot grow to its maximum of ${max}. ${advice}`);
    const gap: Problem = { scope: this.id, code: "out-of-bounds", message };
    return [...problems, withOrigin(gap, { cloud: this.link.cloud, kind: "setting" })];
  }

  #operations(): readonly Operation[] {
    const { launches, removals } = this.ledger;
    return [...launches, ...removals].map(({ operation }) => operation);
  }

  #announceChanges(before: Books): void {
    const { cloud, settings } = this.link;
    const { lost, from, to } = outsideChanges(before, this.#books);
    for (const id of lost) settings.emit({ type: "instance-lost", cloud, group: this.id, id });
    if (from !== to) settings.emit({ type: "outside-change", cloud, group: this.id, from, to });
  }

  #failedLate(what: string, { code, message, outOfResources }: InstanceError): void {
    this.note(outOfResources ? "out-of-resources" : "unavailable", `${what} (${code}): ${message}`);
  }
}
