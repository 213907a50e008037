// Gets nodes from several groups: plan, ask, watch, and plan again for what did not come.
import { cloudFailure } from "../calls/failures.js";
import { endsWithin, TimeoutError, withTimeLimit } from "../calls/time.js";
import type { SharedRefreshes } from "../client/shared-refreshes.js";
import type {
  Group,
  InstanceStatus,
  ProvisionAttempt,
  ProvisionOptions,
  ProvisionProgress,
  ProvisionResult,
} from "../contract/provider.js";
import type { LiveGroup } from "../groups/live-group.js";
import { plural } from "../parse/text.js";
import { harmless } from "../settings/listeners.js";
import type { Settings } from "../settings/settings.js";
import { Attempt, failureOf } from "./attempt.js";
import type { Leftovers } from "./leftovers.js";
import { checkProvisionOptions, tiersOf } from "./options.js";
import { pauseMs } from "./pace.js";
import { type Plan, Planner } from "./planner.js";

const DEFAULT_TIMEOUT_MS = 15 * 60_000;
/** How long the result waits for the cloud to accept the deletes of failed VMs. */
const CLEARING_WAIT_MS = 5000;

/** What `provision` needs of its provider. */
export interface Fleet {
  readonly settings: Settings;
  readonly refreshes: SharedRefreshes;
  readonly leftovers: Leftovers;
  groups(): readonly LiveGroup[];
  find(idOrName: string): Group | undefined;
  status(id: string, signal: AbortSignal | undefined): Promise<InstanceStatus>;
}

export async function provision(options: ProvisionOptions, fleet: Fleet): Promise<ProvisionResult> {
  checkProvisionOptions(options);
  const tiers = tiersOf(options, fleet.groups(), fleet.find);
  options.signal?.throwIfAborted();
  return new Provisioning(options, tiers, fleet).run();
}

class Provisioning {
  readonly #options: ProvisionOptions;
  readonly #fleet: Fleet;
  readonly #tiers: number;
  readonly #planner: Planner;
  readonly #attempts: Attempt[] = [];
  /** What a dry run would ask for. */
  #planned: ProvisionAttempt[] = [];
  #passedOver: Plan["passedOver"] = new Map();
  #shown = "";
  #hasEnded = false;

  constructor(options: ProvisionOptions, tiers: readonly LiveGroup[][], fleet: Fleet) {
    this.#options = options;
    this.#fleet = fleet;
    this.#tiers = tiers.length;
    this.#planner = new Planner(options, tiers, this.#attempts);
  }

