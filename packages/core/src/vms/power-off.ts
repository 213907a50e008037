import { sendOnce } from "../client/write.js";
import { NodeGroupsError } from "../contract/errors.js";
import type { NodeRef } from "../contract/provider.js";
import type { Cloud } from "../discovery/cloud.js";
import { identify } from "../discovery/lookup.js";
import { asNode, nodeLabel } from "../groups/node-refs.js";
import { quote } from "../parse/text.js";
import { acceptPowerOff } from "../reconcile/accept.js";
import { ruleOutWrongId } from "./status.js";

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
  const { client } = cloud;
  const stop = client.driver.powerOff?.bind(client.driver);
  if (!stop) {
    throw new NodeGroupsError("unsupported", `The ${client.cloud} driver cannot power VMs off.`);
  }
  const handle = cloud.index.get(vm.key)?.group;
  const group = cloud.groups().find((one) => one.handle === handle)?.tracked;
  group?.checkWritable();
  await client.run(caller, (signal) => ruleOutWrongId(cloud, { node, vm }, "power-off", signal));
  if (!client.settings.dryRun) {
    await client.holds.heed(`power off ${vm.key}`, () =>
      sendOnce(client, caller, (call) => stop(vm, call)),
    );
    group?.update(acceptPowerOff(group.state, vm.key, client.clock()));
  }
  const description = `power off ${vm.id}`;
  client.announce(
    { group: handle?.id, action: "power-off", instances: [vm.id], description },
    client.settings.dryRun,
  );
}
