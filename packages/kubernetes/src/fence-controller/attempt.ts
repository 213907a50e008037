import { type InstanceStatus, type Logger, NodeGroupsError } from "@nodegroups/core";
import { abortable, messageOf, sleep, withTimeLimit } from "@nodegroups/core/internal";
import type { Client } from "../api/client.js";
import { getNode } from "../api/nodes.js";
import type { Node } from "../api/objects.js";
import { Fencing, fencedMessage } from "../fencing/fence.js";
import { isParked, WHY_PARKED } from "../fencing/parked.js";
import type { Guards, Obstacle, Slot } from "./guards.js";
import type { Decision } from "./reporter.js";
import { type Member, type Roster, summarize } from "./roster.js";
import type { FenceLostNodesOptions } from "./types.js";

/** Telling a deleted VM from a wrong providerID may take a listing of thousands of VMs. */
const CLOUD_LIMIT_MS = 300_000;

type Off = "stopped" | "gone";

export interface Setting {
  readonly client: Client;
  readonly roster: Roster;
  readonly guards: Guards;
  readonly options: FenceLostNodesOptions;
  readonly logger: Logger;
  /** The time between the two reads of a VM. */
  readonly gapMs: number;
}

export interface Outcome {
  /** Absent if the Node changed meanwhile, which leaves nothing to tell. */
  readonly decision?: Decision;
  readonly retryAfterMs?: number | undefined;
}

/** Ends an attempt, from however deep inside `fence`. */
class Halt {
  constructor(readonly outcome: Outcome = {}) {}
}

/** One try at fencing a Node whose grace has run out. */
export class Attempt {
  #slot: Slot | undefined;
  #off: Off = "stopped";

  constructor(
    private readonly setting: Setting,
    private readonly member: Member,
  ) {}

  /** Throws only once the signal is aborted. */
  async run(): Promise<Outcome> {
    const { client, options, gapMs } = this.setting;
    const { name } = this.member;
    const { signal } = options;
    try {
      this.#check();
      await this.#askCloud(await getNode(client, name, { signal }));
      // A VM that maintenance restarts is stopped for a moment.
      await sleep(gapMs, signal);
      if (!(await this.#fence())) return {};
      if (this.#slot) this.#slot.landed = true;
      const message = fencedMessage(name, this.#off);
      return { decision: { type: "fenced", reason: this.#off, node: name, message } };
    } catch (error) {
      signal.throwIfAborted();
      return error instanceof Halt ? error.outcome : failure(name, "kubernetes", error);
    } finally {
      // Even a write that failed may have landed.
      if (this.#slot) this.#slot.at = performance.now();
    }
  }

  /** The second read is `fence`'s own, between its read of the Node and the patch pinned to that. */
  async #fence(): Promise<boolean> {
    const { client, guards, options, logger } = this.setting;
    const { name, uid } = this.member;
    const { signal, dryRun } = options;
    const confirm = async (node: Node): Promise<Off> => {
      // Our patch landed, and its reply was lost.
      if (this.#slot && summarize(node).taint === "ours") return this.#off;
      await this.#askCloud(node);
      this.#check(node);
      this.#slot ??= guards.take(uid);
      return this.#off;
    };
    if (dryRun) return Boolean(await confirm(await getNode(client, name, { signal })));
    const cloud = { instanceStatus: confirm };
    const { outcome } = await new Fencing(client, name, { cloud, signal, logger }).run();
    if (outcome === "refused" && this.#slot) guards.giveBack(this.#slot);
    return outcome === "fenced";
  }

  /** Goes on only if the VM is off, and not parked. */
  async #askCloud(node: Node): Promise<void> {
    const { cloud, signal } = this.setting.options;
    this.#check(node);
    if (await isParked(cloud, node, { signal, logger: this.setting.logger })) {
      throw this.#halt({ type: "skipped", reason: "parked", why: WHY_PARKED });
    }
    const status: InstanceStatus = await withTimeLimit(
      signal,
      CLOUD_LIMIT_MS,
      async (limited) =>
        abortable(Promise.resolve(cloud.instanceStatus(node, { signal: limited })), limited),
      () => new Error(`The cloud did not answer in ${CLOUD_LIMIT_MS / 1000} s.`),
    ).catch((error: unknown) => {
      throw new Halt(failure(this.member.name, "cloud", error));
    });
    if (status === "stopped" || status === "gone") this.#off = status;
    else if (status === "unmanaged") {
      const why = "its providerID names no VM of a configured cloud";
      throw this.#halt({ type: "skipped", reason: "unmanaged", why });
    } else throw this.#halt({ type: "held", reason: "running", why: "its VM is still running" });
  }

  /** Goes on only if this is still the same outage, by the watch and by a fresh read, and no guard objects. */
  #check(node?: Node): void {
    const { roster, guards } = this.setting;
    const watched = roster.members.get(this.member.name);
    if (!roster.current || watched?.spell !== this.member.spell) throw new Halt();
    const seen = node ? summarize(node) : watched;
    const same = seen.uid === watched.uid && seen.changedAt === watched.changedAt && !seen.ready;
    if (!same || seen.taint === "ours") throw new Halt();
    const obstacle = guards.obstacle(seen, roster);
    if (obstacle) throw this.#halt(obstacle);
  }

  #halt({ why, ...kind }: Obstacle): Halt {
    const node = this.member.name;
    const message = `${node} is not Ready, and is not fenced: ${why}.`;
    return new Halt({ decision: { ...kind, node, message } });
  }
}

function failure(node: string, reason: "cloud" | "kubernetes", error: unknown): Outcome {
  const message = `Could not fence ${node}, and will try again: ${messageOf(error)}`;
  const retryAfterMs = error instanceof NodeGroupsError ? error.retryAfterMs : undefined;
  return { decision: { type: "failed", reason, node, message }, retryAfterMs };
}
