import type { TerminationSource } from "@nodegroups/core";
import type { TerminationNotice } from "@nodegroups/kubernetes";
import { Counter, Gauge, Registry } from "prom-client";

export class TerminationMetrics {
  readonly registry = new Registry();
  /** Whether the last poll succeeded. */
  polling = false;
  readonly #polls = this.#counter("polls", "Polls of the cloud's notices", "result");
  readonly #events = this.#counter("events", "Events that named this VM", "type");
  readonly #notices = this.#counter("notices", "What the handler saw and did", "type");
  readonly #lastPoll = new Gauge({
    name: "nodegroups_termination_last_poll_timestamp_seconds",
    help: "When a poll last succeeded",
    registers: [this.registry],
  });

  constructor() {
    for (const result of ["ok", "failed"]) this.#polls.inc({ result }, 0);
  }

  observe(source: TerminationSource): TerminationSource {
    return {
      ...source,
      poll: async (options) => {
        let ok = false;
        try {
          const events = await source.poll(options);
          ok = true;
          this.#lastPoll.setToCurrentTime();
          return events;
        } finally {
          this.polling = ok;
          this.#polls.inc({ result: ok ? "ok" : "failed" });
        }
      },
    };
  }

  count({ type, event }: TerminationNotice): void {
    this.#notices.inc({ type });
    if (type === "scheduled" && event) this.#events.inc({ type: event.type });
  }

  #counter(name: string, help: string, label: string): Counter {
    return new Counter({
      name: `nodegroups_termination_${name}_total`,
      help,
      labelNames: [label],
      registers: [this.registry],
    });
  }
}
