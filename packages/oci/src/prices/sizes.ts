import type { Call, Member, VmSize } from "@nodegroups/core/driver";
import type { Api } from "../api/api.js";
import { keyOf } from "../ids/ocid.js";
import { readInstances } from "../outdated/instances.js";
import type { OciGroup } from "../pools/group.js";
import { listMembers } from "../pools/instance-pools.js";

/** No list gives a flexible shape's OCPUs, so each VM that may differ from its pool is read. */
export async function ownSizes(
  api: Api,
  group: OciGroup,
  members: readonly Member[],
  call: Call,
): Promise<Map<string, VmSize>> {
  const suspects =
    group.kind === "node-pool"
      ? members
      : (await listMembers(api, group, call)).filter(
          (vm) =>
            vm.instanceConfigurationId !== group.configurationId || vm.shape !== group.instanceType,
        );
  const ids = suspects.map(({ id }) => id);
  const instances = await readInstances(api, ids, call);
  return new Map([...instances].flatMap(([id, { size }]) => (size ? [[keyOf(id), size]] : [])));
}
