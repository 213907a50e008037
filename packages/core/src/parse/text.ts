import { closest } from "fastest-levenshtein";
import { printable } from "../contract/printable.js";

export { printable };

const LONGEST_QUOTE = 300;

/** Someone else's text, fit to stand in a message. */
export function quote(text: string): string {
  const cut = text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text;
  return `"${printable(cut)}"`;
}

/** Trims, and drops the quotes that a YAML `args` list leaves around a value. */
export function unquote(text: string): string {
  let rest = text.trim();
  while (rest.length > 1 && /^["']/.test(rest) && rest.at(-1) === rest[0]) {
    rest = rest.slice(1, -1).trim();
  }
  return rest;
}

/** The choice that a misspelt word most likely meant. */
export function nearest(word: string, choices: readonly string[]): string | undefined {
  if (choices.length === 0) return undefined;
  const lower = choices.map((choice) => choice.toLowerCase());
  return choices[lower.indexOf(closest(word.slice(0, LONGEST_QUOTE).toLowerCase(), lower))];
}

export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** In its largest unit that gives 2 or more, such as `90s`, `5h` or `12d`. */
export function roughDuration(ms: number): string {
  const units = [
    ["d", 86_400_000],
    ["h", 3_600_000],
    ["m", 60_000],
  ] as const;
  const [unit, length] = units.find(([, each]) => ms >= 2 * each) ?? ["s", 1000];
  return `${Math.max(0, Math.floor(ms / length))}${unit}`;
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
