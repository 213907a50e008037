import { Option } from "commander";
import { DurationOption } from "./values.js";

/** For `openProvider`, in a command that writes to groups. */
export interface SafetyFlags {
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
