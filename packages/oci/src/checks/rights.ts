import type { PoolKind } from "../ids/ocid.js";

// The one table of rights. The checks read it, and a test holds the manual to it.

/** The reads that stand for a right. */
export type Read =
  "pools" | "members" | "work requests" | "instance" | "shapes" | "configuration" | "maintenance";

export interface Right {
  /** Each completes `Allow <subject> to … in compartment <name>`. */
  readonly grants: readonly string[];
  /** Default: both. */
  readonly kind?: PoolKind;
  readonly commands: string;
  /** What happens without it. */
  readonly without: string;
  /** A `write` cannot be tried. The quota and hazard checks try their own reads, `elsewhere`. */
  readonly tried: Read | "write" | "elsewhere";
  /** Scaling works without it. */
  readonly optional?: true;
  /** Only pools that launch into a capacity reservation need it. */
  readonly forReservations?: true;
}

const LISTING = "every command that lists groups";
const WRITING = "scale, delete-nodes, replace-nodes, trial, serve";
const TEMPLATE = "template, serve";
const UNLISTED = "The pools cannot be listed";
const UNREAD = "A pool's nodes cannot be read";
const NO_CAUSE = "A failed launch shows only as a shortfall";
const NO_TEMPLATE = "No node template can be built, so an empty pool will not grow";
const REFUSED = "Scale-ups and deletes are refused, with a 404";

// biome-ignore format: a table
export const RIGHTS: readonly Right[] = [
  { grants: ["read cluster-node-pools"], kind: "node-pool", commands: LISTING, tried: "pools", without: UNLISTED },
  { grants: ["read cluster-node-pools"], kind: "node-pool", commands: LISTING, tried: "members", without: UNREAD },
  { grants: ["read instance-pools"], kind: "instance-pool", commands: LISTING, tried: "pools", without: UNLISTED },
  { grants: ["read instance-pools", "inspect instances"], kind: "instance-pool", commands: LISTING, tried: "members", without: UNREAD },
  { grants: ["read cluster-work-requests"], kind: "node-pool", commands: LISTING, tried: "work requests", without: NO_CAUSE, optional: true },
  { grants: ["inspect work-requests"], kind: "instance-pool", commands: LISTING, tried: "work requests", without: `${NO_CAUSE}. Reading its cause also takes the rights to scale the pool`, optional: true },
  { grants: ["inspect instances"], commands: TEMPLATE, tried: "shapes", without: `Quota is unknown. ${NO_TEMPLATE}, unless it states its OCPUs and memory and has no GPU` },
  { grants: ["read instance-configurations"], kind: "instance-pool", commands: TEMPLATE, tried: "configuration", without: `${NO_TEMPLATE}, and spot is unknown` },
  { grants: ["read resource-availability"], commands: "scale --dry-run, discover -o wide, serve, doctor", tried: "elsewhere", without: "Quota is unknown", optional: true },
  { grants: ["read clusters"], kind: "node-pool", commands: "doctor", tried: "elsewhere", without: "Whether OKE's own autoscaler is on is unknown", optional: true },
  { grants: ["inspect auto-scaling-configurations"], kind: "instance-pool", commands: "doctor", tried: "elsewhere", without: "Whether OCI autoscales a pool is unknown", optional: true },
  { grants: ["manage cluster-node-pools"], kind: "node-pool", commands: WRITING, tried: "write", without: REFUSED },
  { grants: ["manage instance-pools", "manage volume-family"], kind: "instance-pool", commands: WRITING, tried: "write", without: REFUSED },
  { grants: ["manage instance-family", "use subnets", "use vnics", "read virtual-network-family", "inspect compartments"], commands: WRITING, tried: "write", without: REFUSED },
  { grants: ["use compute-capacity-reservations"], commands: WRITING, tried: "write", without: "A pool with a capacity reservation launches nothing", forReservations: true },
  { grants: ["use tag-namespaces"], kind: "instance-pool", commands: WRITING, tried: "write", without: "A pool with defined tags launches nothing. Grant it where their namespace is" },
  { grants: ["read instances"], commands: "fence, fence-controller, termination-handler", tried: "instance", without: "No node can be fenced or drained for maintenance, and a failed OKE node may pass for one that is starting", optional: true },
  { grants: ["read instances"], commands: "nodes, replace-nodes, discover -o wide", tried: "instance", without: "An OKE node's image, shape and age are unknown, and every node is priced as a new one", optional: true },
  { grants: ["{INSTANCE_MAINTENANCE_EVENT_INSPECT}"], commands: "termination-handler", tried: "maintenance", without: "Maintenance events cannot be listed", optional: true },
  { grants: ["use instances"], commands: "fence --power-off", tried: "write", without: "No VM can be powered off", optional: true },
];
