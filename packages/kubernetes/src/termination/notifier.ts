import type { Logger } from "@nodegroups/core";
import { endsWithin, messageOf, printable, safeLogger } from "@nodegroups/core/internal";
import type { Client } from "../api/client.js";
import { type NodeEvent, recordEvent } from "../marks/events.js";
import { eventWord } from "./marks.js";
import type { TerminationNotice, TerminationOptions } from "./types.js";
import { Webhook } from "./webhook.js";

type Step = NonNullable<TerminationNotice["step"]>;

/** How long a stopping handler waits for the notifications that are still on their way. */
const FLUSH_MS = 2000;
const REASONS: Partial<Record<TerminationNotice["type"], string>> = {
  cordoned: "TerminationCordoned",
  drained: "TerminationDrained",
  "drain-skipped": "TerminationDrainSkipped",
  "drain-blocked": "TerminationDrainBlocked",
  approved: "TerminationApproved",
  released: "TerminationReleased",
};

/** Tells the log, `onEvent`, Kubernetes and the webhook. Nobody waits for it, and it never throws. */
export class Notifier {
  readonly #logger: Logger;
  readonly #webhook: Webhook | undefined;
  readonly #closed = new AbortController();
  /** One queue for each receiver keeps its notices in order. */
  readonly #queues = new Map<Step, Promise<void>>();
  readonly #failures = new Map<Step, string>();

  constructor(
    private readonly client: Client,
    private readonly node: string,
    private readonly options: TerminationOptions,
  ) {
    this.#logger = safeLogger(options.logger);
    this.#webhook = options.webhook && new Webhook(options.webhook, client.env);
  }

  tell(what: Omit<TerminationNotice, "node" | "dryRun">): void {
    const { dryRun = false, kubernetesEvents = true, onEvent } = this.options;
    const message = printable(dryRun ? `Dry run: ${what.message}` : what.message);
    const notice = { ...what, node: this.node, message, dryRun };
    const { type, node, step, event } = notice;
    const level = type === "failed" || type === "drain-blocked" ? "warn" : "info";
    this.log(message, level, { notice: type, step, eventId: event?.id });
    void (async () => onEvent?.(notice))().catch((error) => {
      this.log(`onEvent threw: ${messageOf(error)}`, "warn");
    });

    const { signal } = this.#closed;
    const record = kubernetesEvents && !dryRun && asNodeEvent(notice);
    if (record)
      this.#queue("kubernetes-event", () => recordEvent(this.client, node, record, signal));
    const webhook = this.#webhook;
    if (webhook?.wants(notice)) this.#queue("webhook", () => webhook.send(notice, signal));
  }

  log(message: string, level: "info" | "warn" = "info", fields?: object): void {
    this.#logger[level]({ node: this.node, ...fields }, message);
  }

  /** Runs one step, and never throws. A failure that repeats is told once. */
  async attempt(step: Step, work: () => Promise<unknown>, signal?: AbortSignal): Promise<void> {
    try {
      await work();
      if (this.#failures.delete(step)) this.log(`The ${step} step works again.`);
    } catch (error) {
      const message = `The ${step} step failed: ${messageOf(error)}`;
      if (!signal?.aborted && this.#failures.get(step) !== message) {
        this.#failures.set(step, message);
        this.tell({ type: "failed", step, message });
      }
    }
  }

  async close(): Promise<void> {
    await endsWithin(Promise.all(this.#queues.values()), FLUSH_MS);
    this.#closed.abort();
  }

  #queue(step: Step, send: () => Promise<void>): void {
    const earlier = this.#queues.get(step) ?? Promise.resolve();
    this.#queues.set(
      step,
      earlier.then(() => this.attempt(step, send, this.#closed.signal)),
    );
  }
}

function asNodeEvent({ type, event, message }: TerminationNotice): NodeEvent | undefined {
  if (type === "scheduled" && event) return { type: "Warning", reason: eventWord(event), message };
  const reason = REASONS[type];
  return reason
    ? { type: type === "drain-blocked" ? "Warning" : "Normal", reason, message }
    : undefined;
}
