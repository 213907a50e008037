import type { Gauge } from "prom-client";
import type { Headroom, NodeGroup } from "../contract/provider.js";

const CAUSES = ["quota", "restriction", "shortage"] as const;

interface HeadroomGauge {
  readonly name: string;
  readonly help: string;
  readonly labels: readonly string[];
  fill(gauge: Gauge, groups: readonly NodeGroup[]): void;
}

/** A scrape reads nothing, so a group has these only once its headroom has been asked for. */
function perGroup(
  series: (headroom: Headroom) => readonly (readonly [value: number, ...labels: string[]])[],
): HeadroomGauge["fill"] {
  return (gauge, groups) => {
    for (const group of groups) {
      const known = group.control?.knownHeadroom();
      for (const [value, ...labels] of known ? series(known) : []) {
        gauge.labels(group.cloud, group.id, ...labels).set(value);
      }
    }
  };
}

export const HEADROOM_GAUGES: readonly HeadroomGauge[] = [
  {
    name: "group_headroom",
    help: "How many more nodes the group could have now.",
    labels: ["cloud", "group"],
    fill: perGroup(({ nodes }) => [[nodes]]),
  },
  {
    name: "group_headroom_limited",
    help: "1 if this cause keeps the group short of its maximum.",
    labels: ["cloud", "group", "cause"],
    fill: perGroup(({ limitedBy }) => CAUSES.map((cause) => [Number(cause === limitedBy), cause])),
  },
  {
    name: "group_headroom_unknown",
    help: "How many things that could limit the group could not be checked.",
    labels: ["cloud", "group"],
    fill: perGroup(({ unknown }) => [[unknown.length]]),
  },
];
