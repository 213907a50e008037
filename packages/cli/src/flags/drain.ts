import { Option } from "commander";
import { DurationOption, integer } from "./values.js";

export interface DrainFlags {
  readonly force?: boolean;
  readonly ignoreDaemonsets?: boolean;
  readonly deleteEmptydirData?: boolean;
  readonly gracePeriod: number;
  readonly timeout: number;
  readonly podSelector?: string;
  readonly disableEviction?: boolean;
  readonly skipWaitForDeleteTimeout: number;
  readonly chunkSize: number;
  readonly unreachableTimeout: number;
}

export interface DryRunFlags {
  readonly dryRun?: boolean | "client" | "server";
}

/** The flags of `kubectl drain` that say what happens to pods, for `drainSettings`. */
export function drainOptions(): Option[] {
  return [
    ...toggle("--force", "also evict pods that no controller would recreate"),
    ...toggle("--ignore-daemonsets", "leave DaemonSet pods running"),
    ...toggle("--delete-emptydir-data", "also evict pods with emptyDir volumes, losing their data"),
    new Option("--grace-period <seconds>", "time for each pod to stop; if negative, its own")
      .argParser(integer())
      .default(-1),
    new DurationOption(
      "--timeout <duration>",
      "give up on a node after this long; 0s never does",
    ).default("0s"),
    new Option("--pod-selector <selector>", "evict only the pods with these labels"),
    ...toggle("--disable-eviction", "delete pods instead, bypassing PodDisruptionBudgets"),
    new Option(
      "--skip-wait-for-delete-timeout <seconds>",
      "do not wait for a pod whose grace period ended this long ago; 0 always waits",
    )
      .argParser(integer())
      .default(0),
    new Option("--chunk-size <pods>", "pods to list with each request; 0 lists all at once")
      .argParser(integer({ min: 0 }))
      .default(500),
    new DurationOption(
      "--unreachable-timeout <duration>",
      "give up on an unreachable node after this long",
    ).default("10s"),
  ];
}

export interface RemovalFlags extends DrainFlags {
  readonly ignoreMinSize?: boolean;
  readonly ignoreProtection?: boolean;
  readonly onlyIfEmpty?: boolean;
  readonly concurrency: number;
  readonly volumeDetachTimeout?: number;
}

/** What a removal adds to `drainOptions`, for `removalSettings`. */
export function removalOptions(): Option[] {
  return [
    new Option("--ignore-min-size", "allow a group to drop below its minimum"),
    new Option(
      "--ignore-protection",
      "also remove a node marked scale-down-disabled, or with a safe-to-evict=false pod",
    ),
    new Option("--only-if-empty", "keep a node that runs more than DaemonSet and static pods"),
    new Option("--concurrency <nodes>", "how many nodes to drain at once")
      .argParser(integer({ min: 1 }))
      .default(1),
    new DurationOption(
      "--volume-detach-timeout <duration>",
      "how long to wait for a drained node's volumes to detach (default: 2m, or --timeout if less)",
    ),
  ];
}

/** As in kubectl the value needs its `=`, so that `--dry-run NODE` keeps its node. */
export function dryRunOptions(): Option[] {
  return [
    new Option("--dry-run", "change nothing, and print what would happen"),
    new Option("--dry-run=client", "the same").implies({ dryRun: "client" }),
    new Option("--dry-run=server", "the same, and have the API server check each write").implies({
      dryRun: "server",
    }),
    new Option("--dry-run=none").hideHelp(),
  ];
}

/** A switch that also takes kubectl's `=true` and `=false`. */
function toggle(flag: string, description: string): Option[] {
  const plain = new Option(flag, description);
  return [
    plain,
    new Option(`${flag}=true`).implies({ [plain.attributeName()]: true }).hideHelp(),
    new Option(`${flag}=false`).conflicts(plain.attributeName()).hideHelp(),
  ];
}

/** For `chosenNodes`. */
export function selectorOption(): Option {
  return new Option("-l, --selector <selector>", "choose the nodes by their labels");
}
