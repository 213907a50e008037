// The manual's tables of rights are the checks' own. `--update` rewrites them.
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { groupBy } from "@nodegroups/core/internal";
import { expect, it } from "vitest";
import * as azure from "../../packages/azure/src/checks/rights.js";
import * as kubernetes from "../../packages/kubernetes/src/checks/rights.js";
import * as oci from "../../packages/oci/src/checks/rights.js";

const code = (items: readonly string[]) => items.map((item) => `\`${item}\``).join(", ");
const commands = (text: string) => (text.startsWith("every") ? text : code(text.split(", ")));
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

it("has Azure's", () => {
  const short = (action: string) =>
    action.replace("Microsoft.Compute/", "").replace("virtualMachineScaleSets", "sets");
  const alike = groupBy(azure.RIGHTS, (right) => JSON.stringify({ ...right, action: "" }));
  const own = alike.map((all) => {
    const [{ use, on, without = "Refused", for: kinds }] = all;
    const actions = code(all.map(({ action }) => short(action)));
    return [commands(azure.USES[use]), kinds, actions, on, without];
  });
  const linked = groupBy(azure.LINKED_RIGHTS, (one) => `${one.verb} ${one.confirmed}`).map(
    (all) => [
      code(all.map(({ type }) => short(type))),
      code([all[0].verb]),
      all[0].confirmed ? "Refused" : "May be refused",
    ],
  );
  return expectTables(
    "azure.md",
    [["Needed by", "Groups", "Actions", "On", "Without them"], ...own],
    [["Linked resource", "Action under that type", "A VM template without it"], ...linked],
  );
});

it("has OCI's", () =>
  expectTables("oci.md", [
    ["Needed by", "Pools", "Grants", "Without them"],
    ...oci.RIGHTS.map((right) => [
      commands(right.commands),
      right.kind ? `${right.kind.replace("-", " ")}s` : "both",
      code(right.grants),
      right.without,
    ]),
  ]));

it("has Kubernetes'", () =>
  expectTables("doctor.md", [
    ["Verbs", "Resource", "Needed by", "Without them"],
    ...kubernetes.RIGHTS.map(({ verbs, resource, name, namespace, without, ...right }) => [
      code(verbs),
      [code([resource]), name && `named ${code([name])}`, namespace && `in ${code([namespace])}`]
        .filter(Boolean)
        .join(" "),
      code(right.commands),
      without ?? "Refused",
    ]),
  ]));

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
