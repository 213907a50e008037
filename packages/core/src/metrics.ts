/**
 * Prometheus metrics of any provider. It is an entry point of its own, so that only a program that
 * wants them loads prom-client.
 * @module
 */
import { Counter, Gauge, Histogram, Registry } from "prom-client";
import { hasCode } from "./calls/failures.js";
import { type ErrorCode, NodeGroupsError } from "./contract/errors.js";
import type { ProviderEvent } from "./contract/options.js";
import type { DiscoveryReport, NodeGroup, NodeGroupProvider } from "./contract/provider.js";
import { ScopeHealth } from "./discovery/health.js";
import { HEADROOM_GAUGES } from "./headroom/metrics.js";
import { tallyOf } from "./reconcile/tally.js";

const ACTIONS = ["set-size", "create", "remove", "park", "start"] as const;
/** How a request to a cloud commonly ends. */
const RESULTS: readonly ("ok" | ErrorCode)[] = [
  "ok",
  "throttled",
  "permission-denied",
  "unavailable",
  "outcome-unknown",
  "out-of-resources",
  "conflict",
  "not-found",
  "invalid-argument",
];

const GROUP_GAUGES: readonly [name: string, help: string, (group: NodeGroup) => number][] = [
  ["target_size", "Nodes that the group is aiming for.", (group) => group.targetSize()],
  ["min_size", "The group's lower bound.", (group) => group.minSize],
  ["max_size", "The group's upper bound.", (group) => group.maxSize],
  ["parked", "VMs that are parked, or being parked.", (group) => group.parked?.().length ?? 0],
  ["stale", "1 if the last refresh could not read the group.", (group) => Number(group.stale)],
  ["read_only", "1 if writes are refused.", (group) => Number(group.readOnlyReason !== undefined)],
  [
    "oldest_write_seconds",
    "How long the oldest pending write has waited.",
    (group) =>
      (group.control?.backlog().writes ?? []).reduce(
        (most, { ageMs }) => Math.max(most, ageMs / 1000),
        0,
      ),
  ],
  [
    "withdrawn_nodes",
    "Capacity that is off the target, and still in the cloud's size.",
    (group) => group.control?.backlog().withdrawn?.nodes ?? 0,
  ],
];

