import { NodeGroupsError } from "../contract/errors.js";

const DEEPEST = 100;
const MOST_ALIASES = 1000;

/**
 * The documents in JSON or YAML text, leaving out empty ones. Throws `invalid-config`, naming the
 * place and never quoting it, since the line may hold a secret.
 */
export async function parseDocuments(text: string, name: string): Promise<unknown[]> {
  const documents = parseJson(text, name) ?? (await parseYaml(text, name));
  for (const document of documents) checkDepth(document, name, 0);
  return documents.filter((document) => document !== null && document !== undefined);
}

function parseJson(text: string, _name: string): unknown[] | undefined {
  try {
    return [JSON.parse(text)];
  } catch {
    return undefined;
  }
}

async function parseYaml(text: string, name: string): Promise<unknown[]> {
  const { parseAllDocuments } = await import("yaml");
  return parseAllDocuments(text, { logLevel: "silent" }).map((document) => {
    const [error] = document.errors;
    if (error) {
      const { line, col } = error.linePos?.[0] ?? { line: 1, col: 1 };
      const cause = error.code.toLowerCase().replaceAll("_", " ");
      throw new NodeGroupsError(
        "invalid-config",
        `${name}, line ${line}, column ${col}: not valid JSON or YAML (${cause}).`,
      );
    }
    try {
      return document.toJS({ maxAliasCount: MOST_ALIASES });
    } catch {
      throw new NodeGroupsError(
        "invalid-config",
        `${name} has an undefined YAML alias, or aliases that expand over ${MOST_ALIASES} times.`,
      );
    }
  });
}

function checkDepth(value: unknown, name: string, depth: number): void {
  if (typeof value !== "object" || value === null) return;
  if (depth >= DEEPEST) {
    throw new NodeGroupsError("invalid-config", `${name} is nested over ${DEEPEST} levels deep.`);
  }
  for (const child of Object.values(value)) checkDepth(child, name, depth + 1);
}
