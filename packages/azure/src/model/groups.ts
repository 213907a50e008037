import { createHash } from "node:crypto";
import { NodeGroupsError } from "@nodegroups/core";
import { type DriverGroup, quote, TRIAL_TAG } from "@nodegroups/core/driver";
import { match, tagsRead } from "../discovery/match.js";
import type { Selector } from "../discovery/spec.js";
import { TEMPLATE_TAG } from "../templates/fingerprint.js";
import { autoscalingOptions } from "../templates/tags.js";
import { poolKey, type ResourceId } from "./ids.js";
import { commonMachine, type Machine } from "./machine.js";
import { ownerReason } from "./owners.js";
import type { AvailabilitySet, ListedVm, ScaleSet } from "./resources.js";
import { commonTags, mergeTags, poolOf, type Tags, tagValue, withoutTags } from "./tags.js";

export interface AzureGroup extends DriverGroup, ResourceId {
  readonly kind: "vmss-uniform" | "vmss-flexible" | "availability-set" | "standalone";
  /** Those that describe its nodes, and that a VM we create for it gets. */
  readonly tags: Tags;
  /** The names of those on which a new VM may not differ, by having one or by its value. */
  readonly fixedTags?: readonly string[];
  /** The value of its pool tag. */
  readonly pool: string | undefined;
  readonly location: string | undefined;
  readonly machine: Machine | undefined;
  /** Of a scale set. */
  readonly provisioning?: string | undefined;
  readonly resilientDelete?: ScaleSet["resilientDelete"];
  /** From a read: how many VMs of its standby pool are ready to join it. */
  readonly standby?: number | undefined;
  /** Set when Azure gave no usable capacity, so that `size` means nothing. */
  readonly capacityFault?: string | undefined;
  /** Changes when the VM list shows a change among its members. */
  readonly digest: string | undefined;
}

export interface Rules {
  readonly selector: Selector | undefined;
  readonly poolTags: readonly string[];
  /** Ids name the resource group, because there are several. */
  readonly qualified: boolean;
}

/** What stands in for the VMs of a group that has none. */
export interface Outline {
  readonly tags: Tags;
  readonly pool?: string | undefined;
  readonly machine: Machine | undefined;
}

const NO_TEMPLATE = "it has no VM template to grow from (vmTemplates, or --vm-template)";
const NO_PROFILE = "the scale set has no VM profile, so Azure cannot scale it";

const EPHEMERAL = "its OS disks are ephemeral, and Azure cannot deallocate such a VM";

function ephemeralReason(machines: readonly (Machine | undefined)[]): string | undefined {
  return machines.some((machine) => machine?.ephemeralOsDisk) ? EPHEMERAL : undefined;
}

function digestOf(vms: readonly ListedVm[]): string {
  const lines = vms.map((vm) => `${vm.key} ${vm.uid} ${vm.provisioning} ${vm.etag}`);
  return createHash("sha256").update(lines.sort().join("\n")).digest("base64url");
}

function describe(
  { subscription, resourceGroup, name }: ResourceId,
  outline: Outline,
  otherNames: readonly string[],
  rules: Rules,
): Omit<AzureGroup, "key" | "kind" | "size" | "growth" | "digest"> {
  const { tags, machine, pool } = outline;
  const names = [...new Set([name, ...otherNames])];
  return {
    id: rules.qualified ? `${resourceGroup}/${name}` : name,
    name,
    aliases: names.flatMap((alias) => [alias, `${resourceGroup}/${alias}`]),
    subscription,
    resourceGroup,
    tags,
    pool,
    machine,
    location: machine?.location,
    instanceType: machine?.sizes.length === 1 ? machine.sizes[0] : undefined,
    zones: machine?.zones.map((zone) => `${machine.location}-${zone}`),
    spot: machine?.spot,
    autoscalingOptions: autoscalingOptions(tags),
    trialTag: tagValue(tags, TRIAL_TAG),
  };
}

