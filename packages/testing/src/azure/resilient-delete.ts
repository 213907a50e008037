import type { Group } from "../engine/group.js";
import type { Vm, VmView } from "../engine/vm.js";
import { deleteVms } from "../engine/writes.js";

const MOST_RETRIES = 5;
const DEFAULT_RETRY_MS = 600_000;

interface Attempts {
  readonly vm: Vm<Group>;
  readonly retryMs: number;
  retries: number;
  lastAt: number;
}

/** Azure's own retries of the deletes that fail in a set with resilient delete. */
export class DeleteRetries {
  readonly #byUid = new Map<string, Attempts>();

  follow(vms: readonly Vm<Group>[], retryMs = DEFAULT_RETRY_MS): void {
    for (const vm of vms) this.#byUid.set(vm.uid, { vm, retryMs, retries: 0, lastAt: Date.now() });
  }

  /** Starts the retries that are due. There are no timers, so every request calls this. */
  advance(): void {
    for (const attempts of this.#byUid.values()) {
      const { vm, retryMs, retries, lastAt } = attempts;
      if (vm.state !== "failed" || retries >= MOST_RETRIES) continue;
      if (Date.now() - lastAt < retryMs || vm.group.active.length > 0) continue;
      attempts.retries++;
      attempts.lastAt = Date.now();
      deleteVms(vm.group, [vm]);
      // No client wrote it.
      vm.group.writes.pop();
    }
  }

  status({ uid, state }: VmView): "Enabled" | "InProgress" | "Failed" {
    const attempts = this.#byUid.get(uid);
    if (!attempts || state === "ready") return "Enabled";
    const spent = attempts.retries >= MOST_RETRIES && attempts.vm.state === "failed";
    return spent ? "Failed" : "InProgress";
  }
}
