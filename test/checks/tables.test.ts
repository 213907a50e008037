// The manual's tables of rights are the checks' own. `--update` rewrites them.
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { groupBy } from "@nodegroups/core/internal";
import { expect, it } from "vitest";
import * as azure from "../../packages/azure/src/checks/rights.js";
import * as kubernetes from "../../packages/kubernetes/src/checks/rights.js";
import * as oci from "../../packages/oci/src/checks/rights.js";

const code = (items: readonly string[]) => items.map((item) => `\`${item}\``).join(", ");
const commands = (text: string) =>
  text
    .split(", ")
    .map((one) => (one.startsWith("every") ? one : code([one])))
    .join(", ");
const line = (cells: readonly string[]) => `| ${cells.join(" | ")} |\n`;

async function expectTables(page: string, ...tables: (readonly string[])[][]) {
  const path = fileURLToPath(new URL(`../../docs/${page}`, import.meta.url));
  let text = readFileSync(path, "utf8");
  for (const [head, ...rows] of tables) {
    const start = text.indexOf(line(head!));
    expect(start, line(head!)).toBeGreaterThan(0);
    const table = [line(head!), `|${"---|".repeat(head!.length)}\n`, ...rows.map(line)].join("");
    text = text.slice(0, start) + table + text.slice(start).replace(/^(\|.*\n)+/, "");
  }
  await expect(text).toMatchFileSnapshot(path);
}

/** Marks what a command can run without. `doctor` says what is then lost. */
const marked = (text: string, isOptional: unknown) => (isOptional ? `${text}†` : text);

/** Joins the rows that differ only in their `column`, and names each run of commands once. */
function condensed(rows: string[][], column: number) {
  const alike = groupBy(rows, (row) => JSON.stringify(row.with(column, "")));
  return alike
    .map((all) => all[0].with(column, [...new Set(all.map((row) => row[column]))].join(", ")))
    .map((row, at, all) => (row[0] === all[at - 1]?.[0] ? row.with(0, "The same") : row));
}

it("has Azure's", () => {
  const short = (action: string) =>
    code([action.replace("Microsoft.Compute/", "").replace("virtualMachineScaleSets", "sets")]);
  const own = azure.RIGHTS.map(({ use, for: kinds, action, on, without }) => [
    commands(azure.USES[use]),
    kinds,
    marked(short(action), without),
    on,
  ]);
  const linked = azure.LINKED_RIGHTS.map(({ type, verb, confirmed }) => [
    marked(short(type), !confirmed),
    code([verb]),
  ]);
  return expectTables(
    "azure.md",
    [["Needed by", "Groups", "Actions", "On"], ...condensed(own, 2)],
    [["Linked resource", "Action on it"], ...condensed(linked, 0)],
  );
});

it("has OCI's", () => {
  const rows = oci.RIGHTS.flatMap((right) =>
    right.grants.map((grant) => [
      commands(right.commands),
      right.kind ? `${right.kind.replace("-", " ")}s` : "both",
      marked(code([grant]), right.optional),
    ]),
  );
  return expectTables("oci.md", [["Needed by", "Pools", "Grants"], ...condensed(rows, 2)]);
});

it("has Kubernetes'", () => {
  const neededBy = (all: readonly string[]) =>
    code(all)
      .replace("`delete-nodes`, `replace-nodes`", "removals")
      .replace("`drain`, removals, `termination-handler`", "drains");
  return expectTables("doctor.md", [
    ["Verbs", "Resource", "Needed by"],
    ...kubernetes.RIGHTS.map(({ verbs, resource, name, namespace, without, commands }) => [
      code(verbs),
      [
        marked(code([resource]), without),
        name && `named ${code([name])}`,
        namespace && `in ${code([namespace])}`,
      ]
        .filter(Boolean)
        .join(" "),
      neededBy(commands),
    ]),
  ]);
});

it("gives drain a ClusterRole with just its rights", () => {
  const page = readFileSync(new URL("../../docs/drain.md", import.meta.url), "utf8");
  const rules = page.matchAll(/apiGroups: \[(.*)\].*\n +resources: \[(.*)\]\n +verbs: \[(.*?)\]/g);
  const granted = [...rules].flatMap(([, group, resource, verbs]) =>
    verbs!.split(", ").map((verb) => `${verb} ${resource}${group === '""' ? "" : `.${group}`}`),
  );
  const needed = kubernetes.RIGHTS.filter((right) => right.commands.includes("drain")).flatMap(
    ({ verbs, resource }) => verbs.map((verb) => `${verb} ${resource}`),
  );
  expect(granted.sort()).toEqual(needed.sort());
});
