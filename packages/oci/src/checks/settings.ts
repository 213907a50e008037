import type { Check } from "@nodegroups/core";
import { type Examined, inProse } from "@nodegroups/core/driver";
import type { NodePoolGroup, OciGroup } from "../pools/group.js";
import type { Blueprint } from "../templates/blueprint.js";
import type { CheckedPool } from "./pool.js";

type Finding = Pick<Check, "message" | "fix">;

const TOLERATE = "Run only pods that can bear that there, or use on-demand capacity.";

/** Oracle's service limits. The Limits API has no name for either, so they cannot be read. */
const MOST_NODES = {
  "node-pool": [1000, "a node pool"],
  "instance-pool": [500, "an instance pool"],
} as const;

/** The pool's own limit, if that is under its maximum. */
export function limitChecks({ group, maxSize }: Examined<OciGroup>): Check[] {
  const [most, what] = MOST_NODES[group.kind];
  // A pool that is already past it has had its limit raised.
  if (maxSize <= most || group.size > most) return [];
  return [
    {
      id: "hazard",
      subject: group.id,
      status: "warn",
      message: `By default OCI allows ${most} nodes in ${what}, so scale-ups may fail short of its maximum of ${maxSize}.`,
      fix: `Lower the maximum to ${most} and add another pool, or ask Oracle to raise the limit.`,
    },
  ];
}

/** The settings under which OCI removes, restarts or replaces a pool's VMs by itself. */
export function settingChecks({ group, options }: CheckedPool): Check[] {
  const about = { id: "hazard", subject: group.id } as const;
  if (!options) {
    const message =
      "Could not tell whether OCI removes or restarts its VMs by itself: its instance configuration could not be read.";
    return [{ ...about, status: "unknown", message, fix: 'Grant "read instance-configurations".' }];
  }
  const findings = group.kind === "node-pool" ? ofNodePool(group) : ofConfiguration(options);
  return findings.map((finding) => ({ ...about, status: "warn", ...finding }));
}

function ofNodePool({ cycling, preemptibleIn, zones = [] }: NodePoolGroup): Finding[] {
  const findings: Finding[] = [];
  if (cycling) {
    findings.push({
      message:
        "Node cycling is on, so OKE replaces or reimages the nodes that differ from the pool's settings. It refuses a lower size meanwhile.",
      fix: "Turn isNodeCyclingEnabled off once an upgrade has ended.",
    });
  }
  if (preemptibleIn.length === 0) return findings;
  if (zones.every((zone) => preemptibleIn.includes(zone))) {
    const message = "Its nodes are preemptible, so OCI terminates them when it needs the capacity.";
    return [...findings, { message, fix: TOLERATE }];
  }
  const message = `Its nodes are preemptible in ${inProse(preemptibleIn)} only. OCI terminates those when it needs the capacity, and the template and price fit only the first placement.`;
  return [...findings, { message, fix: "Give preemptible and on-demand nodes a pool each." }];
}

const CONFIGURATION: readonly (readonly [keyof Blueprint, Finding])[] = [
  [
    "preemptible",
    {
      message:
        "Its VMs are preemptible, so OCI terminates them when it needs the capacity, and nothing drains them first.",
      fix: TOLERATE,
    },
  ],
  [
    "rebootsForMaintenance",
    {
      message:
        "Its instance configuration opts out of live migration, so OCI reboots its VMs for maintenance.",
      fix: "Run the termination handler, or give the pool a configuration that prefers live migration.",
    },
  ],
  [
    "recoversStopped",
    {
      message:
        "Its recoveryAction is STOP_INSTANCE, so OCI leaves a VM stopped after maintenance. It still counts in the pool's size.",
      fix: "Give the pool a configuration whose recoveryAction is RESTORE_INSTANCE.",
    },
  ],
];

function ofConfiguration(options: readonly Blueprint[]): Finding[] {
  return CONFIGURATION.flatMap(([setting, finding]) =>
    options.some((option) => option[setting]) ? finding : [],
  );
}
