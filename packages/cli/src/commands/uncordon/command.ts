import type { CommandDefinition } from "../../command.js";
import { clusterOptions, outputOption } from "../../flags/common.js";
import { dryRunOptions, selectorOption } from "../../flags/drain.js";

export const uncordon: CommandDefinition = {
  usage: "uncordon [node...]",
  summary: "Let pods be scheduled on a node again",
  options: () => [...dryRunOptions(), selectorOption(), ...clusterOptions(), outputOption()],
  examples: ["nodegroups uncordon worker-1"],
  action: () => import("./action.js"),
};
