import { Option } from "commander";
import type { CommandDefinition } from "../../command.js";
import { clusterOptions, joinTimeOption, outputOption } from "../../flags/common.js";
import { providerOptions } from "../../flags/provider.js";
import { journalOption } from "../../flags/writes.js";

export const nodes: CommandDefinition = {
  usage: "nodes [group]",
  summary: "Show each VM beside its Node, with the problems first",
  details:
    "It also says which VMs are outdated, and why. It never writes. It exits 1 if something could not be read.",
  options: () => [
    ...providerOptions(),
    ...clusterOptions(),
    new Option("--no-cluster", "list only the VMs").conflicts(["kubeconfig", "context"]),
    joinTimeOption(),
    journalOption(),
    outputOption(),
  ],
  examples: ["nodegroups nodes --demo", "nodegroups nodes workers --nodes 1:5:workers"],
  action: () => import("./action.js"),
};
