import type { CommandDefinition } from "../../command.js";
import { outputOption } from "../../flags/common.js";
import { inventoryOption, providerOptions, templateOverridesOption } from "../../flags/provider.js";

export const template: CommandDefinition = {
  usage: "template <group>",
  summary: "Show what a new node of a group will look like",
  details: "An autoscaler goes by this when it scales the group from zero.",
  options: () => [
    ...providerOptions(),
    inventoryOption(),
    templateOverridesOption(),
    outputOption(),
  ],
  examples: ["nodegroups template gpu --demo"],
  action: () => import("./action.js"),
};
