import type { CommandDefinition } from "../command.js";

type Listing = readonly [name: string, brief: string, load: () => Promise<CommandDefinition>];

/** What `--help` lists, in its order. Only the definition of the command named is loaded. */
export const commands: readonly Listing[] = [
  [
    "discover",
    "Show what the specs match, and what they leave out",
    async () => (await import("./discover.js")).discover,
  ],
  ["resolve", "Show each node's group", async () => (await import("./resolve.js")).resolve],
  [
    "template",
    "Show what a group's new node will look like",
    async () => (await import("./template.js")).template,
  ],
  [
    "scale",
    "Add nodes, or withdraw those not delivered",
    async () => (await import("./scale.js")).scale,
  ],
  [
    "delete-nodes",
    "Drain nodes and delete their VMs",
    async () => (await import("./delete-nodes.js")).deleteNodes,
  ],
  ["serve", "Serve Cluster Autoscaler over gRPC", async () => (await import("./serve.js")).serve],
  ["drain", "Cordon a node and evict its pods", async () => (await import("./drain.js")).drain],
  ["uncordon", "Lift a node's cordon", async () => (await import("./uncordon.js")).uncordon],
  [
    "termination-handler",
    "Drain this node before Azure takes its VM",
    async () => (await import("./termination-handler.js")).terminationHandler,
  ],
  [
    "safe-time",
    "Calculate when a lost node must have rebooted",
    async () => (await import("./safe-time.js")).safeTime,
  ],
  [
    "fence",
    "Free the pods and volumes of a dead node",
    async () => (await import("./fence.js")).fence,
  ],
  ["unfence", "Undo fence", async () => (await import("./unfence.js")).unfence],
];
