// Scripts depend on these. Review a change to a snapshot as a change to the public contract.
import { expect, it } from "vitest";
import { commands } from "../../packages/cli/src/commands/index.js";
import { createProgram } from "../../packages/cli/src/program.js";
import { run } from "./run.js";

it("keeps every command's arguments, flags and defaults", async () => {
  const names = commands.map(([name]) => name);
  const program = await createProgram(names, process, async () => {});
  expect(program.commands.map((command) => command.name())).toEqual(names);
  const lines = program.commands.flatMap((command) => [
    `${command.name()} ${command.usage()}`,
    ...command.options.map(({ flags, mandatory, argChoices, defaultValue }) =>
      [
        `  ${flags}`,
        mandatory && "required",
        argChoices?.join("|"),
        defaultValue !== undefined && `default ${JSON.stringify(defaultValue)}`,
      ]
        .filter(Boolean)
        .join("; "),
    ),
  ]);
  await expect(`${lines.join("\n")}\n`).toMatchFileSnapshot("snapshots/flags.txt");
});

/** The path and type of each field. The keys of a template's maps are data. */
function fields(value: unknown, path: string): string[] {
  if (Array.isArray(value)) return value.flatMap((item) => fields(item, `${path}[]`));
  if (typeof value !== "object" || value === null)
    return [`${path}: ${value === null ? "null" : typeof value}`];
  const isMap = /\.(labels|capacity|allocatable)$/.test(path);
  return Object.entries(value).flatMap(([key, child]) =>
    fields(child, `${path}.${isMap ? "*" : key}`),
  );
}

it("keeps the shape of the JSON output", async () => {
  const outputs = await Promise.all(
    [
      "discover",
      "discover --nodes 1:2:absent",
      "resolve",
      "template gpu",
      "scale gpu --by 1 --wait",
      "scale edge --by 1",
      "delete-nodes web000001",
    ].map(async (line) => {
      const args = line.split(" ");
      return fields((await run([...args, "--demo", "-o", "json"])).json(), args[0]!);
    }),
  );
  const lines = [...new Set(outputs.flat())].sort();
  await expect(`${lines.join("\n")}\n`).toMatchFileSnapshot("snapshots/json-fields.txt");
});
