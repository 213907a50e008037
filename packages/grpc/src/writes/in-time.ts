import { NodeGroupsError } from "@nodegroups/core";
import type { Pledge, ServedGroup } from "../state/served-group.js";
import { endsWithin } from "../waiting.js";
import { type Caller, isAutoscaler } from "../wire/service.js";

/** The autoscaler allows 5 seconds unless told otherwise. */
const ANSWER_MS = 4000;
const SHARE_OF_DEADLINE = 0.8;

/** A cancelled write ends at once, unless a wrapper dropped its signal. */
const CANCEL_MS = 100;

/** Short of the 5 minutes after which the autoscaler takes a deletion for failed. */
const BACKGROUND_MS = 4 * 60_000;

export interface Write {
  /** Completes "Could not …". */
  readonly what: string;
  send(signal: AbortSignal): Promise<void>;
  /** Whether the cloud has accepted a part of it, or a write that was ahead of it. */
  moving?(): boolean;
  /** What to report while it goes on in the background. Absent if it may yet prove invalid. */
  readonly pledge?: Pledge | undefined;
  /** It is safe to repeat, and must not be called off once a part has been sent. */
  readonly seeThrough?: boolean;
}

/**
 * Sends a write, with an `answer` before the caller's deadline. When time runs out, a write that
 * the cloud is working through is pledged and goes on until its `end`. Any other is cancelled,
 * since nothing more may be sent once the autoscaler has been told of a failure.
 */
export function sendInTime(
  served: ServedGroup,
  caller: Caller,
  write: Write,
): { answer: Promise<void>; end: Promise<void> } {
  const unfinished = attempt(served, caller, write);
  return { answer: unfinished.then(() => {}), end: unfinished.then((rest) => rest?.end) };
}

async function attempt(
  served: ServedGroup,
  caller: Caller,
  write: Write,
): Promise<{ end: Promise<void> } | undefined> {
  let sending = start(write);
  let answered = false;
  caller.once("cancelled", () => answered || sending.cancel());
  try {
    if (await endsWithin(sending.end, timeAllowed(caller))) return undefined;
    const { pledge } = write;
    if (!pledge || !write.moving?.()) {
      const error = await callOff(sending);
      if (!error) return undefined;
      if (!pledge || !write.seeThrough || error.code !== "outcome-unknown") throw error;
      // A provider that took no notice of the signal is still at it.
      if (sending.ended) sending = start(write);
    }
    served.pledges.add(pledge);
    return { end: finish(sending).finally(() => served.pledges.delete(pledge)) };
  } finally {
    answered = true;
  }
}

/**
 * The autoscaler's deadline is its `grpc_timeout`, which is raised for a group that takes long to
 * read. Another client's may be arbitrary or absent, and can only shorten the time.
 */
function timeAllowed(caller: Caller): number {
  const share = (Number(caller.getDeadline()) - Date.now()) * SHARE_OF_DEADLINE;
  const longest = isAutoscaler(caller) && Number.isFinite(share) ? BACKGROUND_MS : ANSWER_MS;
  return Math.min(Math.max(share, 0), longest);
}

interface Sending {
  readonly end: Promise<void>;
  ended: boolean;
  cancel(): void;
}

function start(write: Write): Sending {
  const cancel = new AbortController();
  const sending: Sending = {
    end: write.send(cancel.signal).finally(() => {
      sending.ended = true;
    }),
    ended: false,
    cancel: () => cancel.abort(),
  };
  return sending;
}

async function finish(sending: Sending): Promise<void> {
  if (await endsWithin(sending.end, BACKGROUND_MS)) return;
  const error = await callOff(sending);
  if (error) throw error;
}

/** Why the write is not made, unless it was made at the last moment. */
async function callOff(sending: Sending): Promise<NodeGroupsError | undefined> {
  sending.cancel();
  try {
    if (await endsWithin(sending.end, CANCEL_MS)) return undefined;
  } catch (error) {
    if (!(error instanceof NodeGroupsError)) {
      return new NodeGroupsError(
        "unavailable",
        "The cloud was too slow, so it was called off. If that recurs, raise grpc_timeout in the autoscaler's cloud config.",
      );
    }
    if (error.code !== "outcome-unknown") return error;
  }
  return new NodeGroupsError(
    "outcome-unknown",
    "The cloud did not answer in time. If it accepts the write, the target size will show it.",
  );
}
