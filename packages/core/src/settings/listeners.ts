import type { Logger } from "../contract/options.js";

/** A listener that throws must not stop an accepted write from being recorded. */
export function harmless<A extends unknown[]>(
  listener: (...args: A) => void,
): (...args: A) => void {
  return (...args) => {
    try {
      listener(...args);
    } catch {
      // There is nowhere left to report it.
    }
  };
}

/** Never throws, and is silent without a logger. */
export function safeLogger(logger: Logger | undefined): Logger {
  const at = (level: keyof Logger): Logger["info"] =>
    harmless((fields, message) => logger?.[level](fields, message));
  return { debug: at("debug"), info: at("info"), warn: at("warn"), error: at("error") };
}
