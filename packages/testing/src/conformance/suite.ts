import { faults } from "./faults.js";
import { parking } from "./parking.js";
import { reads } from "./reads.js";
import { SIZE, Trial } from "./trial.js";
import type { ConformanceCase, ConformanceOptions } from "./types.js";
import { writes } from "./writes.js";

/** What every driver must do, checked through a provider. Hand the cases to any test runner. */
export function conformanceSuite({
  setUp,
  without = [],
  parks,
}: ConformanceOptions): ConformanceCase[] {
  return [...reads, ...writes, ...faults, ...(parks ? parking : [])]
    .filter(({ needs = [] }) => !needs.some((fault) => without.includes(fault)))
    .map(({ name, run }) => ({
      name,
      async run() {
        const subject = await setUp(SIZE);
        let trial: Trial | undefined;
        try {
          trial = new Trial(subject);
          await trial.restart();
          await run(trial);
        } finally {
          await trial?.close();
          await subject.close?.();
        }
      },
    }));
}
