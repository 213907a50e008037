import { plural } from "../parse/text.js";
import type { Attempt } from "./attempt.js";

/**
 * A VM may be listed only after its call has ended, so later refreshes look for it. They delete one
 * that has failed, and report one that runs.
 */
export class Leftovers {
  /** With when each was last seen to have a VM on its way, and the running VMs that are known. */
  readonly #attempts = new Map<Attempt, { since: number; readonly known: Set<string> }>();

  add(attempts: readonly Attempt[]): void {
    for (const attempt of attempts.filter(({ error }) => error)) {
      const known = new Set(attempt.running.map(({ id }) => id));
      this.#attempts.set(attempt, { since: performance.now(), known });
    }
  }

  /** Call it after each refresh. */
  sweep(): void {
    for (const [attempt, watch] of this.#attempts) {
      const { exposed, client, handle } = attempt.group;
      const { now, settleMs } = client.clock();
      if (exposed && handle.stale) continue;
      attempt.clear();
      reportLate(attempt, watch.known);
      if (exposed && attempt.isLaunching) watch.since = now;
      else if (now - watch.since > settleMs) this.#attempts.delete(attempt);
    }
  }
}

function reportLate({ running, group: { client, state } }: Attempt, known: Set<string>): void {
  const late = running.filter(({ id }) => !known.has(id));
  if (late.length === 0) return;
  for (const { id } of late) known.add(id);
  const names = late.map(({ id, name = id }) => name).join(", ");
  client.settings.logger.warn(
    { cloud: client.cloud, group: state.id },
    `Keeping ${plural(late.length, "VM")} that started after provision had stopped waiting: ${names}.`,
  );
}
