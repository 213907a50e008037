import type { CommandDefinition } from "../../command.js";
import { clusterOptions, outputOption } from "../../flags/common.js";
import { DurationOption } from "../../flags/values.js";

export const unfence: CommandDefinition = {
  usage: "unfence <node>",
  summary: "Remove what fence put on a node",
  details: "An out-of-service taint that somebody else added stays.",
  options: () => [
    new DurationOption(
      "--timeout <duration>",
      "how long a node that is not Ready keeps the taint for its terminating pods",
    ).default("30s"),
    ...clusterOptions(),
    outputOption(),
  ],
  noDryRun: true,
  examples: ["nodegroups unfence worker-1"],
  action: () => import("./action.js"),
};
