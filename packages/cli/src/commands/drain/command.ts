import type { CommandDefinition } from "../../command.js";
import { clusterOptions, outputOption } from "../../flags/common.js";
import { drainOptions, dryRunOptions, selectorOption } from "../../flags/drain.js";

export const drain: CommandDefinition = {
  usage: "drain [node...]",
  summary: "Cordon a node and evict its pods",
  details: "It takes the flags of kubectl drain, and exits 1 if a pod stays.",
  options: () => [
    ...drainOptions(),
    ...dryRunOptions(),
    selectorOption(),
    ...clusterOptions(),
    outputOption(),
  ],
  examples: [
    "nodegroups drain worker-1 --ignore-daemonsets --timeout 10m",
    "nodegroups drain -l pool=old --ignore-daemonsets --dry-run=server",
  ],
  action: () => import("./action.js"),
};
