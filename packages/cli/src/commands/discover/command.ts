import type { CommandDefinition } from "../../command.js";
import { clusterOptions, outputOption } from "../../flags/common.js";
import { inventoryOption, pricesOption, providerOptions } from "../../flags/provider.js";
import { journalOption } from "../../flags/writes.js";

export const discover: CommandDefinition = {
  usage: "discover",
  summary: "Show what the specs match, what they leave out and why",
  details:
    "It never writes. It exits 1 if something could not be read or nothing matched. -o wide adds each group's instance type, headroom, price and cost.",
  options: () => [
    ...providerOptions(),
    inventoryOption(),
    pricesOption(),
    journalOption(),
    ...clusterOptions(),
    outputOption().choices(["table", "json", "wide"]),
  ],
  examples: [
    "nodegroups discover --demo",
    "nodegroups discover --demo -o wide",
    "nodegroups discover --cloud-config azure.json --node-group-auto-discovery label:autoscale=true",
    "az vmss list | nodegroups discover --inventory - --nodes 1:5:workers",
  ],
  action: () => import("./action.js"),
};
