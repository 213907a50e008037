import { isRecord, type Operation, type Outcome } from "@nodegroups/core/driver";
import { at, textAt } from "../model/json.js";
import { instanceError, type Reply, requestIdOf, unreadable } from "./errors.js";

/** An empty reply that bears Azure's marks. */
function isBare({ headers, body }: Reply): boolean {
  return body === undefined && Object.keys(headers).some((name) => name.startsWith("x-ms-"));
}

/** Azure names the operation that it began, returns the resource, or ends a delete at once. */
export function isAcceptance(
  reply: Reply,
  write: { readonly method: string; readonly path: string },
): boolean {
  const { status, headers, body } = reply;
  if (headers["azure-asyncoperation"]) return body === undefined || isRecord(body);
  if (status === 202) return headers.location !== undefined && isBare(reply);
  if (status === 204) return write.method === "delete" && isBare(reply);
  const isDelete =
    write.method === "delete" || (write.method === "post" && write.path.endsWith("/delete"));
  if (status === 200 && isDelete && isBare(reply)) return true;
  return textAt(body, "id")?.toLowerCase() === decodeURIComponent(write.path).toLowerCase();
}

/** A poll answers 200 even for a failure. */
function outcomeOf(body: unknown, secrets: readonly string[] | undefined): Outcome {
  const state = textAt(body, "status")?.toLowerCase();
  if (state === "canceled" || state === "cancelled") return { status: "superseded" };
  if (state === "failed") {
    const error = instanceError(at(body, "error"), secrets);
    return error.code === "OperationPreempted"
      ? { status: "superseded" }
      : { status: "failed", error };
  }
  return { status: state === "succeeded" ? "succeeded" : "running" };
}

/** The long-running operation that an accepted write began. `own` checks a link's origin. */
export function operationOf(
  { status, headers, body }: Reply,
  own: (link: string) => string | undefined,
  follow: (url: string, isMonitor: boolean) => NonNullable<Operation["poll"]>,
): Operation {
  const known = { etag: headers.etag ?? textAt(body, "etag"), requestId: requestIdOf(headers) };
  const monitor = headers["azure-asyncoperation"];
  const link = monitor || (status === 202 ? headers.location : undefined);
  const url = link && own(link);
  if (!url) return known;
  // Only a monitor says whether the work failed, so no other link is worth keeping.
  return { ...known, reference: monitor && url, poll: follow(url, !!monitor) };
}

export function outcomeOfPoll(
  reply: Reply,
  isMonitor: boolean,
  secrets: readonly string[] | undefined,
): Outcome {
  if (textAt(reply.body, "status")) return outcomeOf(reply.body, secrets);
  if (isMonitor || !isBare(reply)) throw unreadable("operations.get");
  // A `Location` answers 202 until the end.
  return { status: reply.status === 202 ? "running" : "succeeded" };
}
