import { Option } from "commander";
import type { CommandDefinition } from "../../command.js";
import { clusterOptions, outputOption } from "../../flags/common.js";
import { inventoryOption, providerOptions } from "../../flags/provider.js";
import { repeatable } from "../../flags/values.js";
import { journalOption } from "../../flags/writes.js";

export const resolve: CommandDefinition = {
  usage: "resolve [provider-id...]",
  summary: "Show each node's group, or why it has none",
  details: "With no providerID and no file, it reads the cluster's Nodes.",
  options: () => [
    new Option(
      "-f, --filename <file>",
      "what kubectl get nodes printed, or providerIDs; - is standard input (repeatable)",
    ).argParser(repeatable),
    ...providerOptions(),
    inventoryOption(),
    ...clusterOptions(),
    journalOption(),
    outputOption(),
  ],
  examples: [
    "nodegroups resolve --demo",
    "kubectl get nodes -o json | nodegroups resolve -f - --nodes 1:5:workers",
  ],
  action: () => import("./action.js"),
};
