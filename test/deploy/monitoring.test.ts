import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { describe, expect, onTestFinished, test } from "vitest";
import { FenceMetrics } from "../../packages/cli/src/commands/fence-controller/metrics.js";
import { TerminationMetrics } from "../../packages/cli/src/commands/termination-handler/metrics.js";
import { file, scratch, spawnCli } from "../cli/run.js";
import { condaAvailable, condaInstall, onPath } from "../support/conda.js";
import { daemon } from "../support/control-plane/processes.js";
import { until } from "../support/control-plane.js";
import { AUTOSCALER, helmMissing, useHelm } from "./helm.js";

const PROMETHEUS = ["prometheus"];
const on = { enabled: true };
const EVERYTHING = {
  autoscaler: AUTOSCALER,
  fenceController: on,
  monitoring: {
    podMonitor: { ...on, labels: { release: "prometheus" } },
    alerts: on,
    dashboard: on,
  },
};
/** What Prometheus adds to each series of a pod. */
const TARGET_LABELS = ["namespace", "pod", "container", "instance"];

/** Two hours of a healthy release, as promtool writes series, with a sample each minute. */
const HEALTHY = {
  'up{container="serve"}': "1x120",
  "nodegroups_standby{}": "0x120",
  "nodegroups_ready{}": "1x120",
  "nodegroups_groups{}": "1x120",
  'nodegroups_scope_age_seconds{cloud="azure",scope="nodes"}': "120x120",
  'nodegroups_scope_problems{cloud="azure",scope="nodes"}': "0x55 1x5 0x60",
  'nodegroups_cloud_throttled_total{cloud="azure"}': "0x57 3x63",
  'nodegroups_group_offered{group="web"}': "1x120",
  'nodegroups_group_failed_scale_ups_total{group="web"}': "0x20 1x100",
  'nodegroups_group_write_denied{group="web"}': "0x120",
  'nodegroups_group_oldest_write_seconds{group="web"}': "240x120",
  'nodegroups_group_min_size{group="web"}': "0x120",
  'nodegroups_group_max_size{group="web"}': "5x120",
  'nodegroups_group_target_size{group="web"}': "3x120",
  'nodegroups_group_headroom{group="web"}': "1x120",
  'nodegroups_group_headroom_limited{group="web",cause="quota"}': "1x120",
  "nodegroups_termination_last_poll_timestamp_seconds{}": "0+60x120",
  "nodegroups_fence_watching{}": "1x120",
  'nodegroups_fence_decisions_total{type="fenced"}': "0x120",
  'nodegroups_fence_decisions_total{type="failed",reason="cloud"}': "0x120",
};

/** What happens, the series that differ for it (by name, or by `type`), and the alerts that fire an hour in. */
const CASES: [string, Record<string, string>, string[]][] = [
  ["all is well", {}, []],
  ["a scrape fails", { up: "0x120" }, ["Down"]],
  ["the only replica stands by", { standby: "1x120" }, ["NotScaling"]],
  ["serve is gone", { standby: "0x20" }, ["NotScaling"]],
  ["a hand-over takes a while", { standby: "0x55 1x65" }, []],
  ["no group was ever read", { ready: "0x120", groups: "0x120" }, ["NotReady", "NoGroups"]],
  [
    "a scope is forbidden",
    { scope_age_seconds: "0+60x120", scope_problems: "1x120" },
    ["ScopeUnread", "ScopeProblems"],
  ],
  ["throttling lasts", { cloud_throttled_total: "0+1x120" }, ["Throttled"]],
  ["a group is read-only", { group_offered: "0x120" }, ["GroupLeftOut"]],
  ["a first scale-up fails", { group_failed_scale_ups_total: "0x55 1x65" }, ["ScaleUpFailed"]],
  ["a write waits", { group_oldest_write_seconds: "0x45 0+60x75" }, ["WriteStuck"]],
  ["quota runs out", { group_headroom: "0x120" }, ["NoHeadroom"]],
  [
    "a group is full",
    { group_target_size: "5x120", group_headroom: "0x120", group_headroom_limited: "0x120" },
    ["GroupAtMaximum"],
  ],
  ["a group has a fixed size", { group_target_size: "5x120", group_min_size: "5x120" }, []],
  [
    "only a standby sees trouble in a group",
    {
      standby: "1x120",
      group_offered: "0x120",
      group_headroom: "0x120",
      group_failed_scale_ups_total: "0+1x120",
      group_target_size: "5x120",
    },
    ["NotScaling"],
  ],
  ["polls stop", { termination_last_poll_timestamp_seconds: "0x120" }, ["HandlerBlind"]],
  ["the watch is lost", { fence_watching: "0x120" }, ["FenceBlind"]],
  ["a node is fenced", { fenced: "0x55 1x65" }, ["NodeFenced"]],
  ["a fence fails", { failed: "0x30 1x90" }, ["FenceFailed"]],
  ["a write is denied", { group_write_denied: "0x55 1x65" }, ["WriteDenied"]],
];

