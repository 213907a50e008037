import type { Operation, Outcome, Send } from "@nodegroups/core/driver";
import { isRecord } from "@nodegroups/core/internal";
import { at, textAt } from "../model/json.js";
import { instanceError, type Reply, unreadable } from "./errors.js";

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

/** The long-running operation that an accepted write began. */
export function operationOf(
  { status, headers, body }: Reply,
  secrets: readonly string[] | undefined,
  sendTo: (link: string) => Send<Reply> | undefined,
): Operation {
  const etag = headers.etag ?? textAt(body, "etag");
  const monitor = headers["azure-asyncoperation"];
  const link = monitor || (status === 202 ? headers.location : undefined);
  const send = link ? sendTo(link) : undefined;
  if (!send) return { etag };
  return {
    etag,
    async poll(call) {
      const reply = await call.read("operations.get", send, { retry: false });
      if (textAt(reply.body, "status")) return outcomeOf(reply.body, secrets);
      if (monitor || !isBare(reply)) throw unreadable("operations.get");
      // A `Location` answers 202 until the end.
      return { status: reply.status === 202 ? "running" : "succeeded" };
    },
  };
}
