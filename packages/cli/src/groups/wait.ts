import type { NodeGroupProvider } from "@nodegroups/core";
import { sleep } from "@nodegroups/core/internal";
import type { Context } from "../command.js";

const FIRST_POLL_MS = 250;
const SLOWEST_POLL_MS = 10_000;

/**
 * Refreshes until `pending` has nothing to show as progress. False if the time limit or a signal
 * came first, which leaves the accepted writes as they are.
 */
export async function waitUntilSettled(
  context: Context,
  provider: NodeGroupProvider,
  timeoutMs: number,
  pending: (signal: AbortSignal) => string | undefined | Promise<string | undefined>,
): Promise<boolean> {
  const stop = new AbortController();
  const timer = timeoutMs > 0 ? setTimeout(() => stop.abort(), timeoutMs) : undefined;
  const signal = AbortSignal.any([context.signal, stop.signal]);
  let shown: string | undefined;
  try {
    for (let waitMs = FIRST_POLL_MS; ; waitMs = Math.min(waitMs * 1.5, SLOWEST_POLL_MS)) {
      const state = await pending(signal);
      if (state === undefined) return true;
      if (state !== shown) context.logger.info({}, state);
      context.progress.update("Waiting for the cloud");
      shown = state;
      await sleep(waitMs, signal);
      await provider.refresh({ signal });
    }
  } catch (error) {
    if (!signal.aborted) throw error;
    const cause = context.signal.aborted ? "Interrupted" : "--wait-timeout ran out";
    context.logger.warn({}, `${cause}. What the cloud has accepted goes on.`);
    return false;
  } finally {
    clearTimeout(timer);
  }
}