const rulesOf = (objects: any) =>
  objects["PrometheusRule/ng-monitoring"].spec.groups.flatMap(({ rules }) => rules);
const dashboardOf = (objects: any) =>
  JSON.parse(objects["ConfigMap/ng-monitoring"].data["nodegroups.json"]);
const all = (text: string, pattern: RegExp) =>
  [...text.matchAll(pattern)].map(([, found]) => found);

/** The labels of each series that the three commands export. */
async function exported() {
  const { output } = spawnCli([
    "serve",
    "--demo",
    "--address=127.0.0.1:0",
    "--health-address=127.0.0.1:0",
  ]);
  const [, port] = await until("the health port", () => /"port":(\d+)/.exec(output.stderr));
  const signs = [/^nodegroups_ready 1/m, /^nodegroups_scope_/m, /^nodegroups_group_headroom/m];
  const served = await until("the groups' metrics", async () => {
    const text = await (await fetch(`http://127.0.0.1:${port}/metrics`)).text();
    return signs.every((sign) => sign.test(text)) && text;
  });
  const handler = new TerminationMetrics();
  handler.count({ type: "drained" });
  const fence = new FenceMetrics(() => ({ watching: true, workers: 1, readyWorkers: 1 }));
  const text = [
    served,
    await handler.registry.metrics(),
    await fence.registry.metrics(),
    "up 1",
  ].join("\n");
  return new Map(
    [...text.matchAll(/^(\w+)(.*)/gm)].map(([, name, rest]) => [name, all(rest, /(\w+)="/g)]),
  );
}

describe.skipIf(helmMissing)("the chart's monitoring", () => {
  const { render } = useHelm();

  test("is off unless asked for, and scrapes a port of every container", async () => {
    expect(Object.keys(await render({})).join()).not.toContain("monitoring");
    const objects = await render(EVERYTHING);
    const { metadata, spec } = objects["PodMonitor/ng-monitoring"];
    expect(metadata.labels.release).toBe("prometheus");
    const pods = Object.values(objects).flatMap((each) => each.spec?.template ?? []);
    expect(pods).toHaveLength(3);
    for (const pod of pods) {
      expect(pod.metadata.labels).toMatchObject(spec.selector.matchLabels);
      for (const { ports } of [...pod.spec.containers, ...(pod.spec.initContainers ?? [])]) {
        expect(spec.podMetricsEndpoints.map(({ port }) => port)).toContain(ports[0].name);
      }
    }
  });

  test("leaves out the alerts of parts that are off, and those that are disabled", async () => {
    const without = (name: string) =>
      render({ monitoring: { alerts: { ...on, disabled: [name] } } });
    expect(rulesOf(await without("NodegroupsDown"))).toMatchObject([
      { alert: "NodegroupsHandlerBlind" },
    ]);
    await expect(without("Nodegroups")).rejects.toThrow("is no alert");
  });

  test("each alert fires when it should, and only then", async ({ skip }) => {
    skip(
      !onPath("promtool"),
      "No promtool. Debian's prometheus package has it, and conda-forge's does not.",
    );
    const objects = await render(EVERYTHING);
    const tests = CASES.map(([name, changes, alerts]) => ({
      name,
      interval: "1m",
      input_series: Object.entries(HEALTHY).map(([series, values]) => ({
        series: series.replace("{", '{namespace="ops",instance="a",'),
        values: changes[/^(?:.*type="|nodegroups_)?(\w+)/.exec(series)![1]] ?? values,
      })),
      promql_expr_test: [
        {
          expr: 'count by (alertname) (ALERTS{alertstate="firing"})',
          eval_time: "1h",
          exp_samples: alerts.map((alert) => ({
            labels: `{alertname="Nodegroups${alert}"}`,
            value: 1,
          })),
        },
      ],
    }));
    const rules = file("rules.json", objects["PrometheusRule/ng-monitoring"].spec);
    const { stdout } = await promisify(execFile)("promtool", [
      "test",
      "rules",
      file("tests.json", { rule_files: [rules], tests }),
    ]);
    expect(stdout).toContain("SUCCESS");
    const fired = CASES.flatMap(([, , alerts]) => alerts.map((alert) => `Nodegroups${alert}`));
    expect(new Set(fired)).toEqual(new Set(rulesOf(objects).map(({ alert }) => alert)));
  });

  test.runIf(process.env.CI || condaAvailable(PROMETHEUS))(
    "Prometheus loads the rules, and the dashboard's queries",
    { timeout: 300_000 },
    async () => {
      const objects = await render(EVERYTHING);
      const queries = dashboardOf(objects)
        .panels.flatMap(({ targets }) => targets)
        .map(({ expr }) => ({ record: "query", expr: expr.replaceAll("$__rate_interval", "2m") }));
      const rules = file("rules.json", {
        groups: [{ name: "all", rules: [...rulesOf(objects), ...queries] }],
      });
      const prometheus = daemon(join(await condaInstall(PROMETHEUS), "prometheus"), [
        `--config.file=${file("config.json", { rule_files: [rules] })}`,
        `--storage.tsdb.path=${scratch()}`,
        "--web.listen-address=127.0.0.1:0",
      ]);
      onTestFinished(prometheus.stop);
      // It exits on a rule that it cannot parse.
      await until(
        "Prometheus",
        () => prometheus.check() ?? prometheus.output().includes("Server is ready"),
      );
    },
  );

  test("every metric and label that the alerts and the dashboard name exists", async () => {
    const [objects, metrics] = await Promise.all([render(EVERYTHING), exported()]);
    const { panels, templating } = dashboardOf(objects);
    const queries = [
      ...rulesOf(objects).map(({ expr, annotations }) => [expr, annotations.summary]),
      ...panels.flatMap(({ targets }) =>
        targets.map(({ expr, legendFormat }) => [expr, legendFormat]),
      ),
      ...templating.list.filter(({ type }) => type === "query").map(({ query }) => [query]),
    ];
    for (const [query, caption = ""] of queries) {
      const names = all(query, /\b(nodegroups_\w+|up\b)/g);
      expect(names, query).not.toEqual([]);
      expect(
        names.filter((name) => !metrics.has(name)),
        query,
      ).toEqual([]);
      const known = [...TARGET_LABELS, "__name__", ...names.flatMap((name) => metrics.get(name))];
      const labels = [
        ...all(query, /(\w+)(?:=~?|!=)"/g),
        ...all(query, /\b(?:by|on) \((.*?)\)/g).flatMap((list) => list.split(", ")),
        ...all(caption, /{{ ?(?:\$labels\.)?(\w+)/g),
      ];
      expect(
        labels.filter((label) => !known.includes(label)),
        query,
      ).toEqual([]);
    }
  });
});