/** `vms` are a Flexible set's, if the VM list could be read. */
export function scaleSetGroup(
  set: ScaleSet,
  vms: readonly ListedVm[] | undefined,
  rules: Rules,
): AzureGroup {
  const { tags, hasProfile, provisioning } = set;
  const machine = hasProfile ? set.machine : commonMachine(vms?.map((vm) => vm.machine) ?? []);
  return {
    // With the spread first, V8 would give each group a hidden class of its own, at 700 bytes.
    key: set.key,
    ...describe(set.id, { tags, machine, pool: poolOf(tags, rules.poolTags) }, [], rules),
    kind: set.flexible ? "vmss-flexible" : "vmss-uniform",
    size: set.capacity ?? 0,
    capacityFault: hasProfile ? set.capacityFault : undefined,
    etag: set.etag,
    provisioning,
    growth: hasProfile ? "size" : "none",
    // One report shows a Flexible set acting on the difference, and Microsoft does not say.
    relativeSize: set.flexible,
    overprovisions: set.overprovision,
    relaunches: set.relaunches,
    cannotPark: ephemeralReason([machine]) ?? set.cannotPark,
    resilientDelete: set.resilientDelete,
    // The most that a scale set holds.
    removeBatch: hasProfile ? 1000 : 1,
    supersedes: hasProfile,
    digest: set.flexible && vms ? digestOf(vms) : undefined,
    discovered: match(rules.selector, [tags]),
    unusable:
      provisioning === "deleting"
        ? { code: "deleting", reason: "the scale set is being deleted" }
        : undefined,
    readOnlyReason: ownerReason([tags], true) ?? (hasProfile ? undefined : NO_PROFILE),
  };
}

function outlineOf(vms: readonly ListedVm[], poolTags: readonly string[]): Outline {
  const sorted = vms.toSorted((a, b) => (a.key < b.key ? -1 : 1));
  const pools = new Set(vms.map((vm) => poolOf(vm.tags, poolTags)));
  return {
    tags: withoutTags(commonTags(sorted.map((vm) => vm.tags)), [TEMPLATE_TAG]),
    pool: pools.size === 1 ? [...pools][0] : undefined,
    machine: commonMachine(sorted.map((vm) => vm.machine)),
  };
}

/** Without a VM template, which `withTemplate` adds. */
export function availabilitySetGroup(
  set: AvailabilitySet,
  vms: readonly ListedVm[],
  rules: Rules,
  whenEmpty?: Outline,
): AzureGroup {
  const members = vms.length === 0 && whenEmpty ? whenEmpty : outlineOf(vms, rules.poolTags);
  const pool = members.pool ?? poolOf(set.tags, rules.poolTags);
  const outline = { tags: mergeTags(members.tags, set.tags), machine: members.machine, pool };
  return {
    ...describe(set.id, outline, pool ? [pool] : [], rules),
    key: set.key,
    kind: "availability-set",
    fixedTags: Object.keys(set.tags),
    // Not its VM template's, which other groups may share.
    trialTag: tagValue(set.tags, TRIAL_TAG),
    location: set.location,
    size: vms.length,
    growth: "none",
    digest: digestOf(vms),
    cannotPark: ephemeralReason([outline.machine, ...vms.map((vm) => vm.machine)]),
    discovered: match(rules.selector, [set.tags]),
    readOnlyReason: ownerReason([outline.tags, ...vms.map((vm) => vm.tags)], false) ?? NO_TEMPLATE,
  };
}

/** Without a VM template, which `withTemplate` adds. */
export function standaloneGroup(
  id: ResourceId,
  vms: readonly ListedVm[],
  rules: Rules,
  whenEmpty?: Outline,
): AzureGroup {
  const outline = vms.length === 0 && whenEmpty ? whenEmpty : outlineOf(vms, rules.poolTags);
  const tagSets = vms.length === 0 ? [outline.tags] : vms.map((vm) => vm.tags);
  const sizes = outline.machine?.sizes ?? [];
  // Cluster Autoscaler calls an AKS VM pool `pool/size`.
  const otherNames = sizes.length === 1 ? [`${id.name}/${sizes[0]}`] : [];
  return {
    ...describe(id, { ...outline, pool: id.name }, otherNames, rules),
    key: poolKey(id, id.name),
    kind: "standalone",
    fixedTags: tagsRead(rules.selector),
    size: vms.length,
    growth: "none",
    digest: digestOf(vms),
    cannotPark: ephemeralReason([outline.machine, ...vms.map((vm) => vm.machine)]),
    discovered: match(rules.selector, tagSets),
    readOnlyReason: ownerReason(tagSets, false) ?? NO_TEMPLATE,
  };
}

export function withTemplate(group: AzureGroup): AzureGroup {
  const readOnlyReason = group.readOnlyReason === NO_TEMPLATE ? undefined : group.readOnlyReason;
  return { ...group, growth: "create", readOnlyReason };
}

/** The tags of the group's next VM, given those of its template. */
export function nextVmTags({ tags, fixedTags = [] }: AzureGroup, own: Tags): Tags {
  return mergeTags(tags, withoutTags(own, fixedTags));
}

/** An unknown size must never pass for a number. */
export function requireSize(group: AzureGroup): void {
  if (!group.capacityFault) return;
  throw new NodeGroupsError("unavailable", `Scale set ${quote(group.id)} ${group.capacityFault}.`);
}
