import { isRecord, nearest, quote, unquote } from "@nodegroups/core/internal";
import type { Option } from "commander";
import { durationMs } from "../flags/durations.js";
import { DurationOption, isRepeatable, valueName } from "../flags/values.js";
import { namesDirectory } from "../wiring/journal.js";
import type { ConfigFile, Place } from "./file.js";

// What one entry of the configuration file means to one command. All of it is told from the flags.

const TRUE = /^(?:true|yes|on)$/i;
const FALSE = /^(?:false|no|off)$/i;

/** A fault in the file, whose line has yet to be looked up. */
export class Fault extends Error {
  readonly place: Place;

  constructor(place: Place, message: string) {
    super(message);
    this.place = place;
  }
}

/** A value as it would be typed after the flag. */
interface Word {
  readonly text: string;
  readonly place: Place;
}

export interface Setting {
  readonly key: string;
  readonly option: Option;
  /** What the flag would have given the action. */
  readonly value: unknown;
  readonly words: readonly Word[];
  /** False for a switch that is turned off, or an empty list: as if the flag were left out. */
  readonly active: boolean;
}

/** The flag without its dashes. Forms such as `--force=false` share the key of the plain flag. */
export function keyOf({ long = "" }: Option): string {
  return long.slice(2).replace(/=.*/, "");
}

/** `no-headroom: true` may also be written `headroom: false`. */
export function keysOf(option: Option): string[] {
  const key = keyOf(option);
  if (key === "config") return [];
  return option.negate ? [key, key.slice("no-".length)] : [key];
}

/** Undefined if none of `options` has this key. Throws a `Fault` for a bad value. */
export function settingOf(
  file: ConfigFile,
  key: string,
  options: readonly Option[],
): Setting | undefined {
  const forms = options.filter((one) => keysOf(one).includes(key));
  const option = forms.find(({ long }) => !long?.includes("="));
  if (!option) return undefined;
  const given = file.entries[key];
  if (option.isBoolean() || option.negate) return switchSetting(key, given, option, forms);

  const words = itemsOf(key, given, option).map(({ text, place }) => ({
    text: withPath(text, option, file),
    place,
  }));
  const value = words.reduce<unknown>((earlier, word) => parse(word, option, earlier), undefined);
  return { key, option, value, words, active: words.length > 0 };
}

function switchSetting(key: string, given: unknown, option: Option, forms: Option[]): Setting {
  const text = typeof given === "object" ? "" : String(given);
  if (TRUE.test(text) || FALSE.test(text)) {
    const active = TRUE.test(text) === (key === keyOf(option));
    return { key, option, value: active !== option.negate, words: [], active };
  }
  const form = forms.find(({ long }) => long === `--${key}=${text}`);
  if (form) return { key, option: form, value: true, words: [], active: true };
  const others = forms.flatMap(({ long, hidden }) => (hidden ? [] : (long?.split("=")[1] ?? [])));
  throw new Fault([key], `${key} must be ${["true", "false", ...others].join(" or ")}.`);
}

function itemsOf(key: string, given: unknown, option: Option): Word[] {
  const many = isRepeatable(option);
  const word = (value: unknown, ...inside: (string | number)[]): Word => {
    const place: Place = [key, ...inside];
    return { text: textOf(value, place, option), place };
  };
  if (Array.isArray(given)) {
    if (many || given.length === 1) return given.map((item, at) => word(item, at));
    throw new Fault([key], `${key} takes one value here, not a list.`);
  }
  if (many && isRecord(given) && valueName(option)?.includes("=")) {
    return Object.entries(given).map(([name, value]) => {
      const { text, place } = word(value, name);
      return { text: `${name}=${text}`, place };
    });
  }
  // A list whose items are all commented out is null.
  return many && given === null ? [] : [word(given)];
}

function textOf(value: unknown, place: Place, option: Option): string {
  const [key] = place;
  if (value === null || (typeof value === "string" && !value.trim())) {
    throw new Fault(place, `${key} has no value. Give one, or remove the line.`);
  }
  if (typeof value === "string") return value.trim();
  if (Array.isArray(value) && valueName(option)?.endsWith(",...")) {
    return value.map((item) => textOf(item, place, option)).join();
  }
  // YAML reads 1.10 as 1.1, which is the same number but not the same name.
  const isNumeric = option.parseArg && !isRepeatable(option);
  if (Number.isSafeInteger(value) || (typeof value === "number" && isNumeric)) return `${value}`;
  throw new Fault(
    place,
    `${key} takes text, as in --${key} <${valueName(option)}>. Put the value in quotes.`,
  );
}

function withPath(text: string, option: Option, file: ConfigFile): string {
  const kind = valueName(option) ?? "";
  const absolute = (path: string): string => (path === "-" ? path : file.resolve(path));
  if (kind === "file" || (kind === "place" && namesDirectory(unquote(text)))) {
    return absolute(unquote(text));
  }
  if (!kind.endsWith("=file")) return text;
  return text.replace(/=(.+)/, (_, path: string) => `=${absolute(unquote(path))}`);
}

function parse({ text, place }: Word, option: Option, earlier: unknown): unknown {
  const [key] = place;
  const { argChoices } = option;
  if (argChoices && !argChoices.includes(text)) {
    const guess = quote(nearest(text, argChoices) ?? "");
    throw new Fault(place, `${key} must be ${argChoices.join(" or ")}. The nearest is ${guess}.`);
  }
  try {
    if (option instanceof DurationOption) durationMs(text);
    return option.parseArg ? option.parseArg(text, earlier) : text;
  } catch (error) {
    throw new Fault(place, `${key}: ${(error as Error).message}`);
  }
}
