import type { ProviderOptions } from "../contract/options.js";
import { Cleanup } from "./cleanup.js";
import { type Assumption, findings } from "./findings.js";
import { Observer, type WaitOptions } from "./observer.js";
import { Steps } from "./steps.js";
import { findTarget, LARGEST_SIZE, MOST_VMS } from "./target.js";
import { type Drain, Writer } from "./writer.js";

export interface TrialOptions extends WaitOptions {
  /** An id or a name. */
  readonly group: string;
  /** Stops the tests. The group is still emptied. */
  readonly signal: AbortSignal;
  /** Called once the group is found fit, before any write. Without it, nothing is drained. */
  readonly connectCluster?: (() => Promise<Drain>) | undefined;
}

export interface TrialResult {
  readonly group: string;
  readonly kind: string;
  readonly assumptions: readonly Assumption[];
  /** What could not be cleared away, in words. */
  readonly left: readonly string[];
  /** Why it stopped early, if it did. */
  readonly failure?: unknown;
}

/** Tests the gate's assumptions on a group. It throws only if it has written nothing. */
export async function runTrial(
  provider: ProviderOptions,
  { group: name, signal, connectCluster, ...waitOptions }: TrialOptions,
): Promise<TrialResult> {
  const observer = new Observer(await findTarget(provider, name, signal), waitOptions, signal);
  const writer = new Writer(observer, await connectCluster?.());
  const steps = new Steps(observer, writer);
  const { id, kind } = observer.group;
  const say = (text: string): void => observer.client.settings.logger.info({ group: id }, text);

  const gap = observer.group.relativeSize ? " try a size that differs from the VMs," : "";
  const resize = observer.sized ? ` set the size again under an old ETag,${gap}` : "";
  say(
    `Trial of ${id} (${kind}). It will launch ${LARGEST_SIZE} VMs, delete one of them twice,${resize} ` +
      `and then delete every VM. There are never more than ${MOST_VMS}, which the cloud bills as usual.`,
  );
  let failure: unknown;
  try {
    await steps.run();
  } catch (error) {
    if (!writer.hasWritten) throw error;
    failure = error;
  }
  say(`Emptying ${id}.${signal.aborted ? " A second interrupt would leave its VMs running." : ""}`);
  const lowers = (steps.evidence.deletion?.size ?? LARGEST_SIZE) < LARGEST_SIZE;
  const left = await new Cleanup(observer, writer, lowers).run();
  return {
    group: id,
    kind,
    assumptions: findings(steps.evidence, observer, writer),
    left,
    failure,
  };
}
