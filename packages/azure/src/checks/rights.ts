import type { AzureGroup } from "../model/groups.js";

// The one table of rights. The checks read it, and a test holds the manual to it.

/** What a right is for. */
export const USES = {
  // Fencing lists the VMs around a node's own, to rule out a wrong providerID.
  list: "every command that lists groups, fence, fence-controller",
  read: "every command that lists groups",
  template: "template, serve",
  grow: "scale, replace-nodes, trial, serve",
  delete: "delete-nodes, replace-nodes, trial, serve",
  write: "scale, delete-nodes, replace-nodes, trial, serve",
  quota: "scale --dry-run, discover -o wide, serve, doctor",
  replace: "replace-nodes",
  park: "scale --park, delete-nodes --park, serve --park",
  fence: "fence, fence-controller",
  "power-off": "fence --power-off",
} as const;

export interface Situation {
  readonly group: AzureGroup;
  readonly deleteNicsAndOsDisk: boolean;
}

/** The groups that need a right. `any` holds in a resource group that has none, too. */
export const NEEDED_FOR = {
  any: () => true,
  "scale sets": ({ group }) => group.growth === "size",
  Uniform: ({ group }) => group.kind === "vmss-uniform",
  Flexible: ({ group }) => group.kind === "vmss-flexible" && group.growth === "size",
  "Flexible with resilient delete": ({ group }) =>
    group.kind === "vmss-flexible" && group.resilientDelete === "on",
  "all but Uniform": ({ group }) => group.kind !== "vmss-uniform",
  "plain VMs": ({ group }) => group.growth !== "size",
  "VM templates": ({ group }) => group.growth === "create",
  deleteNicsAndOsDisk: (it) => it.group.growth !== "size" && it.deleteNicsAndOsDisk,
} as const satisfies Record<string, (situation: Situation) => boolean>;

export interface Right {
  readonly action: string;
  /** A role on the scale set alone is enough for `set`. */
  readonly on: "subscription" | "resource group" | "set";
  readonly for: keyof typeof NEEDED_FOR;
  readonly use: keyof typeof USES;
  /** What happens without it, if that is less than a refusal. */
  readonly without?: string;
}

const COMPUTE = "Microsoft.Compute";
const SETS = `${COMPUTE}/virtualMachineScaleSets`;
const VMS = `${COMPUTE}/virtualMachines`;
const NETWORK = "Microsoft.Network";
const NICS = `${NETWORK}/networkInterfaces`;
const UNCONFIRMED = "A scale-up may be refused";
const LEFT = "A deleted VM's NICs or OS disk may stay";

function rights(
  use: Right["use"],
  on: Right["on"],
  kinds: Right["for"],
  actions: readonly string[],
  without?: string,
): Right[] {
  return actions.map((action) => ({ action, on, for: kinds, use, without }));
}

const power = (vms: string): string[] => [`${vms}/powerOff/action`, `${vms}/deallocate/action`];
const parking = (vms: string): string[] => [`${vms}/deallocate/action`, `${vms}/start/action`];

