/**
 * What the `nodegroups` command needs beyond the public API. Unstable: outside the
 * compatibility promise.
 * @module
 */
export { Client, isTransient } from "./api/client.js";
export { getNode, listNodes } from "./api/nodes.js";
export type { Node } from "./api/objects.js";
export { autoscalerChecks } from "./autoscaler/checks.js";
export { findAutoscalers } from "./autoscaler/find.js";
export { chartReleases } from "./autoscaler/releases.js";
export { checkCommands, permissionChecks } from "./checks/permissions.js";
export { JOURNAL, RIGHTS } from "./checks/rights.js";
export { comparisonChecks } from "./comparison/checks.js";
export { type Joined, joinNodes, type NodeState } from "./comparison/join.js";
export { setCordon } from "./drain/cordon.js";
export { FenceController } from "./fence-controller/controller.js";
export { isCountOrShare } from "./fence-controller/options.js";
export { nodeRebootTime } from "./fencing/node-reboot-time.js";
export { loadKubeconfig } from "./kubeconfig/load.js";
export { recordEventOn } from "./marks/events.js";
export { drainAndRemove } from "./removal/remove.js";
export { chooseNodes, type NodeChoice } from "./replacement/choose.js";
export { replaceSelection } from "./replacement/replace.js";
export { namedNodes } from "./replacement/selection.js";
