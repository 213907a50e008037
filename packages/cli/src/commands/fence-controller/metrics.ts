import type { FenceDecision } from "@nodegroups/kubernetes";
import type { FenceController } from "@nodegroups/kubernetes/internal";
import { Counter, Gauge, Registry } from "prom-client";

const REASONS: { [D in FenceDecision as D["type"]]: readonly D["reason"][] } = {
  fenced: ["stopped", "gone"],
  unfenced: ["ready"],
  held: ["running", "min-healthy", "max-per-minute"],
  skipped: ["control-plane", "excluded", "unmanaged", "out-of-service", "parked"],
  failed: ["cloud", "kubernetes", "watch"],
};

export class FenceMetrics {
  readonly registry = new Registry();
  readonly #decisions = new Counter({
    name: "nodegroups_fence_decisions_total",
    help: "What the controller decided about lost nodes",
    labelNames: ["type", "reason"],
    registers: [this.registry],
  });

  constructor(state: () => FenceController["state"]) {
    // An alert on a rise misses the first sample of a series.
    for (const [type, reasons] of Object.entries(REASONS)) {
      for (const reason of reasons) this.#decisions.inc({ type, reason }, 0);
    }
    this.#gauge("watching", "1 while the view of the Nodes is current", () => +state().watching);
    this.#gauge("workers", "Nodes that are not of the control plane", () => state().workers);
    this.#gauge("ready_workers", "Workers that are Ready", () => state().readyWorkers);
  }

  count({ type, reason }: FenceDecision): void {
    this.#decisions.inc({ type, reason });
  }

  #gauge(name: string, help: string, read: () => number): void {
    const gauge: Gauge = new Gauge({
      name: `nodegroups_fence_${name}`,
      help,
      registers: [this.registry],
      collect: () => gauge.set(read()),
    });
  }
}
