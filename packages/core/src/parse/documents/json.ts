import { DEEPEST, MOST_VALUES, placeOf, refusal, TOO_DEEP, TOO_MANY_VALUES } from "./limits.js";

const CUT_SHORT = "the JSON ends before its brackets close. Export it again if it was cut short";
/** Beyond this a file was not edited by hand, and is not searched for a typing mistake. */
const LARGEST_HAND_EDITED = 1_000_000;

/** One JSON value, or several end to end. Comments and trailing commas are allowed. */
export async function parseJson(text: string, name: string): Promise<unknown[]> {
  const { ends, closed } = outline(text, name);
  if (!closed && text.length > LARGEST_HAND_EDITED) {
    throw refusal(name, CUT_SHORT, placeOf(text, text.length));
  }
  const documents: unknown[] = [];
  let start = 0;
  for (const end of [...ends, text.length]) {
    const part = text.slice(start, end);
    try {
      if (part.trim()) documents.push(JSON.parse(part));
    } catch {
      documents.push(await parseTolerantly(text, start, end, name));
    }
    start = end;
  }
  return documents;
}

/** Finds where each top-level value ends, and applies the limits before anything is built. */
function outline(text: string, name: string): { ends: number[]; closed: boolean } {
  const ends: number[] = [];
  const marks = /["[\]{},]|\/[/*]/g;
  let depth = 0;
  let values = 0;
  while (marks.test(text)) {
    const next = marks.lastIndex;
    const mark = text[next - 1];
    if (mark === '"') marks.lastIndex = afterString(text, next);
    else if (mark === "/") marks.lastIndex = after("\n", text, next);
    else if (mark === "*") marks.lastIndex = after("*/", text, next);
    else if (mark === "]" || mark === "}") {
      if (--depth === 0) ends.push(next);
      if (depth < 0) break;
    } else {
      if (mark !== "," && ++depth > DEEPEST) throw refusal(name, TOO_DEEP, placeOf(text, next - 1));
      if (++values > MOST_VALUES) throw refusal(name, TOO_MANY_VALUES);
    }
  }
  return { ends, closed: depth <= 0 };
}

function after(closer: string, text: string, from: number): number {
  const at = text.indexOf(closer, from);
  return at < 0 ? text.length : at + closer.length;
}

function afterString(text: string, from: number): number {
  for (let at = text.indexOf('"', from); at >= 0; at = text.indexOf('"', at + 1)) {
    let backslashes = 0;
    while (text[at - backslashes - 1] === "\\") backslashes++;
    if (backslashes % 2 === 0) return at + 1;
  }
  return text.length;
}

async function parseTolerantly(
  text: string,
  start: number,
  end: number,
  name: string,
): Promise<unknown> {
  const { parse, printParseErrorCode, visit } = await import("jsonc-parser");
  const part = text.slice(start, end);
  const options = { allowTrailingComma: true, allowEmptyContent: true };
  // `parse` would carry on past a fault, and guess.
  visit(
    part,
    {
      onError(code, offset, length) {
        const fault = printParseErrorCode(code)
          .replace(/\B[A-Z]/g, " $&")
          .toLowerCase();
        const atEnd = offset + length >= part.length && !/[\]}]$/.test(part) && start === 0;
        const cause = atEnd ? CUT_SHORT : `not valid JSON (${fault})`;
        throw refusal(name, cause, placeOf(text, start + offset));
      },
    },
    options,
  );
  return parse(part, [], options);
}
