export type { Cluster } from "./api/cluster.js";
export {
  type CompareNodesOptions,
  compareNodes,
  type NodeComparison,
} from "./comparison/compare.js";
export { uncordon } from "./drain/cordon.js";
export { drain } from "./drain/drain.js";
export type { DrainedPod, DrainOptions, DrainProgress, DrainResult } from "./drain/types.js";
export { fenceLostNodes } from "./fence-controller/controller.js";
export type * from "./fence-controller/types.js";
export { fence } from "./fencing/fence.js";
export type { NodeRebootTime } from "./fencing/node-reboot-time.js";
export { type RebootSettings, type SafeRebootTime, safeRebootTime } from "./fencing/reboot-time.js";
export type * from "./fencing/types.js";
export { unfence } from "./fencing/unfence.js";
export type { WaitForNodesResult } from "./joining/arrivals.js";
export { type WaitForNodesOptions, waitForNodes } from "./joining/wait.js";
export { configMapJournal } from "./journal/config-map.js";
export { parkingNodes } from "./parking/nodes.js";
export { removeNodes } from "./removal/remove.js";
export type * from "./removal/types.js";
export { replaceNodes } from "./replacement/replace.js";
export type * from "./replacement/types.js";
export { handleTerminations } from "./termination/handler.js";
export type * from "./termination/types.js";
