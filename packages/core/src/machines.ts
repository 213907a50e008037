import { NodeGroupsError } from "./contract/errors.js";
import type { InstanceStatus, NodeRef } from "./contract/provider.js";
import type { Cloud } from "./discovery/cloud.js";
import { identify } from "./discovery/lookup.js";
import { asNode, nodeLabel } from "./groups/node-refs.js";
import { WriteQueue } from "./groups/queue.js";
import { acceptPowerOff } from "./ledger/accept.js";
import { quote } from "./parse/text.js";

// Questions and orders for one VM, whether or not it is in a group.

/** A cloud may deny for this long that a VM exists whose Node has already joined. */
const YOUNG_NODE_MS = 5 * 60_000;

export async function instanceStatus(
  clouds: readonly Cloud[],
  ref: NodeRef,
  caller: AbortSignal | undefined,
): Promise<InstanceStatus> {
  const node = asNode(ref);
  const found = identify(clouds, node);
  if (!("vm" in found)) return "unmanaged";
  const { cloud, vm } = found;
  const { link } = cloud;
  const status = await link.run(caller, (signal) =>
    link.holds.heed(`status ${vm.key}`, () =>
      link.read("write", signal, (call) => link.driver.status(vm, call)),
    ),
  );
  if (status !== "missing") return status;
  const joinedAt = new Date(node.metadata?.creationTimestamp ?? 0).getTime();
  const justCreated = cloud
    .groups()
    .some(({ state }) => state.ledger.unlisted.some(({ key }) => key === vm.key));
  if (!justCreated && !(Date.now() - joinedAt < YOUNG_NODE_MS)) return "gone";
  throw new NodeGroupsError(
    "unavailable",
    `${link.cloud} does not know ${vm.id}, but the node is under 5 minutes old and the cloud may ` +
      "be lagging. Ask again later.",
  );
}

export async function powerOff(
  clouds: readonly Cloud[],
  ref: NodeRef,
  caller: AbortSignal | undefined,
): Promise<void> {
  const node = asNode(ref);
  const found = identify(clouds, node);
  if (!("vm" in found)) {
    const message = `Cannot power off ${quote(nodeLabel(node))}. ${found.message}`;
    throw new NodeGroupsError("unsupported", message);
  }
  const { cloud, vm } = found;
  const { link } = cloud;
  const stop = link.driver.powerOff?.bind(link.driver);
  if (!stop) {
    throw new NodeGroupsError("unsupported", `The ${link.cloud} driver cannot power VMs off.`);
  }
  const handle = cloud.index.get(vm.key)?.group;
  const state = cloud.groups().find((group) => group.handle === handle)?.state;
  state?.checkWritable();
  if (!link.settings.dryRun) {
    await link.holds.heed(`power off ${vm.key}`, () =>
      new WriteQueue(link).run(caller, (turn) => turn.send((call) => stop(vm, call))),
    );
    if (state) state.update({ ledger: acceptPowerOff(state.ledger, vm.key, link.clock()) });
  }
  const description = `power off ${vm.id}`;
  link.announce(
    { group: state?.id, action: "power-off", instances: [vm.id], description },
    link.settings.dryRun,
  );
}
