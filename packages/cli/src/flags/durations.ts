import { NodeGroupsError } from "@nodegroups/core";
import { parseDuration } from "@nodegroups/core/driver";
import { LONGEST_TIMER_MS } from "@nodegroups/core/internal";
import type { Command, OptionValues } from "commander";
import { DurationOption } from "./values.js";

// Durations are parsed here and not by commander, so that `--help` need not load core.

export function durationMs(text: string): number {
  const ms = Math.ceil(parseDuration(text));
  if (ms > LONGEST_TIMER_MS) throw new RangeError("the longest allowed is 596h.");
  return ms;
}

/** The command's flags, with each duration in milliseconds. */
export function withDurations(command: Command): OptionValues {
  const flags = { ...command.opts() };
  for (const option of command.options) {
    const name = option.attributeName();
    if (!(option instanceof DurationOption) || typeof flags[name] !== "string") continue;
    try {
      flags[name] = durationMs(flags[name]);
    } catch (error) {
      throw new NodeGroupsError("invalid-argument", `${option.long}: ${(error as Error).message}`);
    }
  }
  return flags;
}
