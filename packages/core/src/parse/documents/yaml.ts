import { CORE_SCHEMA, loadAll, mergeTag, YAMLException } from "js-yaml";
import { placeOf, refusal } from "../place.js";
import { checkText, DEEPEST, MOST_ALIASES, MOST_VALUES, TOO_DEEP } from "./limits.js";

export function parseYaml(text: string, name: string): unknown[] {
  checkText(text, /[,[{]|[-:?]\s/g, name);
  try {
    return loadAll(text, {
      schema: CORE_SCHEMA.withTags(mergeTag),
      // The parser counts scalars too. `checkTree` applies the exact limit.
      maxDepth: DEEPEST + 2,
      maxAliases: MOST_ALIASES,
      maxTotalMergeKeys: MOST_VALUES,
    });
  } catch (error) {
    const { reason = "malformed", mark } = error instanceof YAMLException ? error : {};
    // A reason may end by quoting the text, which may be a secret that starts with * or !.
    const words = reason.replace(/(?: "| !<|: ).*/s, "");
    const cause = words.startsWith("nesting") ? TOO_DEEP : `not valid JSON or YAML (${words})`;
    throw refusal(name, cause, mark && placeOf(text, mark.position));
  }
}
