import { messageOf, sleep, withSignals } from "@nodegroups/core/internal";
import pLimit from "p-limit";
import { Client } from "../api/client.js";
import type { Cluster } from "../api/cluster.js";
import { isReady, patchNode } from "../api/nodes.js";
import { readFenceMark, unmark } from "../fencing/marks.js";
import { Attempt, type Outcome } from "./attempt.js";
import { Guards } from "./guards.js";
import { checkControllerOptions } from "./options.js";
import { Reporter } from "./reporter.js";
import { type Member, Roster } from "./roster.js";
import { sweep } from "./sweep.js";
import type { FenceLostNodesOptions } from "./types.js";

const GRACE_MS = 30_000;
const TICK_MS = 200;
const PARALLEL_NODES = 16;
/** Azure allows about 12 reads of one VM a minute. */
const PAUSE_MS = { least: 500, usual: 5000, most: 30_000 };

/** What has been done about one spell of a Node's. */
interface Case {
  readonly opened: number;
  readonly told: Set<string>;
  nextAt: number;
}

/**
 * Fences each worker that stays not Ready while the cloud says that its VM is off, and unfences it
 * once it is Ready. It rejects only for bad options, and resolves once `signal` is aborted.
 */
export async function fenceLostNodes(
  cluster: Cluster,
  options: FenceLostNodesOptions,
): Promise<void> {
  await new FenceController(cluster, options).run();
}

/** `fenceLostNodes`, for a caller that reports on its state. */
export class FenceController {
  readonly #client: Client;
  readonly #roster: Roster;
  readonly #guards: Guards;
  readonly #reporter: Reporter;
  readonly #graceMs: number;
  /** The first pause between two looks at a Node. A short grace shortens it. */
  readonly #pauseMs: number;
  readonly #cases = new WeakMap<Member["spell"], Case>();
  readonly #limit = pLimit(PARALLEL_NODES);
  readonly #jobs = new Set<Promise<void>>();

  constructor(
    cluster: Cluster,
    private readonly options: FenceLostNodesOptions,
  ) {
    checkControllerOptions(options);
    this.#client = new Client(cluster);
    this.#guards = new Guards(options);
    this.#reporter = new Reporter(this.#client, options);
    this.#graceMs = options.graceMs ?? GRACE_MS;
    this.#pauseMs = Math.min(Math.max(this.#graceMs / 6, PAUSE_MS.least), PAUSE_MS.usual);
    this.#roster = new Roster(this.#client, {
      onFence: (uid, at) => this.#guards.count(uid, at),
      onFailure: (error) => {
        const message = `Cannot watch the Nodes, so none is fenced: ${messageOf(error)}`;
        void this.#reporter.tell({ type: "failed", reason: "watch", message }, options.signal);
      },
    });
  }

  /** Nothing is fenced unless it is `watching`. */
  get state(): { watching: boolean; workers: number; readyWorkers: number } {
    const { current, workers, readyWorkers } = this.#roster;
    return { watching: current, workers, readyWorkers };
  }

  async run(): Promise<void> {
    if (this.options.signal.aborted) return;
    // The caller's signal would warn of so many listeners.
    await withSignals([this.options.signal], async (signal) => {
      const following = this.#roster.follow(signal);
      while (!signal.aborted) {
        if (this.#roster.current) {
          for (const member of this.#roster.members.values()) this.#consider(member, signal);
        }
        await sleep(TICK_MS, signal).catch(() => {});
      }
      await Promise.all([following, ...this.#jobs]);
    });
  }

  #consider(member: Member, signal: AbortSignal): void {
    const { ready, fencedAt, taint, spell } = member;
    if (ready ? !fencedAt : taint === "ours") return;
    const now = performance.now();
    if (!ready && now < spell.since + this.#graceMs) return;
    const open = this.#cases.get(spell) ?? { opened: now, told: new Set<string>(), nextAt: now };
    this.#cases.set(spell, open);
    if (now < open.nextAt) return;
    open.nextAt = Infinity;
    const look = async (): Promise<void> => {
      const outcome = await (ready ? this.#unfence(member, signal) : this.#fence(member, signal));
      await this.#conclude(open, outcome, signal);
    };
    // A slow cloud must not keep the taint on a Node that is back.
    this.#track(ready ? look() : this.#limit(look));
  }

  async #conclude(open: Case, outcome: Outcome, signal: AbortSignal): Promise<void> {
    const { decision, retryAfterMs = 0 } = outcome;
    const acted = decision?.type === "fenced" || decision?.type === "unfenced";
    const now = performance.now();
    // Only a look that reached the cloud or failed is worth slowing down.
    const free = decision?.reason === "min-healthy" || decision?.reason === "max-per-minute";
    const slowed = free ? 0 : Math.min((now - open.opened) / 2, PAUSE_MS.most);
    // A dry run leaves no mark to say that it is done.
    if (!(acted && this.options.dryRun)) {
      open.nextAt = now + Math.max(this.#pauseMs, slowed, retryAfterMs);
    }
    if (!decision || (open.told.has(decision.reason) && !acted)) return;
    open.told.add(decision.reason);
    await this.#reporter.tell(decision, signal);
  }

  async #fence(member: Member, signal: AbortSignal): Promise<Outcome> {
    const { logger } = this.#reporter;
    const setting = {
      client: this.#client,
      roster: this.#roster,
      guards: this.#guards,
      options: { ...this.options, signal },
      logger,
      gapMs: this.#pauseMs / 2,
    };
    const outcome = await new Attempt(setting, member).run();
    if (outcome.decision?.type === "fenced" && !this.options.dryRun) {
      const sweeping = sweep(this.#client, member.name, signal).catch((error: unknown) => {
        const message = `Kubernetes will remove the pods of ${member.name} within 20 s, since this could not: ${messageOf(error)}`;
        if (!signal.aborted) logger.warn({ node: member.name }, message);
      });
      this.#track(sweeping);
    }
    return outcome;
  }

  async #unfence({ name: node, taint }: Member, signal: AbortSignal): Promise<Outcome> {
    try {
      const { changed } = this.options.dryRun
        ? { changed: true }
        : await patchNode(
            this.#client,
            node,
            (read) =>
              isReady(read) && readFenceMark(read)?.state === "fenced" ? unmark(read) : undefined,
            { signal },
          );
      const stays = taint === "theirs" ? " Its out-of-service taint is not ours, and stays." : "";
      const message = `${node} is Ready again, and is unfenced.${stays}`;
      return changed ? { decision: { type: "unfenced", reason: "ready", node, message } } : {};
    } catch (error) {
      signal.throwIfAborted();
      const message = `Could not unfence ${node}, and will try again: ${messageOf(error)}`;
      return { decision: { type: "failed", reason: "kubernetes", node, message } };
    }
  }

  /** A job rejects only when the controller stops. */
  #track(work: Promise<void>): void {
    const job = work.catch(() => {}).then(() => void this.#jobs.delete(job));
    this.#jobs.add(job);
  }
}
