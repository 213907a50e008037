import type { Logger } from "@nodegroups/core";
import { messageOf, printable, safeLogger } from "@nodegroups/core/internal";
import type { Client } from "../api/client.js";
import { type NodeEvent, recordEvent } from "../marks/events.js";

/** Tells the log and Kubernetes. It never throws. */
export class Reporter {
  readonly logger: Logger;
  readonly #client: Client;
  #recording: boolean;

  constructor(client: Client, logger: Logger | undefined, dryRun: boolean) {
    this.#client = client;
    this.logger = safeLogger(logger);
    this.#recording = !dryRun;
  }

  /** After one failure it records no more, so that a missing right costs one wait. */
  async record(node: string, type: NodeEvent["type"], reason: string, text: string): Promise<void> {
    if (!this.#recording) return;
    const event = { type, reason, message: printable(text) };
    await recordEvent(this.#client, node, event, undefined).catch((error: unknown) => {
      this.#recording = false;
      this.logger.warn({}, `Kubernetes Events are not being written: ${messageOf(error)}`);
    });
  }
}
