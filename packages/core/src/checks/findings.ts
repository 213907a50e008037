import { hasCode, messageOf } from "../calls/failures.js";
import type { Check } from "../contract/checks.js";
import { printable } from "../parse/text.js";

// What every package's checks are written with.

const WORST_FIRST: readonly Check["status"][] = ["fail", "warn", "unknown", "ok"];
const MOST_NAMED = 5;

export function worstFirst(checks: readonly Check[]): Check[] {
  return checks.toSorted((a, b) => WORST_FIRST.indexOf(a.status) - WORST_FIRST.indexOf(b.status));
}

/** A line for a POSIX shell. Each value stays one word, whatever it holds. */
export function shell(parts: TemplateStringsArray, ...values: readonly string[]): string {
  const word = (text: string): string =>
    /^[\w@%+:,./-]+$/.test(text) ? text : `'${printable(text).replaceAll("'", "'\\''")}'`;
  return String.raw({ raw: parts }, ...values.map(word));
}

/** `a, b and c`, or the first few and a count. */
export function inProse(items: Iterable<string>, most = MOST_NAMED): string {
  const all = [...new Set(items)].map(printable);
  const shown = all.length > most ? [...all.slice(0, most), `${all.length - most} more`] : all;
  return [shown.slice(0, -1).join(", "), shown.at(-1)].filter(Boolean).join(" and ");
}

export function groupBy<T>(items: Iterable<T>, keyOf: (item: T) => string): [T, ...T[]][] {
  const groups = new Map<string, [T, ...T[]]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return [...groups.values()];
}

/** Whether asking again may give another answer. */
export function isPassing(error: unknown): boolean {
  return hasCode(error, "unavailable", "throttled", "outcome-unknown");
}

/** `question` completes "Could not tell". */
export function untested(
  { id, subject }: Pick<Check, "id" | "subject">,
  question: string,
  error: unknown,
  fix = "Mend that, and check again.",
): Check {
  return {
    id,
    subject,
    status: "unknown",
    message: `Could not tell ${question}. ${messageOf(error)}`,
    fix: isPassing(error) ? "Check again, and if it lasts, check the endpoint and network." : fix,
  };
}

/** The findings, or else word that there are none. */
export function orOk(findings: readonly Check[], ok: Omit<Check, "status">): readonly Check[] {
  const { id, subject, message } = ok;
  return findings.length > 0 ? findings : [{ id, subject, status: "ok", message }];
}
