import type { Logger } from "@nodegroups/core";
import { printable } from "@nodegroups/core/internal";
import { inert } from "../failure.js";
import { LOG_LEVELS, type LogLevel } from "../flags/common.js";
import type { OutputStream } from "../io.js";
import type { Progress } from "./progress.js";
import type { Screen } from "./screen.js";

/** What a cloud's support asks for. Other fields repeat the message, so only `debug` shows them. */
const ALWAYS_SHOWN = new Set(["cloudCode", "requestId"]);

export function plainLogger(screen: Screen, progress: Progress, least: LogLevel): Logger {
  const at =
    (level: LogLevel, label: string): Logger["info"] =>
    (fields, message) => {
      if (LOG_LEVELS.indexOf(level) < LOG_LEVELS.indexOf(least)) return;
      const details = Object.entries(fields)
        .filter(
          ([key, value]) => value !== undefined && (least === "debug" || ALWAYS_SHOWN.has(key)),
        )
        .map(([key, value]) => ` ${key}=${JSON.stringify(value)}`);
      progress.writeAbove(label + printable(message) + screen.paint("dim", details.join("")));
    };
  return {
    debug: at("debug", screen.paint("dim", "debug: ")),
    info: at("info", ""),
    warn: at("warn", screen.paint("yellow", "warning: ")),
    error: at("error", screen.paint("red", "error: ")),
  };
}

export async function jsonLogger(stream: OutputStream, level: LogLevel): Promise<Logger> {
  const { pino } = await import("pino");
  const logger: Logger = pino<never>(
    {
      level,
      base: null,
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (label) => ({ level: label }) },
    },
    { write: (line) => stream.write(inert(line)) },
  );
  return logger;
}

/** Lowers the entries that carry `field` to `debug`, because the command's result already shows them. */
export function withoutLogsOf(field: string, logger: Logger): Logger {
  return atEachLevel(
    (level) => (fields, message) => logger[field in fields ? "debug" : level](fields, message),
  );
}

/** Passes each message through `reword`. */
export function reworded(
  logger: Logger,
  reword: (message: string, level: LogLevel) => string,
): Logger {
  return atEachLevel((level) => (fields, message) => logger[level](fields, reword(message, level)));
}

function atEachLevel(at: (level: LogLevel) => Logger["info"]): Logger {
  return { debug: at("debug"), info: at("info"), warn: at("warn"), error: at("error") };
}
