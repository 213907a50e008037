import { amend, hasCode } from "../calls/failures.js";
import type { Identity } from "../contract/driver.js";
import { NodeGroupsError } from "../contract/errors.js";
import type { InstanceStatus, NodeRef, V1NodeLike } from "../contract/provider.js";
import type { Cloud } from "../discovery/cloud.js";
import { hostNames } from "../discovery/hosts.js";
import { identify } from "../discovery/lookup.js";
import { asNode } from "../groups/node-refs.js";
import { printable } from "../parse/text.js";

/** A cloud may deny for this long that a VM exists whose Node has already joined. */
const YOUNG_NODE_MS = 5 * 60_000;
const MOST_REMEMBERED = 10_000;

/** The keys of the VMs that a status read has found, oldest first. */
const seenIn = new WeakMap<Cloud, Set<string>>();

/** Asks the cloud about one VM, whether or not it is in a group. */
export async function instanceStatus(
  clouds: readonly Cloud[],
  ref: NodeRef,
  caller: AbortSignal | undefined,
): Promise<InstanceStatus> {
  const node = asNode(ref);
  const found = identify(clouds, node);
  if (!("vm" in found)) return "unmanaged";
  const { cloud, vm } = found;
  const { client } = cloud;
  return client.run(caller, async (signal) => {
    const status = await readStatus(cloud, vm, signal);
    if (status === "stopped") await ruleOutWrongId(cloud, { node, vm }, status, signal);
    if (status !== "missing") return status;
    const joinedAt = new Date(node.metadata?.creationTimestamp ?? 0).getTime();
    const justCreated = cloud
      .groups()
      .some(({ state }) => state.unlisted.some(({ key }) => key === vm.key));
    if (justCreated || Date.now() - joinedAt < YOUNG_NODE_MS) {
      throw new NodeGroupsError(
        "unavailable",
        `${client.cloud} does not know ${vm.id}, but the node is under 5 minutes old and the cloud may ` +
          "be lagging. Ask again later.",
      );
    }
    await ruleOutWrongId(cloud, { node, vm }, status, signal);
    return "gone";
  });
}

async function readStatus(
  cloud: Cloud,
  vm: Identity,
  signal: AbortSignal,
): Promise<InstanceStatus | "missing"> {
  const { client } = cloud;
  const status = await client.holds.heed(`status ${vm.key}`, () =>
    client.read("write", signal, (call) => client.driver.status(vm, call)),
  );
  if (status === "running" || status === "stopped") {
    const seen = seenIn.get(cloud) ?? new Set();
    seenIn.set(cloud, seen.add(vm.key));
    if (seen.size > MOST_REMEMBERED) seen.delete(seen.values().next().value as string);
  }
  return status;
}

/**
 * A wrong providerID gets "not found", or names somebody else's VM. Throws if the Node may be on
 * another VM than `vm`, which is missing or stopped, or is to be powered off.
 */
export async function ruleOutWrongId(
  cloud: Cloud,
  { node, vm }: { readonly node: V1NodeLike; readonly vm: Identity },
  about: "missing" | "stopped" | "power-off",
  signal: AbortSignal,
): Promise<void> {
  // A bare providerID asks about that id. A Node asks about its machine, and its id may be wrong.
  const hosts = hostNames(node);
  if (hosts.length === 0) return;
  const members = membersNamed(cloud, hosts);
  const exists = about !== "missing";
  // One of our own groups has this VM under the Node's name, so a namesake elsewhere is a stranger.
  const isConfirmed = exists && members.some(({ key }) => key === vm.key);
  const listed = isConfirmed ? [] : await searchCloud(cloud, vm, hosts, exists, signal);
  for (const other of new Map([...members, ...listed].map((one) => [one.key, one])).values()) {
    if (other.key === vm.key) continue;
    // A listing can still show a VM that has been deleted.
    const status = await readStatus(cloud, other, signal);
    if (status === "missing" || status === "gone") continue;
    // The Node is off whichever of the two it is on.
    if (status === "stopped" && about === "stopped") continue;
    const id = printable(vm.id);
    const [seen, result] = {
      missing: [`${cloud.client.cloud} does not know ${id}`, "its VM does not count as gone"],
      stopped: [`${id} is stopped`, "its VM does not count as stopped"],
      "power-off": [`The Node names ${id}`, "nothing is powered off"],
    }[about];
    throw new NodeGroupsError(
      "conflict",
      `${seen}, but ${printable(other.id)} has the node's name and is ${status}. ` +
        `The Node's providerID may be wrong, so ${result}. ` +
        `Correct the kubelet's --provider-id, or delete the Node if its VM really is ${exists ? "off" : "gone"}.`,
    );
  }
}

/** If the cloud cannot be searched, it is enough that the id names a VM, or once did. */
async function searchCloud(
  cloud: Cloud,
  vm: Identity,
  hosts: readonly string[],
  exists: boolean,
  signal: AbortSignal,
): Promise<readonly Identity[]> {
  const { client } = cloud;
  try {
    return await client.holds.heed("search by name", () =>
      client.read(
        "write",
        signal,
        async (call) => client.driver.findByName?.(vm, hosts, call) ?? [],
      ),
    );
  } catch (error) {
    if (!hasCode(error, "permission-denied", "not-found")) throw error;
    if (exists || seenIn.get(cloud)?.has(vm.key) || cloud.index.get(vm.key)) return [];
    const message = `${client.cloud} does not know ${printable(vm.id)}, but that providerID may be wrong, and the VMs around it cannot be listed to tell. Delete the Node if its VM really is gone. ${error.message}`;
    throw amend(error, { message });
  }
}

/** The VMs that had one of these names at the last refresh. */
function membersNamed(cloud: Cloud, hosts: readonly string[]): Identity[] {
  return cloud
    .groups()
    .flatMap(({ handle }) => handle.instances())
    .filter(({ name, hostName }) =>
      [name, hostName].some((one) => one && hosts.includes(one.toLowerCase())),
    )
    .flatMap(({ id }) => {
      const found = identify([cloud], asNode(id));
      return "vm" in found ? found.vm : [];
    });
}
