import { CORE_SCHEMA, loadAll, mergeTag, YAMLException } from "js-yaml";
import {
  DEEPEST,
  MOST_ALIASES,
  MOST_VALUES,
  placeOf,
  refusal,
  TOO_DEEP,
  TOO_MANY_VALUES,
} from "./limits.js";

const OVER_EXPANDED = "its YAML aliases expand to over the limit of 10 million values";

/** The parser's own words may quote the text, so only these are passed on. */
const CAUSES: readonly (readonly [RegExp, string])[] = [
  [/^nesting exceeded/, TOO_DEEP],
  [/^aliases exceeded/, "it has over the limit of 100,000 YAML aliases"],
  [/^merge keys exceeded/, OVER_EXPANDED],
  [/^unidentified alias/, "a YAML alias has no anchor. Quote a value that starts with *"],
  [/^duplicated mapping key/, "a key appears twice. Remove one, or put --- between documents"],
  [/^tab characters/, "a tab indents this line. YAML takes spaces only"],
  [/^(bad|deficient) .*indentation/, "not valid YAML. Check the indentation and the quotes"],
  [/^unexpected end/, "a quote or bracket is never closed"],
  [/non-printable/, "it holds a control character. Save it without colour codes"],
  [/\btag\b/, "a YAML tag is unknown or malformed. Quote a value that starts with !"],
];

export function parseYaml(text: string, name: string): unknown[] {
  if (isCrowded(text)) throw refusal(name, TOO_MANY_VALUES);
  const documents = load(text, name);
  checkExpansion(documents, name);
  return documents;
}

/** Counts the marks that can start a value, since the parser holds them all in memory. */
function isCrowded(text: string): boolean {
  if (text.length <= MOST_VALUES) return false;
  const marks = /[,[{]|[-:?]\s/g;
  let values = 0;
  while (values <= MOST_VALUES && marks.test(text)) values++;
  return values > MOST_VALUES;
}

function load(text: string, name: string): unknown[] {
  try {
    return loadAll(text, {
      schema: CORE_SCHEMA.withTags(mergeTag),
      // The parser counts scalars too. `checkExpansion` applies the exact limit.
      maxDepth: DEEPEST + 2,
      maxAliases: MOST_ALIASES,
      maxTotalMergeKeys: MOST_VALUES,
    });
  } catch (error) {
    const { reason = "", mark } = error instanceof YAMLException ? error : {};
    const cause = CAUSES.find(([pattern]) => pattern.test(reason))?.[1];
    throw refusal(
      name,
      pasteFault(text) ?? cause ?? "not valid JSON or YAML",
      mark && placeOf(text, mark.position),
    );
  }
}

/** What copying from a web page or a chat leaves in. */
function pasteFault(text: string): string | undefined {
  if (text.startsWith("```")) return "it starts with a Markdown fence. Remove the ``` lines";
  if (/(?:^|:)\u00a0/m.test(text)) return "it has no-break spaces. Replace them with plain ones";
  return undefined;
}

/** Aliases share objects, so a short file can stand for a huge or endless tree. */
function checkExpansion(documents: readonly unknown[], name: string): void {
  let values = 0;
  const walk = (value: unknown, depth: number): void => {
    if (++values > MOST_VALUES) throw refusal(name, OVER_EXPANDED);
    if (typeof value !== "object" || value === null) return;
    if (depth > DEEPEST) throw refusal(name, TOO_DEEP);
    for (const child of Array.isArray(value) ? value : Object.values(value)) walk(child, depth + 1);
  };
  walk(documents, 0);
}
