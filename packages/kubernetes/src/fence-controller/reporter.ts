import type { Logger } from "@nodegroups/core";
import { messageOf, printable, safeLogger } from "@nodegroups/core/internal";
import type { Client } from "../api/client.js";
import { type NodeEvent, recordEvent } from "../marks/events.js";
import type { FenceDecision, FenceLostNodesOptions } from "./types.js";

type WithoutDryRun<T> = T extends unknown ? Omit<T, "dryRun"> : never;
export type Decision = WithoutDryRun<FenceDecision>;

/** `fence` records its own. */
const EVENTS: Partial<Record<Decision["type"], Omit<NodeEvent, "message">>> = {
  unfenced: { type: "Normal", reason: "Unfenced" },
  held: { type: "Warning", reason: "FenceHeld" },
  skipped: { type: "Normal", reason: "FenceSkipped" },
  failed: { type: "Warning", reason: "FenceFailed" },
};

/** Tells the log, `onEvent` and Kubernetes of each decision. It never throws. */
export class Reporter {
  readonly logger: Logger;

  constructor(
    private readonly client: Client,
    private readonly options: FenceLostNodesOptions,
  ) {
    this.logger = safeLogger(options.logger);
  }

  async tell(decision: Decision, signal: AbortSignal): Promise<void> {
    const { dryRun = false, onEvent } = this.options;
    const { type, reason, node } = decision;
    const message = printable(dryRun ? `Dry run: ${decision.message}` : decision.message);
    const event = EVENTS[type];
    this.logger[event?.type === "Normal" ? "info" : "warn"](
      { node, decision: type, reason },
      message,
    );
    void (async () => onEvent?.({ ...decision, message, dryRun }))().catch((error) => {
      this.logger.warn({ node }, `onEvent threw: ${messageOf(error)}`);
    });
    if (dryRun || !node || !event) return;
    await recordEvent(this.client, node, { ...event, message }, signal).catch((error) => {
      if (!signal.aborted)
        this.logger.warn({ node }, `Could not record an Event: ${messageOf(error)}`);
    });
  }
}
