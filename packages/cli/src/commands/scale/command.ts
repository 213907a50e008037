import { InvalidArgumentError, Option } from "commander";
import type { CommandDefinition } from "../../command.js";
import { clusterOptions, outputOption } from "../../flags/common.js";
import { providerOptions } from "../../flags/provider.js";
import { integer } from "../../flags/values.js";
import { writeOptions } from "../../flags/writes.js";

function delta(text: string): number {
  const value = integer()(text);
  if (value === 0) throw new InvalidArgumentError("Give a number above or below zero.");
  return value;
}

export const scale: CommandDefinition = {
  usage: "scale <group>",
  summary: "Add nodes to a group, or withdraw those not delivered",
  details: "It never removes a VM: delete-nodes does that.",
  options: () => [
    new Option("--by <nodes>", "how many to add; if negative, how many unmet ones to withdraw")
      .argParser(delta)
      .conflicts("to"),
    new Option(
      "--to <nodes>",
      "the size to reach, by adding nodes or withdrawing unmet ones",
    ).argParser(integer({ min: 0 })),
    ...writeOptions(),
    ...providerOptions(),
    ...clusterOptions(),
    outputOption(),
  ],
  examples: [
    "nodegroups scale web --by 2 --wait --demo",
    "nodegroups scale web --to 6 --demo",
    "nodegroups scale workers --by -1 --dry-run --nodes 1:5:workers",
  ],
  action: () => import("./action.js"),
};
