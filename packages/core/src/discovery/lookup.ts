import type { Identity, NoGroup } from "../contract/driver.js";
import type { Group, NodeRef, Resolution, V1NodeLike } from "../contract/provider.js";
import { asNode } from "../groups/node-refs.js";
import { printable, quote } from "../parse/text.js";
import { placeholderGroup } from "../reconcile/placeholder-ids.js";
import type { Cloud } from "./cloud.js";

/** The cloud and VM that a node stands for, or why it stands for none. */
export function identify(
  clouds: readonly Cloud[],
  node: V1NodeLike,
): { readonly cloud: Cloud; readonly vm: Identity } | NoGroup {
  for (const cloud of clouds) {
    const vm = cloud.client.driver.identify(node);
    if (vm) return "key" in vm ? { cloud, vm } : vm;
  }
  const providerID = node.spec?.providerID;
  if (!providerID) {
    const message = "The node has no providerID, and nothing else identifies its VM.";
    return { reason: "no-provider-id", message };
  }
  const names = clouds.map(({ client }) => client.cloud).join(" or ");
  return { reason: "foreign-provider-id", message: `${quote(providerID)} is no VM of ${names}.` };
}

/** Reads memory only. A miss in a group that the node names has the next refresh reread it. */
export function resolve(clouds: readonly Cloud[], ref: NodeRef): Resolution<Group> {
  const providerID = typeof ref === "string" ? ref : ref?.spec?.providerID;
  // Thousands of lookups run before the JIT has seen one, and an iterator would double their cost.
  for (let at = 0; typeof providerID === "string" && at < clouds.length; at++) {
    const cloud = clouds[at] as Cloud;
    const guess = cloud.index.guess(providerID);
    if (!guess) continue;
    const { id } = guess.instance;
    if (ref === id) return guess;
    const node = typeof ref === "string" ? { spec: { providerID } } : ref;
    if (cloud.client.driver.isVm?.(node, id)) return guess;
  }
  return search(clouds, asNode(ref));
}

function search(clouds: readonly Cloud[], node: V1NodeLike): Resolution<Group> {
  const providerID = node.spec?.providerID ?? "";
  const owner = placeholderGroup(providerID);
  if (owner) {
    const cloud = clouds.find(({ client }) => client.cloud === owner.cloud);
    const group = cloud?.groups().find(({ handle }) => handle.id === owner.id)?.handle;
    const message = `It stands for a node of ${quote(owner.id)}, which is not a node group.`;
    return cloud?.index.get(providerID) ?? (group ? { group } : { reason: "unlisted", message });
  }
  const found = identify(clouds, node);
  if (!("vm" in found)) return found;
  return found.cloud.index.get(found.vm.key) ?? explainMiss(found.cloud, found.vm);
}

function explainMiss(cloud: Cloud, vm: Identity): Resolution<Group> {
  const parker = cloud
    .groups()
    .find(({ state }) => state.gate.marks.some(({ key }) => key === vm.key));
  if (parker) return { reason: "parked", message: `It is parked in ${quote(parker.state.id)}.` };
  const place = cloud.client.driver.whyOutside?.(vm) ?? cloud.placeOf(vm.key);
  if (place && "reason" in place) return place;
  const groupKey = place?.groupKey ?? vm.groupKey;
  if (groupKey === undefined) {
    cloud.client.driver.missed?.(vm);
    const message = "No node group listed this VM at the last refresh.";
    return unread(cloud) ?? { reason: "not-in-a-group", message };
  }
  const ignored = cloud.ignored(groupKey);
  if (ignored) {
    const message = `Its group ${quote(ignored.name)} is ignored: ${printable(ignored.reason)}`;
    return { reason: "group-ignored", message };
  }
  const group = cloud.group(groupKey);
  if (group?.exposed) {
    group.missed(vm.key);
    return { group: group.handle };
  }
  return group && group.tracked.retiredAt === undefined
    ? { reason: "group-unread", message: `Its group ${quote(group.state.id)} could not be read.` }
    : (unread(cloud) ?? {
        reason: "unlisted",
        message: `Its group ${quote(groupKey)} was not found where the specs search.`,
      });
}

/** A miss proves nothing while a listing fails. */
function unread({ failedListings: [failed] }: Cloud): NoGroup | undefined {
  if (!failed) return undefined;
  const message = `Its group is unknown, because the listing of ${printable(failed.scope)} failed. ${failed.message}`;
  return { reason: "listing-failed", message };
}
