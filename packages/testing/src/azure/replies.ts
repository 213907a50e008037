import { timestamp } from "../engine/json.js";
import type { Operation } from "../engine/operation.js";
import type { Json } from "../engine/types.js";
import { HttpError, paginate, type Reply, type Request } from "../http/exchange.js";
import type { Subscription } from "./subscription.js";

/** Route prefixes: Compute in the whole subscription, and in one resource group. */
export const EVERYWHERE = "/subscriptions/:subscription/providers/Microsoft.Compute";
export const IN_GROUP =
  "/subscriptions/:subscription/resourceGroups/:group/providers/Microsoft.Compute";

const STATUS = {
  running: "InProgress",
  succeeded: "Succeeded",
  failed: "Failed",
  canceled: "Canceled",
};
const PREEMPTED = {
  code: "OperationPreempted",
  message: "A more recent operation preempted this one.",
};

export function listing<T>(request: Request, all: readonly T[], render: (item: T) => Json): Reply {
  const { query, pageSize: size, endless } = request;
  const { items, next } = paginate(all, { token: query.$skiptoken, size, endless });
  const rest = Object.entries({ ...query, $skiptoken: next ?? "" })
    .map(([name, value]) => `${name}=${encodeURIComponent(value)}`)
    .join("&");
  const nextLink = next && `${request.origin}${encodeURI(request.path)}?${rest}`;
  return { status: 200, body: { value: items.map(render), nextLink } };
}

export function expands({ query }: Request): boolean {
  return /instanceView/i.test(query.$expand ?? "");
}

/** The reply to a write that goes on as a long-running operation. */
export function accepted(
  sub: Subscription,
  request: Request,
  operation: Operation,
  reply: Reply = { status: 202 },
): Reply {
  const path = `${EVERYWHERE.replace(":subscription", sub.id)}/locations/${sub.location}/operations`;
  const url = `${request.origin}${path}/${operation.id}?api-version=${request.query["api-version"]}`;
  const location = reply.status === 202 ? `${url}&monitor=true` : undefined;
  return { ...reply, headers: { ...reply.headers, "azure-asyncoperation": url, location } };
}

/** A poll answers 200 whatever became of the operation; only its `Location` twin does not. */
export function operationReply(request: Request, operation: Operation | undefined): Reply {
  if (!operation) throw new HttpError(404, "NotFound", "There is no such operation.");
  const { id, status, startedAt, endedAt } = operation;
  const error = status === "canceled" ? PREEMPTED : operation.error;
  if (request.query.monitor === "true") {
    if (error) throw new HttpError(409, error.code, error.message);
    return { status: status === "running" ? 202 : 200 };
  }
  const endTime = endedAt === undefined ? undefined : timestamp(endedAt);
  const body = {
    name: id,
    status: STATUS[status],
    startTime: timestamp(startedAt),
    endTime,
    error,
  };
  return { status: 200, body };
}
