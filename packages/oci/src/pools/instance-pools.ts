import { NodeGroupsError } from "@nodegroups/core";
import { Cache, type Call } from "@nodegroups/core/driver";
import type { responses } from "oci-core";
import type { Api } from "../api/api.js";
import { computeManagement } from "../api/services.js";
import { type Blueprint, configurationBlueprint, placedBy } from "../templates/blueprint.js";
import { poolTemplate, type ShapeLookup } from "../templates/template.js";
import { etagOf, type InstancePoolGroup, instancePoolGroup } from "./group.js";
import type { Pools } from "./kind.js";
import { instanceMembers, shortfall } from "./members.js";
import { instancePoolWorkRequests } from "./work-request-sources.js";

const BUSY = ["PROVISIONING", "SCALING", "STARTING"];
const LARGEST_PAGE = 1000;
/** An instance configuration never changes: a pool is given a new one. */
const CONFIGURATION_TTL_MS = 3_600_000;

export function instancePools(
  api: Api,
  shapes: (call: Call) => ShapeLookup,
): Pools<InstancePoolGroup> {
  const workRequests = instancePoolWorkRequests(api);
  const blueprints = new Cache<Blueprint>(CONFIGURATION_TTL_MS);
  const get = (instancePoolId: string, call: Call): Promise<responses.GetInstancePoolResponse> =>
    api.read(call, computeManagement, "GetInstancePool", (client) =>
      client.getInstancePool({ instancePoolId }),
    );

  return {
    async list({ compartmentId }, selectors, call) {
      const pools = await api.pages(call, computeManagement, "ListInstancePools", (client, page) =>
        client.listInstancePools({
          compartmentId: encodeURIComponent(compartmentId),
          limit: LARGEST_PAGE,
          page,
        }),
      );
      return pools.map((pool) => instancePoolGroup(pool, selectors));
    },

    async find(id, call) {
      return instancePoolGroup((await get(id, call)).instancePool, []);
    },

    async read(listed, selectors, fresh, call) {
      const reply = fresh ? await get(listed.id, call) : undefined;
      const pool = reply
        ? { ...instancePoolGroup(reply.instancePool, selectors), etag: etagOf(reply) }
        : listed;
      const instances = await api.pages(
        call,
        computeManagement,
        "ListInstancePoolInstances",
        (client, page) =>
          client.listInstancePoolInstances({
            instancePoolId: pool.id,
            compartmentId: encodeURIComponent(pool.compartmentId),
            limit: LARGEST_PAGE,
            page,
          }),
      );
      const members = instanceMembers(instances);
      // Only the configuration names the shape, and reading it would cost a call for each pool.
      const current = instances.find((vm) => vm.instanceConfigurationId === pool.configurationId);
      const group = { ...pool, instanceType: current?.shape ?? undefined };
      const busy = BUSY.includes(group.state);
      if (!fresh && shortfall(group.size, members) <= 0) return { group, members, launching: busy };
      return { group, members, ...(await workRequests.progress(group, busy, call)) };
    },

    async template(group, call) {
      const instanceConfigurationId = group.configurationId;
      if (!instanceConfigurationId) {
        throw new NodeGroupsError("unsupported", `${group.id} has no instance configuration.`);
      }
      const [blueprint, { instancePool }] = await Promise.all([
        blueprints.get(instanceConfigurationId, async () => {
          const reply = await api.read(call, computeManagement, "GetInstanceConfiguration", (c) =>
            c.getInstanceConfiguration({ instanceConfigurationId }),
          );
          return configurationBlueprint(reply.instanceConfiguration);
        }),
        // A listing has no fault domains.
        get(group.id, call),
      ]);
      return poolTemplate(group, placedBy(instancePool, blueprint), shapes(call));
    },

    async setSize(group, { size, etag, token }, call) {
      const reply = await api.write(call, computeManagement, "UpdateInstancePool", (client) =>
        client.updateInstancePool({
          instancePoolId: group.id,
          updateInstancePoolDetails: { size },
          ifMatch: etag,
          opcRetryToken: token,
        }),
      );
      return { etag: etagOf(reply) };
    },

    // A smaller size would terminate the oldest instances, so a named one is detached.
    async remove(group, member, token, call) {
      const reply = await api.write(call, computeManagement, "DetachInstancePoolInstance", (c) =>
        c.detachInstancePoolInstance({
          instancePoolId: group.id,
          detachInstancePoolInstanceDetails: {
            instanceId: member.id,
            isDecrementSize: true,
            isAutoTerminate: true,
          },
          opcRetryToken: token,
        }),
      );
      return workRequests.follow(reply.opcWorkRequestId, group, "remove");
    },
  };
}
