import { parseJson } from "./documents/json.js";
import { checkTree } from "./documents/limits.js";
import type { Path } from "./documents/locate.js";
import { placeOf } from "./place.js";

/** Brackets and then a quoted key, a comment or a closing bracket. Curly quotes are a slip. */
const JSON_START = /^(?:[[{][\s[{]*(?:["“\]}]|\/[/*]|$)|\/[/*])/;
const YAML_ONLY = /^(?:---|#)/m;
/** What `az` and `oci` print ahead of their JSON, which `2>&1` saves with it. */
const WARNINGS = /^(?:WARNING: .*\n+){1,100}(?=[[{])/;

/**
 * The documents in JSON or YAML text, leaving out empty ones. Throws `invalid-config`, naming the
 * place and never quoting it, since the line may hold a secret.
 */
export async function parseDocuments(text: string, name: string): Promise<unknown[]> {
  const body = withoutWarnings(text);
  const documents = isJson(body)
    ? await parseJson(body, name)
    : (await import("./documents/yaml.js")).parseYaml(body, name);
  checkTree(documents, name);
  return documents.filter((document) => document !== null && document !== undefined);
}

/** The line of a key or list item, in a text that `parseDocuments` read as one object. */
export async function lineOf(text: string, path: Path): Promise<number | undefined> {
  const body = withoutWarnings(text);
  const { offsetInJson, offsetInYaml } = await import("./documents/locate.js");
  const offset = (isJson(body) ? offsetInJson : offsetInYaml)(body, path);
  return offset === undefined ? undefined : placeOf(body, offset).line;
}

function withoutWarnings(text: string): string {
  return text.replace(WARNINGS, (lines) => lines.replace(/.+/g, ""));
}

/** YAML would take most broken JSON for something else, such as a missing comma for one string. */
function isJson(body: string): boolean {
  return JSON_START.test(body.trimStart()) && !YAML_ONLY.test(body);
}
