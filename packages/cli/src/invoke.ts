import { NodeGroupsError } from "@nodegroups/core";
import type { Command } from "commander";
import type { CommandDefinition, Context, ExitStatus } from "./command.js";
import { loadCommands } from "./commands/index.js";
import { applyConfig } from "./config/apply.js";
import { describeFailure, failureJson, jsonText } from "./failure.js";
import { withDurations } from "./flags/durations.js";
import type { Io } from "./io.js";
import { layOut } from "./output/layout.js";
import { jsonLogger, plainLogger, reworded } from "./output/logger.js";
import { ShortNames } from "./output/names.js";
import { Progress } from "./output/progress.js";
import { Screen } from "./output/screen.js";
import { Suggestions } from "./output/suggestions.js";

/** Runs a command's action, reports its failure and closes what it opened. */
export async function invoke(
  definition: CommandDefinition,
  command: Command,
  io: Io,
): Promise<ExitStatus> {
  const all = await loadCommands();
  const config = await applyConfig(definition, command, all, io);
  const flags = withDurations(command);
  const suggest = new Suggestions(command, all, config?.reusablePath, io.env);
  const names = new ShortNames();
  const progress = new Progress(io.stderr, io.env, names);
  const log = definition.longRunning
    ? await jsonLogger(io.stderr, flags.logLevel)
    : plainLogger(new Screen(io.stderr, io.env), progress, flags.logLevel);
  // Warnings, errors and JSON logs keep whole ids, which a search or a support ticket needs.
  const logger = reworded(log, (message, level) =>
    suggest.within(level === "info" && !definition.longRunning ? names.shorten(message) : message),
  );
  const closers: (() => unknown)[] = [];
  let printed = false;
  const context: Context = {
    env: io.env,
    signal: io.signal,
    logger,
    progress,
    suggest,
    names,
    commands: all,
    defer: (close) => closers.unshift(close),
    printRaw: (text) => io.stdout.write(text),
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
    const origin = failure.status === 2 ? await config?.originOf(failure.message) : undefined;
    const message = suggest.within(failure.message) + (origin ? ` ${origin}` : "");
    progress.stop();
    log.error(failure.fields, message);
    // Standard output holds one document, so a partial result stands.
    if (flags.output === "json" && !printed) {
      io.stdout.write(`${failureJson({ ...failure, message })}\n`);
    }
    if (error instanceof Error && !(error instanceof NodeGroupsError)) {
      log.debug({ stack: error.stack }, "Where it failed");
    }
    return failure.status;
  } finally {
    progress.stop();
    for (const close of closers) await close();
  }
}
