export type { Cluster } from "./api/cluster.js";
