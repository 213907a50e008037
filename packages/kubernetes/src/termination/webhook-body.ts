import { NodeGroupsError } from "@nodegroups/core";
import { printable, quote } from "@nodegroups/core/internal";
import type { TerminationNotice } from "./types.js";

const FIELDS = new Map<string, (notice: TerminationNotice) => string | undefined>([
  ["type", ({ type }) => type],
  ["node", ({ node }) => node],
  ["message", ({ message }) => message],
  ["dryRun", ({ dryRun }) => String(dryRun)],
  ["event.id", ({ event }) => event?.id],
  ["event.type", ({ event }) => event?.type],
  ["event.notBefore", ({ event }) => event?.notBefore],
  ["event.description", ({ event }) => event?.description],
  ["event.resources", ({ event }) => event?.resources?.join(",")],
]);
const PLACEHOLDER = /\{\{\s*([^{}\s][^{}]{0,80}?)\s*\}\}/g;

/** Makes the function that writes a notice's body. A template that cannot work is refused now. */
export function compileBody(
  template: string | undefined,
  contentType: string,
): (notice: TerminationNotice) => string {
  const format = /json|urlencoded|xml|html/i.exec(contentType)?.[0].toLowerCase();
  // `text` is the field that chat services show.
  if (template === undefined && format === "json") {
    return (notice) => JSON.stringify({ text: notice.message, ...notice });
  }
  const text = template ?? (format === "urlencoded" ? "text={{message}}" : "{{message}}");
  for (const [, name = ""] of text.matchAll(PLACEHOLDER)) {
    if (!FIELDS.has(name)) {
      throw invalid(`has no placeholder ${quote(name)}. Use ${[...FIELDS.keys()].join(", ")}`);
    }
  }
  if (format === "json") checkJson(text);
  // One pass, so that a value which looks like a placeholder stays as it is.
  return (notice) =>
    text.replace(PLACEHOLDER, (_, name) => escapeFor(format, FIELDS.get(name)?.(notice) ?? ""));
}

function escapeFor(format: string | undefined, value: string): string {
  if (format === "json") return JSON.stringify(value).slice(1, -1);
  if (format === "urlencoded") return new URLSearchParams({ v: value }).toString().slice(2);
  if (format) return printable(value).replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);
  return printable(value);
}

/** Outside a string, or after a backslash, a value could add JSON of its own. */
function checkJson(template: string): void {
  try {
    JSON.parse(template.replace(PLACEHOLDER, (_, name) => (name === "dryRun" ? "true" : "x")));
  } catch {
    throw invalid(
      'must be JSON with its placeholders inside strings, like {"text": "{{message}}"}',
    );
  }
}

function invalid(fault: string): NodeGroupsError {
  return new NodeGroupsError("invalid-argument", `The webhook template ${fault}.`);
}
