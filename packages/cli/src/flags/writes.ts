import { Option } from "commander";
import { DurationOption } from "./values.js";

export interface WriteFlags {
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
  ];
}
