import { NodeGroupsError, type QueuedWrite, type WriteOptions } from "@nodegroups/core";
import { hasCode } from "@nodegroups/core/driver";
import { endsWithin } from "@nodegroups/core/internal";
import { type Caller, isAutoscaler } from "../wire/service.js";

/** The autoscaler allows 5 seconds unless told otherwise. */
const ANSWER_MS = 4000;
const SHARE_OF_DEADLINE = 0.8;
/** Short of the 5 minutes after which the autoscaler takes a deletion for failed. */
const LONGEST_MS = 4 * 60_000;
/** A cancelled write ends at once, unless a wrapper dropped its signal. */
const CANCEL_MS = 100;

export interface Write {
  /** Completes "Could not …". */
  readonly what: string;
  send(options: WriteOptions): Promise<void>;
  /** Once it may have been sent, the caller is better told that it was. */
  readonly seeThrough?: boolean;
}

/**
 * Sends a write, with an `answer` before the caller's deadline. As soon as the write must wait, or
 * when time runs out, it is deferred and goes on until its `end`. If it cannot be deferred by then
 * it is cancelled, since nothing more may be sent once the autoscaler has been told of a failure.
 */
export function sendInTime(
  write: Write,
  caller: Caller,
  cancel: AbortController,
): { answer: Promise<void>; end: Promise<void> } {
  let queued: QueuedWrite | undefined;
  let onDeferred = (): void => {};
  const deferred = new Promise<void>((resolve) => (onDeferred = resolve));
  const onQueued = (given: QueuedWrite): void => {
    queued = given;
    void given.mustWait.then(() => given.defer() && onDeferred());
  };
  const sending = (async () => write.send({ signal: cancel.signal, onQueued }))();
  let answered = false;
  caller.once("cancelled", () => answered || cancel.abort());

  async function answer(): Promise<void> {
    const inTime = await endsWithin(Promise.race([sending, deferred]), timeAllowed(caller));
    if (inTime || queued?.defer()) return;
    cancel.abort();
    try {
      if (await endsWithin(sending, CANCEL_MS)) return;
    } catch (error) {
      if (!(error instanceof NodeGroupsError)) {
        throw new NodeGroupsError(
          "unavailable",
          "The cloud was too slow, so it was called off. If that recurs, raise grpc_timeout in the autoscaler's cloud config.",
        );
      }
      if (!hasCode(error, "outcome-unknown")) throw error;
    }
    if (write.seeThrough) return;
    throw new NodeGroupsError(
      "outcome-unknown",
      "The cloud did not answer in time. If it accepts the write, the target size will show it.",
    );
  }
  const answering = answer().finally(() => {
    answered = true;
  });
  return { answer: answering, end: answering.then(() => sending) };
}

/**
 * The autoscaler's deadline is its `grpc_timeout`, which is raised for a group that takes long to
 * read. Another client's may be arbitrary or absent, and can only shorten the time.
 */
export function timeAllowed(caller: Caller): number {
  const share = (Number(caller.getDeadline()) - Date.now()) * SHARE_OF_DEADLINE;
  const longest = isAutoscaler(caller) && Number.isFinite(share) ? LONGEST_MS : ANSWER_MS;
  return Math.min(Math.max(share, 0), longest);
}
