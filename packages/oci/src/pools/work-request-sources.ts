import type { Call } from "@nodegroups/core/driver";
import type { ContainerEngineClient, requests } from "oci-containerengine";
import type { WorkRequestClient } from "oci-workrequests";
import type { Api } from "../api/api.js";
import { computeWorkRequests, containerEngine, type Service } from "../api/services.js";
import { type WorkRequestSource, WorkRequests } from "./work-requests.js";

const NEWEST_OF_A_NODE_POOL = {
  resourceType: "NODEPOOL",
  sortBy: "TIME_ACCEPTED",
  sortOrder: "DESC",
} as Partial<requests.ListWorkRequestsRequest>;

export function nodePoolWorkRequests(api: Api): WorkRequests {
  return new WorkRequests(nodePoolSource(api));
}

export function nodePoolSource(api: Api): WorkRequestSource {
  return sourceOf(api, containerEngine, {
    resizes: /^NODEPOOL_(CREATE|UPDATE|RECONCILE)$/i,
    permission: '"read cluster-work-requests"',
    query: NEWEST_OF_A_NODE_POOL,
  });
}

export function instancePoolWorkRequests(api: Api): WorkRequests {
  const source = sourceOf(api, computeWorkRequests, {
    resizes: /^(LaunchInstancesInPool|UpdateInstancePool)$/i,
    permission: '"inspect work-requests", and their errors need the rights to scale the pool',
    query: {},
  });
  return new WorkRequests(source);
}

/** Both services have the same three operations. */
function sourceOf(
  api: Api,
  service: Service<ContainerEngineClient | WorkRequestClient>,
  dialect: { readonly resizes: RegExp; readonly permission: string; readonly query: object },
): WorkRequestSource {
  const read = <T>(
    call: Call,
    operation: string,
    use: (client: ContainerEngineClient | WorkRequestClient) => Promise<T>,
  ): Promise<T> => api.read(call, service, operation, use, { retry: false });

  return {
    ...dialect,
    list: (group, page, call) =>
      read(call, "ListWorkRequests", async (client) =>
        client.listWorkRequests({
          ...dialect.query,
          compartmentId: encodeURIComponent(group.compartmentId),
          resourceId: encodeURIComponent(group.id),
          page: page && encodeURIComponent(page),
        }),
      ),
    get: (workRequestId, call) =>
      read(call, "GetWorkRequest", async (client) => {
        return (await client.getWorkRequest({ workRequestId })).workRequest;
      }),
    errors: (workRequestId, group, call) =>
      read(call, "ListWorkRequestErrors", async (client) => {
        const query = { workRequestId, compartmentId: encodeURIComponent(group.compartmentId) };
        return (await client.listWorkRequestErrors(query)).items;
      }),
  };
}
