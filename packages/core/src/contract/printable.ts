// Control characters, line separators and the marks that reorder text.
const UNPRINTABLE = /[\p{Cc}\u2028\u2029\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]/gu;

/** One line that cannot steer a terminal or forge a log entry. */
export function printable(text: string): string {
  return text
    .replace(/\r?\n/g, " ")
    .replace(UNPRINTABLE, (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, "0")}`);
}
