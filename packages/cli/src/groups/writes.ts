import { setTimeout as sleep } from "node:timers/promises";
import type { NodeGroupProvider, ProviderEvent } from "@nodegroups/core";
import type { Context } from "../command.js";
import type { ProviderFlags } from "../flags/provider.js";
import type { WriteFlags } from "../flags/writes.js";
import { withoutLogsOf } from "../output/logger.js";
import { requireSpecs, type Survey, survey } from "./survey.js";

const FIRST_POLL_MS = 250;
const SLOWEST_POLL_MS = 10_000;

export type Write = Omit<Extract<ProviderEvent, { type: "write" }>, "type" | "dryRun">;

/** `writes` fills as the cloud accepts them, or as a dry run holds them back. */
export async function surveyForWrites(
  context: Context,
  flags: ProviderFlags & WriteFlags,
): Promise<Survey & { readonly writes: readonly Write[] }> {
  requireSpecs(flags);
  const writes: Write[] = [];
  const found = await survey(context, flags, {
    dryRun: flags.dryRun,
    logger: flags.dryRun ? withoutLogsOf("action", context.logger) : context.logger,
    onEvent(event) {
      if (event.type !== "write") return;
      const { type: _type, dryRun: _dryRun, ...write } = event;
      writes.push(write);
    },
  });
  return { ...found, writes };
}

/** A dry run's writes are its result. A real run has logged each as it was accepted. */
export function heldBack(writes: readonly Write[], flags: WriteFlags): string[] {
  return flags.dryRun ? writes.map(({ description }) => `Would ${description}`) : [];
}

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
      await sleep(waitMs, undefined, { signal });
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
