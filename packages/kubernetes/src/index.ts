export type { Cluster } from "./api/cluster.js";
export { uncordon } from "./drain/cordon.js";
export { drain } from "./drain/drain.js";
export type { DrainedPod, DrainOptions, DrainProgress, DrainResult } from "./drain/types.js";
export { type RebootSettings, type SafeRebootTime, safeRebootTime } from "./fencing/reboot-time.js";
