import type { Request } from "../arm/client.js";
import { listPath, setArmId, setPath, subscriptionPath } from "../arm/paths.js";
import type { ResourceId } from "../model/ids.js";

/** A Uniform set's VMs, with their power states. */
export function instanceList(set: ResourceId): Request {
  return {
    operation: "virtualMachineScaleSetVMs.list",
    path: `${setPath(set, "virtualMachineScaleSets")}/virtualMachines`,
    query: { $expand: "instanceView" },
  };
}

/** A Flexible set's VMs. */
export function vmsOf(set: ResourceId, query?: Request["query"]): Request {
  const setId = setArmId(set, "virtualMachineScaleSets").replaceAll("'", "''");
  return {
    operation: "virtualMachines.list",
    path: listPath(set, "virtualMachines"),
    query: { $filter: `'virtualMachineScaleSet/id' eq '${setId}'`, ...query },
  };
}

/** The same, with their power states. */
export function shownList(set: ResourceId): Request {
  return vmsOf(set, { $expand: "instanceView" });
}

/** The power state of every VM outside Uniform sets. */
export function statusList(subscription: string): Request {
  return {
    operation: "virtualMachines.listAll",
    path: subscriptionPath(subscription, "virtualMachines"),
    query: { statusOnly: "true" },
  };
}
