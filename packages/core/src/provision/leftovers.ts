import type { Attempt } from "./attempt.js";

/** A failed VM may be listed only after its call has ended, so later refreshes look for it. */
export class Leftovers {
  /** With when each was last seen to have a VM on its way. */
  readonly #attempts = new Map<Attempt, number>();

  add(attempts: readonly Attempt[]): void {
    for (const one of attempts) if (one.error) this.#attempts.set(one, performance.now());
  }

  /** Call it after each refresh. */
  sweep(): void {
    for (const [attempt, since] of this.#attempts) {
      const { exposed, client, handle } = attempt.group;
      const { now, settleMs } = client.clock();
      if (exposed && handle.stale) continue;
      attempt.clear();
      if (exposed && attempt.isLaunching) this.#attempts.set(attempt, now);
      else if (now - since > settleMs) this.#attempts.delete(attempt);
    }
  }
}
