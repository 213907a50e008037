import type { CloudClient } from "../client/cloud-client.js";
import type { DriverGroup, Operation, Reading } from "../contract/driver.js";
import type { ErrorCode, NodeGroupsError } from "../contract/errors.js";
import { withOrigin } from "../contract/origins.js";
import type {
  DiscoveryReport,
  HistoryEntry,
  Instance,
  InstanceError,
} from "../contract/provider.js";
import { finder } from "../gate/state.js";
import type { Grower } from "../headroom/account.js";
import { plural, printable } from "../parse/text.js";
import { outsideChanges } from "../reconcile/changes.js";
import type { Observed } from "../reconcile/observe.js";
import type { State } from "../reconcile/state.js";
import { withStatus } from "../reconcile/view.js";

/** Of failures, and of other writes, so that a busy night does not push its one failure out. */
const HISTORY_KEPT = 10;

export type Problem = DiscoveryReport["problems"][number];

type Entry = Omit<HistoryEntry, "ageMs" | "requestId"> & {
  readonly requestId?: string | undefined;
};
type Seen = { readonly state: State; readonly instances: readonly Instance[] };

/** Tells of what happens to one group: in events, the log, its history and the next report. */
export class Reporter {
  readonly #client: CloudClient;
  readonly #id: string;
  readonly #problems: Problem[] = [];
  readonly #history: (Entry & { readonly at: number })[] = [];
  #warnedOfSpares = false;

  constructor(client: CloudClient, id: string) {
    this.#client = client;
    this.#id = id;
  }

  /** Each problem is reported once. */
  takeProblems(): Problem[] {
    return this.#problems.splice(0);
  }

  history(): HistoryEntry[] {
    return this.#history.map(({ at, requestId, ...entry }) => ({
      ageMs: Math.round(performance.now() - at),
      ...entry,
      ...(requestId && { requestId }),
    }));
  }

  record({ what, message, ...rest }: Entry): void {
    const texts = { what: printable(what), ...(message && { message: printable(message) }) };
    this.#history.unshift({ at: performance.now(), ...texts, ...rest });
    const oldest = this.#history.filter(({ code }) => !code === !rest.code)[HISTORY_KEPT];
    if (oldest) this.#history.splice(this.#history.indexOf(oldest), 1);
  }

  /** Logs something that no caller is waiting to hear, and keeps it for the next report. */
  problem(code: ErrorCode, text: string): void {
    const message = printable(text);
    const { cloud, settings } = this.#client;
    settings.logger.warn({ cloud, group: this.#id, code }, message);
    const origin = { cloud, kind: "late", logged: settings.hasLogger } as const;
    this.#problems.push(withOrigin({ scope: this.#id, code, message }, origin));
  }

  requestFailed(what: string, { code, message, requestId }: NodeGroupsError): void {
    this.record({ what, code, message, requestId });
  }

  scaleUpFailed(group: Grower, nodes: number, error: InstanceError): void {
    const { cloud, settings, supply } = this.#client;
    supply.failed(group, error);
    settings.emit({ type: "scale-up-failed", cloud, group: this.#id, nodes, error });
  }

  warnOfSpares(): void {
    if (this.#warnedOfSpares) return;
    this.#warnedOfSpares = true;
    this.#client.settings.logger.warn(
      { cloud: this.#client.cloud, group: this.#id },
      `${this.#id} overprovisions: the cloud starts spare VMs and then removes some, even after ` +
        "they have joined. Turn overprovision off; doctor prints the command.",
    );
  }

  /** `group` has just taken in a read. */
  observed(
    group: Grower & Seen,
    before: Seen,
    reading: Reading<DriverGroup>,
    observed: Observed,
  ): void {
    this.#launchFailures(group, before, reading, observed);
    const { state } = group;
    for (const { member, error, operation } of observed.failedDeletes) {
      let effect = `so it is back in ${this.#id}`;
      if (finder(state.gate.pendingDeletion)(member)) effect = "but the cloud will still remove it";
      else if (member.state === "deleting") effect = "though reads still show it as deleting";
      this.#failedLate(
        `delete ${member.id}`,
        `Deleting ${member.id} failed, ${effect}`,
        error,
        operation,
      );
    }
    for (const { member, action, error, operation } of observed.failedPowerChanges) {
      const what = `${action} ${member.id}`;
      this.#failedLate(what, `Could not ${what}, so it is to be deleted`, error, operation);
    }
    if (group.readAt === 0) return;

    const { cloud, settings } = this.#client;
    const about = { cloud, group: this.#id };
    const { lost, stopped, from, to } = outsideChanges(before.state, state);
    for (const id of lost) settings.emit({ type: "instance-lost", ...about, id });
    for (const id of stopped) settings.emit({ type: "instance-stopped", ...about, id });
    if (from !== to) settings.emit({ type: "outside-change", ...about, from, to });
    const { filled, gap = 0 } = state.gate.sizeTest ?? {};
    // At the maximum, the nodes that were asked for take some of the gap themselves.
    const extra = gap - withStatus(before.state, "queued").filter(({ unsure }) => unsure).length;
    if (filled && !before.state.gate.sizeTest?.filled && extra > 0) {
      this.problem(
        "conflict",
        `${this.#id} has more VMs than were asked for, because the cloud also filled ` +
          `${plural(extra, "place")} in its size that had none. Delete those that you do not need.`,
      );
    }
  }

  #launchFailures(
    group: Grower & Seen,
    before: Seen,
    { failure, launching }: Reading<DriverGroup>,
    { failedLaunches }: Observed,
  ): void {
    const { supply } = this.#client;
    const known = new Set(before.instances.filter(({ error }) => error).map(({ id }) => id));
    const failed = group.instances.filter(({ id, error }) => error && !known.has(id));
    const newNodes = failed.length > 0;
    if (newNodes || (failure && !launching)) supply.sawFailure(group, { newNodes });

    const [first, ...others] = failedLaunches;
    const error = first?.error ?? failed[0]?.error;
    if (!error) return;
    if (newNodes) this.scaleUpFailed(group, failed.length, error);
    // Their nodes were withdrawn, or were shown as failed before the cause was known.
    for (const launch of newNodes ? others : failedLaunches) {
      supply.failed(group, launch.error, launch.operation);
    }
    if (group.readAt === 0) return;
    const nodes = newNodes ? plural(failed.length, "node") : undefined;
    const message = `${nodes ?? "A resize"} of ${this.#id} failed`;
    const operation = first?.operation ?? before.state.launches.at(-1)?.operation;
    this.#failedLate(`launch ${nodes ?? "nodes"} in ${this.#id}`, message, error, operation);
  }

  #failedLate(
    what: string,
    said: string,
    error: InstanceError,
    operation: Operation | undefined,
  ): void {
    const code = error.outOfResources ? "out-of-resources" : "unavailable";
    const message = `${said} (${error.code}): ${error.message}`;
    this.problem(code, message);
    this.record({ what, code, message, requestId: operation?.requestId });
  }
}