// biome-ignore format: a table
export const RIGHTS: readonly Right[] = [
  rights("list", "resource group", "any", [`${SETS}/read`, `${VMS}/read`]),
  rights("list", "set", "Uniform", [`${SETS}/virtualMachines/read`]),
  rights("read", "resource group", "any", [`${COMPUTE}/availabilitySets/read`]),
  rights("read", "set", "Uniform", [`${SETS}/instanceView/read`], "A failed launch may show no cause"),
  rights("read", "set", "Flexible with resilient delete", [`${SETS}/virtualMachines/read`], "A Failed VM may pass for deleting for an hour"),
  rights("read", "resource group", "all but Uniform", [`${VMS}/instanceView/read`], "A stopped or failed VM may pass for running"),
  rights("grow", "set", "scale sets", [`${SETS}/write`]),
  rights("grow", "resource group", "Flexible", [`${VMS}/write`, `${COMPUTE}/disks/write`, `${NICS}/write`], UNCONFIRMED),
  rights("grow", "resource group", "VM templates", [`${VMS}/write`]),
  rights("grow", "resource group", "VM templates", [`${COMPUTE}/disks/write`, `${NICS}/write`], UNCONFIRMED),
  rights("delete", "set", "scale sets", [`${SETS}/delete/action`]),
  rights("delete", "resource group", "Flexible", [`${VMS}/delete`], "A delete may be refused"),
  rights("delete", "resource group", "plain VMs", [`${VMS}/delete`]),
  rights("delete", "resource group", "plain VMs", [`${VMS}/write`, `${COMPUTE}/disks/write`], "A VM whose data disk would go with it is not deleted"),
  rights("delete", "resource group", "deleteNicsAndOsDisk", [`${COMPUTE}/disks/delete`, `${NICS}/join/action`, `${NICS}/delete`], LEFT),
  rights("write", "subscription", "any", [`${COMPUTE}/locations/operations/read`], "A write that fails late may show no cause"),
  rights("template", "subscription", "any", [`${COMPUTE}/skus/read`], "An empty group has no node template, and size restrictions are unknown"),
  rights("quota", "subscription", "any", [`${COMPUTE}/locations/usages/read`], "Quota is unknown"),
  rights("replace", "set", "scale sets", [`${SETS}/rollingUpgrades/read`], "No node can be replaced in a set that Azure upgrades by itself"),
  rights("park", "set", "Uniform", parking(`${SETS}/virtualMachines`)),
  rights("park", "resource group", "all but Uniform", [...parking(VMS), `${VMS}/instanceView/read`]),
  rights("fence", "set", "Uniform", [`${SETS}/virtualMachines/instanceView/read`]),
  rights("fence", "resource group", "all but Uniform", [`${VMS}/instanceView/read`]),
  rights("power-off", "set", "Uniform", power(`${SETS}/virtualMachines`)),
  rights("power-off", "resource group", "all but Uniform", power(VMS)),
].flat();

function linked(confirmed: boolean, verb: string, types: readonly string[]) {
  return types.map((type) => ({ type, verb, confirmed }));
}

const inNetwork = (...types: string[]): string[] => types.map((type) => `${NETWORK}/${type}`);
const inCompute = (...types: string[]): string[] => types.map((type) => `${COMPUTE}/${type}`);

/** What a scale-up needs on each type of resource that a new VM links to. */
// biome-ignore format: a table
export const LINKED_RIGHTS = [
  linked(true, "join/action", inNetwork("virtualNetworks/subnets", "loadBalancers/backendAddressPools", "loadBalancers/inboundNatPools", "applicationGateways/backendAddressPools", "networkSecurityGroups", "networkInterfaces", "publicIPAddresses")),
  linked(true, "joinIpConfiguration/action", inNetwork("applicationSecurityGroups")),
  linked(true, "assign/action", ["Microsoft.ManagedIdentity/userAssignedIdentities"]),
  linked(true, "read", inCompute("galleries/images/versions")),
  linked(false, "join/action", inNetwork("loadBalancers/probes", "loadBalancers/inboundNatRules", "publicIPPrefixes")),
  linked(false, "read", inCompute("images", "diskEncryptionSets", "snapshots", "galleries/applications/versions", "restorePointCollections/restorePoints/diskRestorePoints")),
  linked(false, "write", inCompute("availabilitySets", "disks", "proximityPlacementGroups", "hostGroups", "hostGroups/hosts")),
  linked(false, "deploy/action", [...inCompute("capacityReservationGroups"), "Microsoft.KeyVault/vaults"]),
].flat();

/** The narrowest of the common built-in roles that has an action. */
export function roleWith(action: string, on: "own" | "linked"): string {
  if (action.endsWith("/read")) return "Reader";
  if (action.startsWith("Microsoft.ManagedIdentity/")) return "Managed Identity Operator";
  if (on === "own" || /\/(availabilitySets|disks)\//.test(action))
    return "Virtual Machine Contributor";
  return action.startsWith(NETWORK) ? "Network Contributor" : "Contributor";
}
