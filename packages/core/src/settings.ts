import { LONGEST_TIMER_MS } from "./calls/abort.js";
import { invalidConfig } from "./contract/errors.js";
import type { Logger, ProviderEvent, ProviderOptions } from "./contract/options.js";
import type { NodeTemplate } from "./contract/provider.js";
import { isRecord, nearest, quote } from "./parse/text.js";
import { checkOverride } from "./templates/override.js";

/** The provider's options, checked and with their defaults. */
export interface Settings {
  readonly allowWrites: readonly string[];
  readonly dryRun: boolean;
  readonly settleTimeMs: number;
  readonly concurrency: number;
  readonly requestTimeoutMs: number;
  readonly templateOverrides: Readonly<Record<string, Partial<NodeTemplate>>>;
  readonly logger: Logger;
  readonly emit: (event: ProviderEvent) => void;
}

type Rule = readonly [holds: (value: unknown) => boolean, expected: string];

const LEVELS = ["debug", "info", "warn", "error"] as const;

const strings: Rule = [
  (value) => Array.isArray(value) && value.every((item) => typeof item === "string"),
  "a list of strings",
];
const atLeast = (least: number): Rule => [
  (value) => Number.isInteger(value) && Number(value) >= least && Number(value) <= LONGEST_TIMER_MS,
  `a whole number from ${least} to ${LONGEST_TIMER_MS}`,
];
const hasMethods = (value: unknown, names: readonly string[]): boolean =>
  isRecord(value) && names.every((name) => typeof value[name] === "function");

const RULES: Record<keyof ProviderOptions, Rule> = {
  clouds: [
    (value) =>
      Array.isArray(value) &&
      value.length > 0 &&
      value.every((cloud) => hasMethods(cloud, ["claims", "identify", "list", "read"])),
    "a list of one or more drivers, such as [azure(), oci()]",
  ],
  nodes: strings,
  autoDiscovery: strings,
  allowWrites: strings,
  dryRun: [(value) => typeof value === "boolean", "true or false"],
  settleTimeMs: atLeast(0),
  concurrency: atLeast(1),
  requestTimeoutMs: atLeast(1),
  templateOverrides: [isRecord, "an object keyed by group name"],
  logger: [(value) => hasMethods(value, LEVELS), `an object with the methods ${LEVELS.join(", ")}`],
  onEvent: [(value) => typeof value === "function", "a function"],
};

export function checkOptions(options: ProviderOptions): Settings {
  const given: Record<string, unknown> = { ...options, clouds: options?.clouds ?? [] };
  for (const [name, value] of Object.entries(given)) {
    if (!Object.hasOwn(RULES, name)) {
      const meant = nearest(name, Object.keys(RULES));
      throw invalidConfig(`There is no option ${quote(name)}. Did you mean ${meant}?`);
    }
    const [holds, expected] = RULES[name as keyof ProviderOptions];
    if (value !== undefined && !holds(value)) throw invalidConfig(`${name} must be ${expected}.`);
  }
  const names = options.clouds.map(({ cloud }) => cloud);
  const twice = names.find((name, at) => names.indexOf(name) !== at);
  if (twice) throw invalidConfig(`clouds has two ${twice} drivers. Use a provider for each.`);
  const { templateOverrides = {}, logger, onEvent } = options;
  for (const [group, override] of Object.entries(templateOverrides)) checkOverride(group, override);

  const log = (level: keyof Logger): Logger["info"] =>
    harmless((fields, message) => logger?.[level](fields, message));
  return {
    allowWrites: options.allowWrites ?? [],
    dryRun: options.dryRun ?? false,
    settleTimeMs: options.settleTimeMs ?? 120_000,
    concurrency: options.concurrency ?? 16,
    requestTimeoutMs: options.requestTimeoutMs ?? 20_000,
    templateOverrides,
    logger: { debug: log("debug"), info: log("info"), warn: log("warn"), error: log("error") },
    emit: harmless((event) => onEvent?.(event)),
  };
}

/** A listener that throws must not stop an accepted write from being recorded. */
function harmless<A extends unknown[]>(listener: (...args: A) => void): (...args: A) => void {
  return (...args) => {
    try {
      listener(...args);
    } catch {
      // There is nowhere left to report it.
    }
  };
}