  async run(): Promise<ProvisionResult> {
    const { signal, timeoutMs = DEFAULT_TIMEOUT_MS, dryRun } = this.#options;
    const isDry = dryRun || this.#fleet.settings.dryRun;
    try {
      await withTimeLimit(signal, timeoutMs, (own) => (isDry ? this.#dry(own) : this.#fill(own)));
    } catch (error) {
      const failure = signal?.aborted
        ? { code: "cancelled", message: "Cancelled before every node had come." }
        : { code: "timeout", message: `Not every node came within ${timeoutMs / 1000} s.` };
      for (const attempt of this.#attempts) attempt.stop(failure);
      if (!signal?.aborted && !(error instanceof TimeoutError)) throw error;
    } finally {
      this.#hasEnded = true;
      this.#fleet.leftovers.add(this.#attempts);
    }
    await endsWithin(Promise.all(this.#attempts.map(({ cleared }) => cleared)), CLEARING_WAIT_MS);
    this.#report();
    const result = this.#result();
    const surplus = result.instances.length - this.#options.count;
    if (surplus > 0) {
      const message = `Got ${plural(surplus, "node")} more than was asked: a cloud listed VMs after it had reported their launch as failed. They stay.`;
      this.#fleet.settings.logger.warn({}, message);
    }
    return result;
  }

  async #dry(signal: AbortSignal): Promise<void> {
    const { nodes } = await this.#plan(signal, () => {});
    this.#planned = await Promise.all(
      [...nodes].map(async ([{ handle }, asked]) => {
        const planned = { group: handle.id, asked, got: 0 };
        try {
          // A provider that is itself a dry run checks and logs every write.
          if (!this.#options.dryRun) await handle.increaseSize(asked, { signal });
          return planned;
        } catch (thrown) {
          signal.throwIfAborted();
          return { ...planned, error: failureOf(cloudFailure(thrown)) };
        }
      }),
    );
  }

  async #fill(signal: AbortSignal): Promise<void> {
    for (;;) {
      let planned = "";
      const { heldBack } = await this.#plan(signal, (nodes) => {
        this.#ask(nodes);
        planned = this.#standing();
      });
      await Promise.all(this.#attempts.map(({ queued }) => queued));
      this.#report();
      if (this.#standing() !== planned) continue;
      if (heldBack === 0 && this.#attempts.every(({ coming }) => coming === 0)) return;
      const hasChanged = (): true | undefined => {
        for (const attempt of this.#attempts) attempt.polls++;
        this.#update();
        return this.#standing() !== planned || undefined;
      };
      await this.#fleet.refreshes.until(this, signal, hasChanged, () => pauseMs(this.#attempts));
    }
  }

  /** Plans for the shortfall, and reads a tier only if the better ones have too little room. */
  async #plan(signal: AbortSignal, act: (nodes: Plan["nodes"]) => void): Promise<Plan> {
    for (let tiers = 0; ; tiers++) {
      await this.#planner.read(tiers, signal);
      signal.throwIfAborted();
      this.#update();
      const plan = this.#planner.plan(this.#shortfall, tiers);
      if (plan.left > 0 && tiers < this.#tiers) continue;
      if (tiers > 0) this.#passedOver = plan.passedOver;
      act(plan.nodes);
      return plan;
    }
  }

  #ask(nodes: Plan["nodes"]): void {
    for (const [group, count] of nodes) {
      this.#attempts.push(new Attempt(group, count, (attempt) => this.#move(attempt)));
    }
  }

  /** An increase has turned out to have to wait, so the others in its tier get what they can take. */
  #move(attempt: Attempt): void {
    if (this.#hasEnded) return;
    this.#update();
    if (attempt.movable === 0) return;
    const nodes = this.#planner.alternatives(attempt.group, attempt.movable);
    if (nodes.size === 0) return;
    attempt.release([...nodes.values()].reduce((sum, count) => sum + count));
    this.#ask(nodes);
  }

  #update(): void {
    const isRunning = async (id: string): Promise<boolean> =>
      (await this.#fleet.status(id, this.#options.signal)) === "running";
    for (const attempt of this.#attempts) attempt.update(isRunning);
    if (this.#attempts.length > 0) this.#report();
  }

  get #shortfall(): number {
    const expected = this.#attempts.reduce((sum, attempt) => sum + attempt.expected, 0);
    return Math.max(0, this.#options.count - expected);
  }

  /** Changes whenever it is time to plan again, or to finish. */
  #standing(): string {
    const isWaiting = this.#attempts.some(({ coming }) => coming > 0);
    const setbacks = this.#attempts.map(({ error, failedVms }) => error && failedVms);
    return JSON.stringify([this.#shortfall, isWaiting, this.#shortfall > 0 && setbacks]);
  }

  /** An attempt whose nodes all moved to other groups sent nothing. */
  get #made(): Attempt[] {
    return this.#attempts.filter(({ asked, instances }) => asked + instances.length > 0);
  }

  #report(): void {
    const { onProgress } = this.#options;
    if (!onProgress) return;
    const progress: ProvisionProgress = {
      attempts: [
        ...this.#planned.map((planned) => ({ ...planned, instances: [] })),
        ...this.#made.map((one) => ({ ...one.summary(), instances: one.instances })),
      ],
      passedOver: [...this.#passedOver].map(([{ state }, reason]) => ({ group: state.id, reason })),
    };
    const text = JSON.stringify(progress);
    if (text !== this.#shown) harmless(onProgress)(progress);
    this.#shown = text;
  }

  #result(): ProvisionResult {
    const instances = this.#attempts.flatMap(({ group, running }) =>
      running.map((instance) => ({ group: group.state.id, instance })),
    );
    const planned = this.#planned.reduce((sum, { asked, error }) => sum + (error ? 0 : asked), 0);
    return {
      instances,
      missing: Math.max(0, this.#options.count - instances.length - planned),
      attempts: [...this.#planned, ...this.#made.map((one) => one.summary())],
    };
  }
}
