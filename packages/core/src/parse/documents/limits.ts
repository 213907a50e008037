import { refusal } from "../place.js";

// For scale: `kubectl get nodes` on 5,000 nodes is 8 levels deep and has about 2 million values.
export const DEEPEST = 100;
export const MOST_VALUES = 10_000_000;
export const MOST_ALIASES = 100_000;

export const TOO_DEEP = `it is nested over the limit of ${DEEPEST} levels`;
const TOO_MANY_VALUES = "it holds over the limit of 10 million values. Split it, or export less";

/** Before parsing, which would hold every value in memory. `marks` are what can start a value. */
export function checkText(text: string, marks: RegExp, name: string): void {
  if (text.length <= MOST_VALUES) return;
  let values = 0;
  while (marks.test(text)) if (++values > MOST_VALUES) throw refusal(name, TOO_MANY_VALUES);
}

/** After parsing. YAML aliases share objects, so a short file can stand for a huge or endless tree. */
export function checkTree(documents: readonly unknown[], name: string): void {
  let values = 0;
  const walk = (value: unknown, depth: number): void => {
    if (++values > MOST_VALUES) throw refusal(name, TOO_MANY_VALUES);
    if (typeof value !== "object" || value === null) return;
    if (depth > DEEPEST) throw refusal(name, TOO_DEEP);
    for (const child of Array.isArray(value) ? value : Object.values(value)) walk(child, depth + 1);
  };
  walk(documents, 0);
}
