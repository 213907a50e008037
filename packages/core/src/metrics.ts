/**
 * Prometheus metrics of any provider. It is an entry point of its own, so that only a program that
 * wants them loads prom-client.
 * @module
 */
import { Counter, Gauge, Histogram, Registry } from "prom-client";
import { hasCode } from "./calls/failures.js";
import { NodeGroupsError } from "./contract/errors.js";
import type { ProviderEvent } from "./contract/options.js";
import type { NodeGroup, NodeGroupProvider } from "./contract/provider.js";

const STATES = ["creating", "running", "stopped", "deleting", "failed"] as const;

const GROUP_GAUGES: readonly [name: string, help: string, (group: NodeGroup) => number][] = [
  ["target_size", "Nodes that the group is aiming for.", (group) => group.targetSize()],
  ["min_size", "The group's lower bound.", (group) => group.minSize],
  ["max_size", "The group's upper bound.", (group) => group.maxSize],
  ["stale", "1 if the last refresh could not read the group.", (group) => Number(group.stale)],
  ["read_only", "1 if writes are refused.", (group) => Number(group.readOnlyReason !== undefined)],
];

/** Prometheus metrics of one provider. */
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
      this.#calls.inc({ cloud, operation: event.operation, result: event.result });
      // A series that starts at zero shows its first rise.
      this.#throttled.inc({ cloud }, Number(event.result === "throttled"));
      this.#callSeconds.observe({ cloud }, event.durationMs / 1000);
    } else if (event.type === "write" && !event.dryRun) {
      this.#writes.inc({ cloud, group: event.group ?? "", action: event.action });
    } else if (event.type === "scale-up-failed") {
      this.#failures.inc({ cloud, group: event.group, code: event.error.code });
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
    let listedAt = performance.now();
    const groups = (): readonly NodeGroup[] => groupsOf(provider);

    this.#gauge(
      "refresh_age_seconds",
      "Since a listing last succeeded, or the start.",
      [],
      (gauge) => gauge.set((performance.now() - listedAt) / 1000),
    );
    this.#gauge("refresh_problems", "Problems in the last refresh.", [], (gauge) =>
      gauge.set(problems),
    );
    for (const [name, help, value] of GROUP_GAUGES) {
      this.#gauge(`group_${name}`, help, ["cloud", "group"], (gauge) => {
        for (const group of groups()) gauge.labels(group.cloud, group.id).set(value(group));
      });
    }
    this.#gauge("group_instances", "Instances by state.", ["cloud", "group", "state"], (gauge) => {
      for (const group of groups()) {
        const states = group.instances().map(({ state, error }) => (error ? "failed" : state));
        for (const state of STATES) {
          const count = states.filter((each) => each === state).length;
          gauge.labels(group.cloud, group.id, state).set(count);
        }
      }
    });

    const refresh: NodeGroupProvider["refresh"] = async (options) => {
      const report = await provider.refresh(options);
      const listed = report.complete || report.searched.length > 0;
      if (listed) listedAt = performance.now();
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

  #counter(name: string, help: string, labelNames: readonly string[]): Counter {
    const registers = [this.registry];
    return new Counter({ name: `nodegroups_${name}_total`, help, labelNames, registers });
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
