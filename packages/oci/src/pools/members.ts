import { type InstanceError, NodeGroupsError } from "@nodegroups/core";
import { intern, type LaunchFailure, type Member } from "@nodegroups/core/driver";
import type { models as oke } from "oci-containerengine";
import type { models as core } from "oci-core";
import { launchError } from "../api/errors.js";
import { keyOf } from "../ids/ocid.js";
import { textOf, zoneOf } from "../templates/blueprint.js";
import { stateOf } from "./group.js";

/** Any other state counts as running, since a VM that is not understood must not be lost. */
const STATES: ReadonlyMap<string, Member["state"] | "gone"> = new Map([
  ["CREATING", "creating"],
  ["UPDATING", "creating"],
  ["PROVISIONING", "creating"],
  ["STARTING", "creating"],
  ["INACTIVE", "stopped"],
  ["STOPPED", "stopped"],
  ["DELETING", "deleting"],
  ["TERMINATING", "deleting"],
  ["DELETED", "gone"],
  ["TERMINATED", "gone"],
]);

export interface Nodes {
  readonly members: Member[];
  /** The nodes that failed before they had an instance. */
  readonly failure: LaunchFailure | undefined;
  /** Some node has neither an instance nor an error yet. */
  readonly pending: boolean;
  /** By key, the members that OKE reports an error on. They may be running all the same. */
  readonly suspects: ReadonlyMap<string, InstanceError>;
}

// An OCID is never reused, so it is its own `uid`: a deleted VM in a lagging read is no new one.

export function sortNodes(nodes: readonly oke.Node[]): Nodes {
  const members: Member[] = [];
  const errors: oke.NodeError[] = [];
  const suspects = new Map<string, InstanceError>();
  let pending = false;
  for (const { id, name, lifecycleState, nodeError, availabilityDomain } of nodes) {
    const state = STATES.get(stateOf(lifecycleState)) ?? "running";
    if (state === "gone") continue;
    const error = nodeError?.code || nodeError?.message ? nodeError : undefined;
    if (id) {
      const key = keyOf(id);
      const zone = intern(zoneOf(availabilityDomain));
      members.push({ key, id, uid: key, name: textOf(name), zone, state });
      if (error && state !== "deleting" && stateOf(lifecycleState) !== "ACTIVE") {
        suspects.set(key, launchError([error]));
      }
    } else if (state !== "deleting") {
      if (error) errors.push(error);
      else pending = true;
    }
  }
  const failure =
    errors.length > 0 ? { error: launchError(errors), count: errors.length } : undefined;
  return { members, failure, pending, suspects };
}

export function instanceMembers(instances: readonly core.InstanceSummary[]): Member[] {
  // By key, since pages can overlap while a pool changes.
  const members = new Map<string, Member>();
  for (const {
    id,
    displayName,
    timeCreated,
    state: word,
    shape,
    availabilityDomain,
  } of instances) {
    if (!id) throw new NodeGroupsError("unavailable", "OCI listed a pool member with no id.");
    const state = STATES.get(stateOf(word)) ?? "running";
    if (state === "gone") continue;
    const key = keyOf(id);
    // The SDK declares a Date, and leaves the string.
    const createdAt = textOf(timeCreated);
    members.set(key, {
      key,
      id,
      uid: key,
      name: textOf(displayName),
      createdAt,
      instanceType: intern(textOf(shape)),
      zone: intern(zoneOf(availabilityDomain)),
      state,
    });
  }
  return [...members.values()];
}

/** How many requested VMs do not exist. */
export function shortfall(size: number, members: readonly Member[]): number {
  return size - members.filter((member) => member.state !== "deleting").length;
}
