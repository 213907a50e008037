import type { Call } from "@nodegroups/core/driver";
import type { models, responses } from "oci-core";
import type { Api } from "../api/api.js";
import { compute } from "../api/services.js";
import { placedBy } from "../templates/blueprint.js";
import { poolTemplate, type ShapeLookup } from "../templates/template.js";
import type { Configurations } from "./configurations.js";
import { etagOf, type InstancePoolGroup, instancePoolGroup, withMachine } from "./group.js";
import type { Pools } from "./kind.js";
import { instanceMembers, shortfall } from "./members.js";
import { instancePoolWorkRequests } from "./work-request-sources.js";

const BUSY = ["PROVISIONING", "SCALING", "STARTING"];
const LARGEST_PAGE = 1000;

export function listMembers(
  api: Api,
  pool: InstancePoolGroup,
  call: Call,
): Promise<models.InstanceSummary[]> {
  return api.pages(call, compute, "ListInstancePoolInstances", (client, page) =>
    client.listInstancePoolInstances({
      instancePoolId: pool.id,
      compartmentId: encodeURIComponent(pool.compartmentId),
      limit: LARGEST_PAGE,
      page,
    }),
  );
}

export function instancePools(
  api: Api,
  shapes: (call: Call) => ShapeLookup,
  configurations: Configurations,
): Pools<InstancePoolGroup> {
  const workRequests = instancePoolWorkRequests(api);
  const get = (instancePoolId: string, call: Call): Promise<responses.GetInstancePoolResponse> =>
    api.read(call, compute, "GetInstancePool", (client) =>
      client.getInstancePool({ instancePoolId }),
    );

  return {
    async list({ compartmentId }, selectors, call) {
      const pools = await api.pages(call, compute, "ListInstancePools", (client, page) =>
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
      const configuration = configurations.expect(call, fresh);
      const reply = fresh ? await get(listed.id, call) : undefined;
      const pool = reply
        ? { ...instancePoolGroup(reply.instancePool, selectors), etag: etagOf(reply) }
        : listed;
      const instances = await listMembers(api, pool, call);
      const members = instanceMembers(instances);
      const group = withMachine(pool, instances, await configuration(pool, instances.length === 0));
      const busy = BUSY.includes(group.state);
      const short = shortfall(group.size, members) > 0;
      if (!fresh && !short) return { group, members, launching: busy, mayBeDeleting: true };
      return { group, members, ...(await workRequests.progress(group, { busy, short }, call)) };
    },

    blueprint: (group, call) => configurations.get(group, call),

    async template(group, call) {
      const [blueprint, { instancePool }] = await Promise.all([
        configurations.get(group, call),
        // A listing has no fault domains.
        get(group.id, call),
      ]);
      return poolTemplate(group, placedBy(instancePool, blueprint), shapes(call));
    },

    async setSize(group, { size, etag, token }, call) {
      const reply = await api.write(call, compute, "UpdateInstancePool", (client) =>
        client.updateInstancePool({
          instancePoolId: group.id,
          updateInstancePoolDetails: { size },
          ifMatch: etag,
          opcRetryToken: token,
        }),
      );
      const write = size < group.size ? "shrink" : "grow";
      const known = { etag: etagOf(reply), requestId: reply.opcRequestId };
      return { ...workRequests.follow(undefined, group, write), ...known };
    },

    // A smaller size would terminate the oldest instances, so a named one is detached.
    async remove(group, member, { token }, call) {
      const reply = await api.write(call, compute, "DetachInstancePoolInstance", (c) =>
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
      const operation = workRequests.follow(reply.opcWorkRequestId, group, "remove");
      return { ...operation, requestId: reply.opcRequestId };
    },

    follow: (group, id) => workRequests.follow(id, group, "remove"),
  };
}
