import type { CommandDefinition } from "../../command.js";
import { clusterOptions, outputOption } from "../../flags/common.js";
import { rebootOptions } from "../../flags/reboot.js";

export const safeTime: CommandDefinition = {
  usage: "safe-time <node>",
  summary: "Calculate how long a lost node may take to reboot itself",
  details: "It reads the cluster's worker count and the node's watchdog, and changes nothing.",
  options: () => [...rebootOptions(), ...clusterOptions(), outputOption()],
  examples: ["nodegroups safe-time worker-1 --configured 300"],
  action: () => import("./action.js"),
};
