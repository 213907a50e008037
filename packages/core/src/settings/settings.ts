import { LONGEST_TIMER_MS } from "../calls/abort.js";
import { invalidConfig } from "../contract/errors.js";
import type { Journal, Logger, ProviderEvent, ProviderOptions } from "../contract/options.js";
import type { NodeTemplate } from "../contract/provider.js";
import { checkOptions, hasMethods, RULE, type Rule } from "../parse/options.js";
import { isRecord } from "../parse/text.js";
import { type PriceOverrides, priceOverrides } from "../prices/overrides.js";
import { checkOverride } from "../templates/override.js";
import { harmless, safeLogger } from "./listeners.js";
import { type Parking, parkingOf } from "./parking.js";

/** The provider's options, checked and with their defaults. */
export interface Settings {
  readonly allowWrites: readonly string[];
  readonly dryRun: boolean;
  readonly settleTimeMs: number;
  readonly lowering: boolean;
  readonly journal: Journal | undefined;
  readonly parking: Parking | undefined;
  readonly shortageMs: number;
  readonly concurrency: number;
  readonly requestTimeoutMs: number;
  readonly templateOverrides: Readonly<Record<string, Partial<NodeTemplate>>>;
  readonly prices: PriceOverrides;
  readonly logger: Logger;
  readonly hasLogger: boolean;
  readonly emit: (event: ProviderEvent) => void;
}

const LEVELS = ["debug", "info", "warn", "error"] as const;

const atLeast = (least: number): Rule => [
  `a whole number from ${least} to ${LONGEST_TIMER_MS}`,
  (value) => Number.isInteger(value) && Number(value) >= least && Number(value) <= LONGEST_TIMER_MS,
];

const RULES: Record<keyof ProviderOptions, Rule> = {
  clouds: [
    "a list of one or more drivers, such as [azure(), oci()]",
    (value) =>
      Array.isArray(value) &&
      value.length > 0 &&
      value.every((cloud) => hasMethods(cloud, "claims", "identify", "list", "read")),
  ],
  nodes: RULE.texts,
  autoDiscovery: RULE.texts,
  allowWrites: RULE.texts,
  dryRun: RULE.switch,
  settleTimeMs: atLeast(0),
  lowering: ['"settled" or "never"', (value) => value === "settled" || value === "never"],
  journal: [
    "a journal, such as fileJournal(directory)",
    (value) => hasMethods(value, "load", "save"),
  ],
  parking: ["an object, such as { groups: { workers: 5 } }", isRecord],
  shortageMs: atLeast(0),
  concurrency: atLeast(1),
  requestTimeoutMs: atLeast(1),
  templateOverrides: ["an object keyed by group name", isRecord],
  prices: [
    "an object of hourly prices, by group or instance type",
    (value) => isRecord(value) && !(value instanceof Map),
  ],
  logger: [
    `an object with the methods ${LEVELS.join(", ")}`,
    (value) => hasMethods(value, ...LEVELS),
  ],
  onEvent: RULE.function,
};

export function settingsOf(options: ProviderOptions): Settings {
  const given = { ...options, clouds: options?.clouds ?? [] };
  checkOptions(given, "createProvider", RULES, "invalid-config");
  const names = options.clouds.map(({ cloud }) => cloud);
  const twice = names.find((name, at) => names.indexOf(name) !== at);
  if (twice) throw invalidConfig(`clouds has two ${twice} drivers. Use a provider for each.`);
  const { templateOverrides = {}, logger, onEvent } = options;
  for (const [group, override] of Object.entries(templateOverrides)) checkOverride(group, override);

  return {
    allowWrites: options.allowWrites ?? [],
    dryRun: options.dryRun ?? false,
    settleTimeMs: options.settleTimeMs ?? 120_000,
    lowering: options.lowering !== "never",
    journal: options.journal,
    parking: parkingOf(options),
    shortageMs: options.shortageMs ?? 180_000,
    concurrency: options.concurrency ?? 16,
    requestTimeoutMs: options.requestTimeoutMs ?? 20_000,
    templateOverrides,
    prices: priceOverrides(options.prices),
    logger: safeLogger(logger),
    hasLogger: logger !== undefined,
    emit: harmless((event) => onEvent?.(event)),
  };
}
