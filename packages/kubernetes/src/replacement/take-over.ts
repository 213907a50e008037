// Clears away what earlier runs left, but for the nodes that this run resumes.
import { groupBy } from "@nodegroups/core/internal";
import type { Plan } from "./plan.js";
import { type Run, sentences } from "./run.js";
import { soak } from "./soak.js";
import { Wave } from "./wave.js";

/** Says why the run must stop, if the last new nodes of a crashed run fail their soak. */
export async function takeOver(run: Run, plan: Plan): Promise<string | undefined> {
  await undoAbandoned(run, plan);
  const resumed = new Set(plan.targets.flatMap(({ name, started }) => (started ? name : [])));
  const queued = plan.inherited.filter(({ mark }) => mark.state === "queued");
  const done = plan.inherited.filter(
    ({ mark }) => mark.state === "new" && !resumed.has(mark.replaces),
  );
  const unsoaked = done.flatMap(({ name, mark }) =>
    mark.request === run.selection.request ? name : [],
  );
  const reasonToStop = await soak(run, unsoaked);
  for (const { name, mark } of [...queued, ...done]) await run.leases.release(name, mark.run);
  return reasonToStop;
}

async function undoAbandoned(run: Run, { abandoned }: Plan): Promise<void> {
  for (const targets of groupBy(abandoned, ({ group }) => group.id)) {
    const wave = new Wave(run, targets[0].group, targets);
    await wave.abandon();
    for (const { name, verdict, isSuspended } of wave.swaps) {
      const how = isSuspended
        ? "is still unfinished. Replace that node to finish it."
        : "was cleared away.";
      const message = sentences(`An earlier run's replacement of ${name} ${how}`, verdict?.message);
      run.reporter.logger[isSuspended ? "warn" : "info"]({}, message);
    }
  }
}
