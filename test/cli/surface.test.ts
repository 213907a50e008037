// Scripts depend on these. Review a change to a snapshot as a change to the public contract.
import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { commands } from "../../packages/cli/src/commands/index.js";
import { createProgram } from "../../packages/cli/src/program.js";
import { connect, SERVE } from "../grpc/support/command.js";
import { until } from "../grpc/support/served.js";
import { fields, listed } from "./json-fields.js";
import { run, start } from "./run.js";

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

it("keeps the shape of the JSON output", async () => {
  const outputs = await Promise.all(
    [
      "discover",
      "discover --nodes 1:2:absent",
      "nodes",
      "doctor",
      "trial",
      "resolve",
      "template gpu",
      "scale gpu --by 1 --wait",
      "scale edge --by 1",
      "provision 2 --from gpu --from edge",
      "delete-nodes web000001",
      "replace-nodes web000001",
    ].map(async (line) => {
      const args = line.split(" ");
      return fields((await run([...args, "--demo", "-o", "json"])).json(), args[0]!);
    }),
  );
  const { health, ready } = await connect(start([...SERVE, "--demo"]).output);
  await ready();
  // Quota is read in the background, and until then a group has no headroom, or some `unknown`.
  const status = await until("every offered group's quota", async () => {
    const json = (await run(["status", health, "-o", "json"])).json();
    const known = ({ leftOut, headroom }) => leftOut || headroom?.unknown.length === 0;
    return json.groups.every(known) && json;
  });
  outputs.push(fields(status, "status"));
  await expect(listed(outputs)).toMatchFileSnapshot("snapshots/json-fields.txt");
});

it("has a snapshot of every command that prints JSON", async () => {
  const snapshots = ["json-fields.txt", "json-fields-cluster.txt"]
    .map((name) => readFileSync(new URL(`snapshots/${name}`, import.meta.url), "utf8"))
    .join("");
  const printing: string[] = [];
  for (const [name, , load] of commands) {
    if ((await load()).options().some(({ long }) => long === "--output")) printing.push(name);
  }
  expect(new Set(snapshots.match(/^[\w-]+/gm))).toEqual(new Set(printing));
});
