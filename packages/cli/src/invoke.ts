import { NodeGroupsError } from "@nodegroups/core";
import { parseDuration } from "@nodegroups/core/driver";
import { LONGEST_TIMER_MS } from "@nodegroups/core/internal";
import type { Command, OptionValues } from "commander";
import type { CommandDefinition, Context, ExitStatus } from "./command.js";
import { describeFailure, failureJson, jsonText } from "./failure.js";
import { DurationOption } from "./flags/values.js";
import type { Io } from "./io.js";
import { layOut } from "./output/layout.js";
import { jsonLogger, plainLogger } from "./output/logger.js";
import { Progress } from "./output/progress.js";
import { Screen } from "./output/screen.js";

/** Runs a command's action, reports its failure and closes what it opened. */
export async function invoke(
  definition: CommandDefinition,
  command: Command,
  io: Io,
): Promise<ExitStatus> {
  const flags = withDurations(command);
  const progress = new Progress(io.stderr, io.env);
  const logger = definition.longRunning
    ? await jsonLogger(io.stderr, flags.logLevel)
    : plainLogger(new Screen(io.stderr, io.env), progress, flags.logLevel);
  const closers: (() => unknown)[] = [];
  let printed = false;
  const context: Context = {
    env: io.env,
    signal: io.signal,
    logger,
    progress,
    defer: (close) => closers.unshift(close),
    print(json, render) {
      progress.stop();
      printed = true;
      const text =
        flags.output === "json" ? jsonText(json) : layOut(render(), new Screen(io.stdout, io.env));
      if (text) io.stdout.write(`${text}\n`);
    },
  };

  try {
    const { run } = await definition.action();
    return await run(context, flags as never, command.args as never);
  } catch (error) {
    const failure = describeFailure(error, io.signal);
    progress.stop();
    logger.error(failure.fields, failure.message);
    // Standard output holds one document, so a partial result stands.
    if (flags.output === "json" && !printed) io.stdout.write(`${failureJson(failure)}\n`);
    if (error instanceof Error && !(error instanceof NodeGroupsError)) {
      logger.debug({ stack: error.stack }, "Where it failed");
    }
    return failure.status;
  } finally {
    progress.stop();
    for (const close of closers) await close();
  }
}

/** Durations are parsed here and not by commander, so that `--help` need not load core. */
function withDurations(command: Command): OptionValues {
  const flags = { ...command.opts() };
  for (const option of command.options) {
    const name = option.attributeName();
    if (!(option instanceof DurationOption) || typeof flags[name] !== "string") continue;
    try {
      flags[name] = Math.ceil(parseDuration(flags[name]));
      if (flags[name] > LONGEST_TIMER_MS) throw new RangeError("the longest allowed is 596h.");
    } catch (error) {
      throw new NodeGroupsError("invalid-argument", `${option.long}: ${(error as Error).message}`);
    }
  }
  return flags;
}
