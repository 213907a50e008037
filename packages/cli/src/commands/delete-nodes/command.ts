import { Option } from "commander";
import type { CommandDefinition } from "../../command.js";
import { clusterOptions, outputOption } from "../../flags/common.js";
import { drainOptions, removalOptions } from "../../flags/drain.js";
import { providerOptions } from "../../flags/provider.js";
import { writeOptions } from "../../flags/writes.js";

export const deleteNodes: CommandDefinition = {
  usage: "delete-nodes <node...>",
  summary: "Drain nodes, delete their VMs and lower the group's size",
  details:
    "Give Node names or providerIDs. A node that does not drain is kept, and its cordon lifted. With --no-drain, a VM that never joined may be given by its own name, as a parked VM always may. With --park it waits until the VMs are off, to delete their Nodes.",
  options: () => [
    new Option("--no-drain", "delete the VMs with their pods still running"),
    ...removalOptions(),
    ...writeOptions(),
    new Option("--no-park", "delete the VMs even if --park would keep them, or has"),
    ...drainOptions(),
    ...providerOptions(),
    ...clusterOptions(),
    outputOption(),
  ],
  examples: [
    "nodegroups delete-nodes web000001 --wait --demo",
    "nodegroups delete-nodes workers00000a --ignore-daemonsets --timeout 10m --nodes 1:5:workers",
  ],
  action: () => import("./action.js"),
};
