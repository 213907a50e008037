import { NodeGroupsError } from "@nodegroups/core";
import { type Call, cloudFailure, type Differences } from "@nodegroups/core/driver";
import type { Api } from "../api/api.js";
import { compute } from "../api/services.js";
import { keyOf } from "../ids/ocid.js";
import type { Configurations } from "../pools/configurations.js";
import { instancePoolGroup, type OciGroup } from "../pools/group.js";
import { listMembers } from "../pools/instance-pools.js";
import { optionsOf, textOf } from "../templates/blueprint.js";
import { differing } from "./node-pools.js";

/** A configuration cannot be edited, so its id alone says whether a member is current. */
export async function instancePoolDifferences(
  api: Api,
  configurations: Configurations,
  { id: instancePoolId }: OciGroup,
  call: Call,
): Promise<Differences> {
  const { instancePool } = await api.read(call, compute, "GetInstancePool", (client) =>
    client.getInstancePool({ instancePoolId }),
  );
  const pool = instancePoolGroup(instancePool, []);
  const [members, blueprint] = await Promise.all([
    listMembers(api, pool, call),
    configurations.get(pool, call, { retry: false }).catch(cloudFailure),
  ]);
  const options = blueprint instanceof NodeGroupsError ? [] : optionsOf(blueprint);
  const shapes = options.map(({ shape }) => shape);
  return {
    vms: members
      .filter(({ id }) => id)
      .map(({ id, shape, instanceConfigurationId }) => ({
        key: keyOf(id),
        instanceType: textOf(shape),
        reasons: [
          differing("size", shape, shapes),
          differing("configuration", instanceConfigurationId, [pool.configurationId]),
        ].filter((reason) => reason !== undefined),
      })),
  };
}
