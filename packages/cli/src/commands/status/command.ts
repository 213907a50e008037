import type { CommandDefinition } from "../../command.js";
import { outputOption } from "../../flags/common.js";

export const status: CommandDefinition = {
  usage: "status <url>",
  summary:
    "Show what a running serve knows: what is in flight, and what keeps a group from growing",
  details: "Give its --health-address. It exits 1 only if the server gives no status.",
  options: () => [outputOption()],
  examples: ["nodegroups status http://127.0.0.1:8087"],
  action: () => import("./action.js"),
};