/** Prometheus metrics of one provider. A counter starts at zero, or its first rise would not show. */
export class ProviderMetrics {
  readonly registry = new Registry();
  readonly #calls = this.#counter("cloud_calls", "Requests to a cloud, retries included.", [
    "cloud",
    "operation",
    "result",
  ]);
  readonly #throttled = this.#counter("cloud_throttled", "Requests that were throttled.", [
    "cloud",
  ]);
  readonly #writes = this.#counter("writes", "Writes that a cloud accepted.", [
    "cloud",
    "group",
    "action",
  ]);
  readonly #failures = this.#counter("failed_scale_ups", "Scale-ups that a cloud failed.", [
    "cloud",
    "group",
    "code",
  ]);
  /** By the event that each counts. The cloud's codes are not known ahead, so none has them. */
  readonly #groupCounters = {
    "scale-up-failed": this.#counter("group_failed_scale_ups", "Failed scale-ups, of any code.", [
      "cloud",
      "group",
    ]),
    "outside-change": this.#counter("group_outside_changes", "Resizes by something else.", [
      "cloud",
      "group",
    ]),
    "instance-lost": this.#counter("group_lost_instances", "VMs that went without our delete.", [
      "cloud",
      "group",
    ]),
    "instance-stopped": this.#counter(
      "group_stopped_instances",
      "VMs that stopped by themselves.",
      ["cloud", "group"],
    ),
  };
  readonly #refreshes = this.#counter("refreshes", "Refreshes that ended.", ["result"]);
  readonly #callSeconds = new Histogram({
    name: "nodegroups_cloud_call_duration_seconds",
    help: "How long requests to a cloud took.",
    labelNames: ["cloud"],
    buckets: [0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 20],
    registers: [this.registry],
  });

  #observing = false;

  /** Give it to `createProvider` as `onEvent`. */
  readonly count = (event: ProviderEvent): void => {
    const { cloud } = event;
    if (event.type === "call") {
      const { operation } = event;
      for (const result of RESULTS) this.#calls.inc({ cloud, operation, result }, 0);
      this.#calls.inc({ cloud, operation, result: event.result });
      this.#throttled.inc({ cloud }, Number(event.result === "throttled"));
      this.#callSeconds.observe({ cloud }, event.durationMs / 1000);
    } else if (event.type === "write") {
      if (!event.dryRun)
        this.#writes.inc({ cloud, group: event.group ?? "", action: event.action });
    } else {
      const labels = { cloud, group: event.group };
      this.#groupCounters[event.type]?.inc(labels);
      if (event.type === "scale-up-failed")
        this.#failures.inc({ ...labels, code: event.error.code });
    }
  };

  /** Wraps the provider, to report its groups and the refreshes that go through the wrapper. */
  observe<P extends NodeGroupProvider>(provider: P): P {
    if (this.#observing) {
      const message = "These metrics already observe a provider. Make a ProviderMetrics for each.";
      throw new NodeGroupsError("invalid-argument", message);
    }
    this.#observing = true;
    let problems = 0;
    const health = new ScopeHealth();
    for (const result of ["complete", "partial", "failed"]) this.#refreshes.inc({ result }, 0);
    const groups = (): readonly NodeGroup[] => groupsOf(provider);

    this.#gauge(
      "refresh_age_seconds",
      "The age of the scope that has gone unread longest.",
      [],
      (gauge) => gauge.set(health.worstAgeMs / 1000),
    );
    this.#gauge("refresh_problems", "Problems in the last refresh.", [], (gauge) =>
      gauge.set(problems),
    );
    this.#gauge(
      "scope_age_seconds",
      "Since the scope was last read, or the start.",
      ["cloud", "scope"],
      (gauge) => {
        for (const { cloud, scope, readAt } of health.scopes.values())
          gauge.labels(cloud, scope).set((performance.now() - readAt) / 1000);
      },
    );
    this.#gauge("scope_problems", "The scope's present problems.", ["cloud", "scope"], (gauge) => {
      for (const { cloud, scope, problems } of health.scopes.values())
        gauge.labels(cloud, scope).set(problems.length);
    });
    this.#gauge("groups", "Groups that have been read.", [], (gauge) => gauge.set(groups().length));
    for (const [name, help, value] of GROUP_GAUGES) {
      this.#gauge(`group_${name}`, help, ["cloud", "group"], (gauge) => {
        for (const group of groups()) gauge.labels(group.cloud, group.id).set(value(group));
      });
    }
    this.#byState("instances", "Instances by state.", groups, (group) =>
      tallyOf(group.instances()),
    );
    this.#byState("pending_writes", "Writes that are not accepted yet.", groups, (group) => {
      const tally = { "in-flight": 0, held: 0, deferred: 0 };
      for (const { state } of group.control?.backlog().writes ?? []) tally[state]++;
      return tally;
    });
    for (const { name, help, labels, fill } of HEADROOM_GAUGES) {
      this.#gauge(name, help, labels, (gauge) => fill(gauge, groups()));
    }

    const refresh: NodeGroupProvider["refresh"] = async (options) => {
      let report: DiscoveryReport;
      try {
        report = await provider.refresh(options);
      } catch (error) {
        if (options?.signal?.aborted) throw error;
        health.failed(error);
        problems = 1;
        this.#refreshes.inc({ result: "failed" });
        throw error;
      }
      health.take(report);
      for (const { cloud, id } of report.groups) this.#startAtZero({ cloud, group: id });
      const listed = report.complete || report.searched.length > 0;
      problems = report.problems.length;
      this.#refreshes.inc({
        result: report.complete ? "complete" : listed ? "partial" : "failed",
      });
      return report;
    };
    // A proxy passes on what only this provider has, and binding keeps private fields working.
    // Its target is a copy, since a proxy cannot replace a method of a frozen object.
    return new Proxy(
      { ...provider },
      {
        has: (_, key) => key in provider,
        get(_, key) {
          const value: unknown = key === "refresh" ? refresh : Reflect.get(provider, key);
          return typeof value === "function" ? value.bind(provider) : value;
        },
      },
    );
  }

  #startAtZero(labels: { readonly cloud: string; readonly group: string }): void {
    for (const action of ACTIONS) this.#writes.inc({ ...labels, action }, 0);
    for (const counter of Object.values(this.#groupCounters)) counter.inc(labels, 0);
    this.#failures.inc({ ...labels, code: "" }, 0);
  }

  #counter(name: string, help: string, labelNames: readonly string[]): Counter {
    const registers = [this.registry];
    return new Counter({ name: `nodegroups_${name}_total`, help, labelNames, registers });
  }

  #byState(
    name: string,
    help: string,
    groups: () => readonly NodeGroup[],
    tally: (group: NodeGroup) => Readonly<Record<string, number>>,
  ): void {
    this.#gauge(`group_${name}`, help, ["cloud", "group", "state"], (gauge) => {
      for (const group of groups()) {
        for (const [state, count] of Object.entries(tally(group)))
          gauge.labels(group.cloud, group.id, state).set(count);
      }
    });
  }

  /** It is filled anew for each scrape, so a group that has gone leaves no series behind. */
  #gauge(
    name: string,
    help: string,
    labelNames: readonly string[],
    fill: (gauge: Gauge) => void,
  ): void {
    new Gauge({
      name: `nodegroups_${name}`,
      help,
      labelNames,
      registers: [this.registry],
      collect() {
        this.reset();
        fill(this);
      },
    });
  }
}

/** A scrape may come before the first refresh has ended. */
function groupsOf(provider: NodeGroupProvider): readonly NodeGroup[] {
  try {
    return provider.nodeGroups();
  } catch (error) {
    if (hasCode(error, "not-ready")) return [];
    throw error;
  }
}
