import type { NodeGroupProvider } from "@nodegroups/core";
import { backOffMs, sleep, TimeoutError, withTimeLimit } from "@nodegroups/core/internal";
import type { Context } from "../command.js";

const POLLS = { firstMs: 250, mostMs: 10_000 };

/** `refreshUntil`, for `--wait`. Giving up leaves the accepted writes as they are. */
export async function waitUntilSettled(...wait: Parameters<typeof refreshUntil>): Promise<boolean> {
  if (await refreshUntil(...wait)) return true;
  const [{ signal, logger }] = wait;
  const cause = signal.aborted ? "Interrupted" : "--wait-timeout ran out";
  logger.warn({}, `${cause}. What the cloud has accepted goes on.`);
  return false;
}

/** Refreshes until `pending` has nothing to show as progress. False if the time limit or a signal came first. */
export async function refreshUntil(
  context: Context,
  provider: NodeGroupProvider,
  timeoutMs: number,
  pending: (signal: AbortSignal) => string | undefined | Promise<string | undefined>,
): Promise<boolean> {
  let shown: string | undefined;
  const poll = async (signal: AbortSignal): Promise<true> => {
    for (let attempt = 1; ; attempt++) {
      const state = await pending(signal);
      if (state === undefined) return true;
      if (state !== shown) context.logger.info({}, state);
      context.progress.update("Waiting for the cloud");
      shown = state;
      await sleep(backOffMs(attempt, POLLS), signal);
      await provider.refresh({ signal });
    }
  };
  try {
    return await withTimeLimit(context.signal, timeoutMs || undefined, poll);
  } catch (error) {
    if (!context.signal.aborted && !(error instanceof TimeoutError)) throw error;
    return false;
  }
}
