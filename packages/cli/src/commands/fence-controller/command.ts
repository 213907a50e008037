import { Option } from "commander";
import type { CommandDefinition } from "../../command.js";
import { clusterOptions, healthOption } from "../../flags/common.js";
import { cloudOptions } from "../../flags/provider.js";
import { DurationOption, integer } from "../../flags/values.js";
import { journalOption } from "../../flags/writes.js";

export const fenceController: CommandDefinition = {
  usage: "fence-controller",
  summary: "Fence each lost node whose VM is off, and unfence it when it is back",
  details:
    "It watches the Nodes, and asks the cloud about a worker that stays not Ready. It never powers a VM off.",
  longRunning: true,
  options: () => [
    new DurationOption(
      "--grace <duration>",
      "how long a Node must be not Ready before the cloud is asked",
    ).default("30s"),
    new Option(
      "--min-healthy <count|percent>",
      "fence nothing while fewer workers than this are Ready",
    ).default("51%"),
    new Option("--max-per-minute <count>", "the most nodes to fence in a minute")
      .argParser(integer({ min: 1 }))
      .default(3),
    new Option("--dry-run", "log the decisions, and change nothing"),
    healthOption(),
    ...cloudOptions(),
    journalOption(),
    ...clusterOptions(),
  ],
  examples: ["nodegroups fence-controller --grace 1m --dry-run"],
  action: () => import("./action.js"),
};
