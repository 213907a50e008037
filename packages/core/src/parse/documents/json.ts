import { placeOf, refusal } from "../place.js";
import { checkText, DEEPEST, TOO_DEEP } from "./limits.js";

const CUT_SHORT = "the JSON ends before its brackets close. Export it again if it was cut short";
const OPTIONS = { allowTrailingComma: true, allowEmptyContent: true };

/** One JSON value, or several end to end. Comments and trailing commas are allowed. */
export async function parseJson(text: string, name: string): Promise<unknown[]> {
  checkText(text, /[,[{]/g, name);
  try {
    return [JSON.parse(text)];
  } catch {
    // jsonc-parser takes more forms and says where a fault is, but is several times slower.
  }
  const { parse, printParseErrorCode, visit } = await import("jsonc-parser");
  const documents: unknown[] = [];
  for (let start = 0, end = 0; end < text.length; start = end) {
    end = text.length;
    // `parse` alone would carry on past a fault, and guess.
    const onError = (code: number, offset: number, length: number): void => {
      const fault = printParseErrorCode(code);
      if (fault === "EndOfFileExpected") {
        end = start + offset;
        return;
      }
      const words = fault.replace(/\B[A-Z]/g, " $&").toLowerCase();
      const isCut = start + offset + length >= text.length && !/[\]}]$/.test(text.slice(-1));
      const cause = isCut && depth > 0 ? CUT_SHORT : `not valid JSON (${words})`;
      throw refusal(name, cause, placeOf(text, start + offset));
    };
    let depth = 0;
    const open = (): void => {
      if (++depth > DEEPEST) throw refusal(name, TOO_DEEP);
    };
    const close = (): void => void depth--;
    const nesting = {
      onObjectBegin: open,
      onArrayBegin: open,
      onObjectEnd: close,
      onArrayEnd: close,
    };
    visit(text.slice(start), { ...nesting, onError }, OPTIONS);
    documents.push(parse(text.slice(start, end), [], OPTIONS));
  }
  return documents;
}
