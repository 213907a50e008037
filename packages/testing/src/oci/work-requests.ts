import { timestamp } from "../engine/json.js";
import type { Operation } from "../engine/operation.js";
import type { Json } from "../engine/types.js";
import type { Reply, Request, Route } from "../http/exchange.js";
import { COMPUTE, listing, OKE, passes } from "./replies.js";
import { notFound, ocid, type Pool, required, type Tenancy } from "./tenancy.js";
import type { OciKind } from "./types.js";

const STATUS = {
  running: "IN_PROGRESS",
  succeeded: "SUCCEEDED",
  failed: "FAILED",
  canceled: "CANCELED",
};
const RECONCILE = "reconcile";

interface WorkRequest extends Pick<Operation, "id" | "status" | "error" | "startedAt" | "endedAt"> {
  readonly type: string;
  readonly pool: Pool;
}

export function acceptedAs(pool: Pool, operation: Operation): Reply {
  return { status: 202, headers: { "opc-work-request-id": idOf(pool, operation) } };
}

function idOf({ kind }: Pool, { id }: Operation): string {
  const type = kind === "node-pool" ? "clustersworkrequest" : "coreservicesworkrequest";
  return `ocid1.${type}.oc1.phx.${id}`;
}

/** On OKE an update succeeds even if its launch fails: a node's error or a reconcile tells. */
function workRequestsOf(pool: Pool, operation: Operation): WorkRequest[] {
  const { status, error, startedAt, endedAt, type, work } = operation;
  const base = { id: idOf(pool, operation), status, error, startedAt, endedAt, pool };
  if (type === "power") return [];
  if (pool.kind === "instance-pool") {
    if (type === "delete") return [{ ...base, type: "DetachInstanceFromPool" }];
    return work.launches ? [{ ...base, type: "LaunchInstancesInPool" }] : [];
  }
  if (type === "delete" || status !== "failed") return [{ ...base, type: "NODEPOOL_UPDATE" }];
  const update: WorkRequest = {
    ...base,
    type: "NODEPOOL_UPDATE",
    status: "succeeded",
    error: undefined,
  };
  if (operation.leftFailed) return [update];
  const reconcile = {
    id: `${base.id}${RECONCILE}`,
    type: "NODEPOOL_RECONCILE",
    startedAt: endedAt ?? startedAt,
  };
  return [update, { ...base, ...reconcile }];
}

function cyclingOf(pool: Pool): WorkRequest[] {
  if (pool.kind !== "node-pool" || !pool.engine.behaviour.upgrading) return [];
  const id = ocid("clustersworkrequest", `${pool.id}/cycling`);
  return [{ id, type: "NODEPOOL_CYCLING", status: "running", startedAt: Date.now(), pool }];
}

function oldestFirst(pools: readonly Pool[]): WorkRequest[] {
  return pools
    .flatMap((pool) => pool.engine.log.flatMap((operation) => workRequestsOf(pool, operation)))
    .sort((a, b) => a.startedAt - b.startedAt);
}

/** A node pool stays UPDATING after a failed reconcile, until something else is asked of it. */
export function reconcileFailed(pool: Pool): boolean {
  return oldestFirst([pool]).at(-1)?.id.endsWith(RECONCILE) ?? false;
}

function body({ id, type, status, startedAt, endedAt, pool }: WorkRequest): Json {
  const oke = pool.kind === "node-pool";
  const resource = {
    actionType: status === "running" ? "IN_PROGRESS" : "UPDATED",
    entityType: oke ? "nodepool" : "instancepool",
    identifier: pool.id,
  };
  return {
    id,
    operationType: type,
    status: STATUS[status],
    compartmentId: pool.compartmentId,
    resources: [resource],
    percentComplete: oke ? undefined : Number(status !== "running") * 100,
    timeAccepted: timestamp(startedAt),
    timeStarted: timestamp(startedAt),
    timeFinished: endedAt === undefined ? null : timestamp(endedAt),
  };
}

export function workRequestRoutes(tenancy: Tenancy): Route[] {
  function find(kind: OciKind, id: string): WorkRequest {
    const operationId = id.slice(id.lastIndexOf(".") + 1).replace(RECONCILE, "");
    const operation = tenancy.cloud.operations.get(operationId) ?? notFound();
    const pool = tenancy.owner(operation.group);
    const found = workRequestsOf(pool, operation).find((request) => request.id === id);
    return found && pool.kind === kind ? found : notFound();
  }

  function list(kind: OciKind, request: Request): Reply {
    const { compartmentId, resourceId, status, sortOrder } = request.query;
    const pools = tenancy.list(kind, compartmentId).filter(({ id }) => passes(resourceId, id));
    const all = [...oldestFirst(pools), ...pools.flatMap(cyclingOf)];
    const found = all.filter((each) => passes(status, STATUS[each.status]));
    return listing(request, sortOrder === "ASC" ? found : found.reverse(), body);
  }

  function errors(kind: OciKind, request: Request, id: string): Reply {
    if (kind === "node-pool") required(request.query.compartmentId);
    const { error, endedAt = 0 } = find(kind, id);
    return listing(request, error ? [error] : [], (each) => ({
      ...each,
      timestamp: timestamp(endedAt),
    }));
  }

  const routes = (kind: OciKind, base: string): Route[] => [
    ["GET", `${base}/workRequests`, (request) => list(kind, request)],
    [
      "GET",
      `${base}/workRequests/:id`,
      (_, { id }) => ({ status: 200, body: body(find(kind, id)) }),
    ],
    ["GET", `${base}/workRequests/:id/errors`, (request, { id }) => errors(kind, request, id)],
  ];
  return [...routes("node-pool", OKE), ...routes("instance-pool", COMPUTE)];
}
