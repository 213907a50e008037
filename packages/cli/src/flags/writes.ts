import { Option } from "commander";
import { DurationOption, repeatable } from "./values.js";

export interface ParkingFlags {
  /** False for `--no-park`. */
  readonly park?: readonly string[] | false;
  readonly parkFor?: number;
}

export function parkingOptions(): Option[] {
  return [
    new Option(
      "--park <group=count>",
      "on Azure, keep up to this many of a group's removed VMs deallocated, and start them first (repeatable)",
    ).argParser((text, earlier: ParkingFlags["park"]) => repeatable(text, earlier || [])),
    new DurationOption(
      "--park-for <duration>",
      "delete a VM that has been parked for longer",
    ).default("72h"),
  ];
}

/** For a command that writes nothing. */
export function journalOption(): Option {
  return new Option("--journal <place>", "as for serve; it says which VMs are parked");
}

/** For `openProvider`, in a command that writes to groups. */
export interface SafetyFlags extends ParkingFlags {
  readonly journal?: string;
  readonly lowering?: "settled" | "never";
  readonly settleTime?: number;
}

export function safetyOptions(): Option[] {
  return [
    new Option(
      "--journal <place>",
      "where recent writes are kept: a directory, configmap:NAMESPACE/NAME or none (default: the Helm chart's in the cluster, else $XDG_STATE_HOME/nodegroups)",
    ),
    new Option("--lowering <when>", "whether a size is lowered to give unmet capacity back")
      .choices(["settled", "never"])
      .default("settled"),
    new DurationOption("--settle-time <duration>", "how long the cloud's reads may lag").default(
      "2m",
    ),
    ...parkingOptions(),
  ];
}

export interface WriteFlags extends SafetyFlags {
  readonly dryRun?: boolean;
  readonly wait?: boolean;
  readonly waitTimeout: number;
}

export function writeOptions(): Option[] {
  return [
    new Option("--dry-run", "print the writes, and send none"),
    new Option("--wait", "wait until the cloud has finished or failed"),
    new DurationOption("--wait-timeout <duration>", "--wait, for at most this long; 0s is for ever")
      .default("15m")
      .implies({ wait: true }),
    ...safetyOptions(),
  ];
}
