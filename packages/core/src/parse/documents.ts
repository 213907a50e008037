import { parseJson } from "./documents/json.js";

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
  const body = text.replace(WARNINGS, (lines) => lines.replace(/.+/g, ""));
  // YAML would take most broken JSON for something else, such as a missing comma for one string.
  const documents =
    JSON_START.test(body.trimStart()) && !YAML_ONLY.test(body)
      ? await parseJson(body, name)
      : (await import("./documents/yaml.js")).parseYaml(body, name);
  return documents.filter((document) => document !== null && document !== undefined);
}
