import { NodeGroupsError } from "../contract/errors.js";
import type { NodeRef } from "../contract/provider.js";
import type { Cloud } from "../discovery/cloud.js";
import { identify } from "../discovery/lookup.js";
import { asNode, nodeLabel } from "../groups/node-refs.js";
import { WriteQueue } from "../groups/queue.js";
import { acceptPowerOff } from "../ledger/accept.js";
import { quote } from "../parse/text.js";

/** Powers off one VM, whether or not it is in a group. */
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
