import type { Option } from "commander";
import type { CommandDefinition } from "../command.js";
import { configOption, logLevelOption } from "../flags/common.js";
import type { LoadedCommand } from "../loaded-command.js";

type Listing = readonly [name: string, brief: string, load: () => Promise<CommandDefinition>];

/** What `--help` lists, in its order. Only the definition of the command named is loaded. */
export const commands: readonly Listing[] = [
  [
    "discover",
    "Show what the specs match, and what they leave out",
    async () => (await import("./discover/command.js")).discover,
  ],
  [
    "nodes",
    "Show each VM beside its Node, problems first",
    async () => (await import("./nodes/command.js")).nodes,
  ],
  [
    "doctor",
    "Check whether scaling will work",
    async () => (await import("./doctor/command.js")).doctor,
  ],
  [
    "trial",
    "Test our assumptions on a spare group",
    async () => (await import("./trial/command.js")).trial,
  ],
  ["resolve", "Show each node's group", async () => (await import("./resolve/command.js")).resolve],
  [
    "template",
    "Show what a group's new node will look like",
    async () => (await import("./template/command.js")).template,
  ],
  [
    "scale",
    "Add nodes, or withdraw those not delivered",
    async () => (await import("./scale/command.js")).scale,
  ],
  [
    "provision",
    "Get nodes from the best of several groups",
    async () => (await import("./provision/command.js")).provision,
  ],
  [
    "delete-nodes",
    "Drain nodes and delete their VMs",
    async () => (await import("./delete-nodes/command.js")).deleteNodes,
  ],
  [
    "replace-nodes",
    "Replace outdated or lost nodes, new ones first",
    async () => (await import("./replace-nodes/command.js")).replaceNodes,
  ],
  [
    "serve",
    "Serve Cluster Autoscaler over gRPC",
    async () => (await import("./serve/command.js")).serve,
  ],
  [
    "status",
    "Show what a running serve knows",
    async () => (await import("./status/command.js")).status,
  ],
  [
    "drain",
    "Cordon a node and evict its pods",
    async () => (await import("./drain/command.js")).drain,
  ],
  [
    "uncordon",
    "Lift a node's cordon",
    async () => (await import("./uncordon/command.js")).uncordon,
  ],
  [
    "termination-handler",
    "Drain this node before its cloud takes its VM",
    async () => (await import("./termination-handler/command.js")).terminationHandler,
  ],
  [
    "safe-time",
    "Calculate when a lost node must have rebooted",
    async () => (await import("./safe-time/command.js")).safeTime,
  ],
  [
    "fence",
    "Free the pods and volumes of a dead node",
    async () => (await import("./fence/command.js")).fence,
  ],
  [
    "fence-controller",
    "Fence each lost node whose VM is off",
    async () => (await import("./fence-controller/command.js")).fenceController,
  ],
  ["unfence", "Undo fence", async () => (await import("./unfence/command.js")).unfence],
  [
    "completion",
    "Print a completion script for a shell",
    async () => (await import("./completion/command.js")).completion,
  ],
];

/** A command's own flags, and those that every command has. */
export function optionsOf(definition: CommandDefinition): Option[] {
  return [...definition.options(), configOption(), logLevelOption()];
}

export function loadCommands(): Promise<LoadedCommand[]> {
  return Promise.all(
    commands.map(async ([name, brief, load]) => {
      const definition = await load();
      return { name, brief, choices: definition.choices, options: optionsOf(definition) };
    }),
  );
}
