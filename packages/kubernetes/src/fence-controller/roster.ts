import { backOffMs, sleep } from "@nodegroups/core/internal";
import { type Client, isTransient, retryDelayMs } from "../api/client.js";
import { isReady, readyCondition } from "../api/nodes.js";
import type { Node } from "../api/objects.js";
import { isOutOfService, ourTaint, readFenceMark } from "../fencing/marks.js";

const NODES = "/api/v1/nodes";
/** A Node can be 50 kB, and a page is held whole while it is parsed. */
const PAGE_SIZE = 100;
const SHORTEST_WATCH_MS = 1000;
const CONTROL_PLANE = ["node-role.kubernetes.io/control-plane", "node-role.kubernetes.io/master"];
/** A cloud controller puts this taint on a Node whose VM is stopped. */
const SHUTDOWN = "node.cloudprovider.kubernetes.io/shutdown";
export const EXCLUDED = "remediation.medik8s.io/exclude-from-remediation";

/** The little that is kept of a Node. */
export interface Summary {
  readonly name: string;
  readonly uid: string;
  readonly ready: boolean;
  /** The Ready condition's `lastTransitionTime`. */
  readonly changedAt: string | undefined;
  readonly controlPlane: boolean;
  readonly excluded: boolean;
  /** Whose out-of-service taint it has. */
  readonly taint: "ours" | "theirs" | undefined;
  /** It is not Ready, and its taints say that its VM is off. */
  readonly off: boolean;
  /** From our mark, which can outlast the taint. */
  readonly fencedAt: string | undefined;
}

export interface Member extends Summary {
  /** The same object for as long as the Node stays Ready, or stays not Ready. */
  readonly spell: { readonly since: number };
}

export function summarize(node: Node): Summary {
  const { name, uid, labels = {}, creationTimestamp } = node.metadata;
  const mark = readFenceMark(node);
  const assumed = mark?.state === "fenced" && mark.evidence === "assumed-rebooted";
  const shutDown = node.spec?.taints?.some(({ key }) => key === SHUTDOWN) ?? false;
  return {
    name,
    uid,
    ready: isReady(node),
    changedAt: readyCondition(node)?.lastTransitionTime ?? creationTimestamp,
    controlPlane: CONTROL_PLANE.some((label) => label in labels),
    excluded: EXCLUDED in labels && labels[EXCLUDED] !== "false",
    taint: ourTaint(node) ? "ours" : isOutOfService(node) ? "theirs" : undefined,
    off: !isReady(node) && (shutDown || (isOutOfService(node) && !assumed)),
    fencedAt: mark?.state === "fenced" ? mark.taintedAt : undefined,
  };
}

/** A time that the cluster gives, on the monotonic clock and no later than now. */
function monotonic(time: string | undefined): number {
  return performance.now() - Math.max(0, Date.now() - Date.parse(time ?? "") || 0);
}

interface Listeners {
  /** A Node has a fence's mark that it did not have before. */
  onFence(uid: string, at: number): void;
  onFailure(error: unknown): void;
}

/** Every Node of the cluster, kept up to date by one list and then watches. */
export class Roster {
  /** False until the first list is whole, and from a failure until the next one is. */
  current = false;
  workers = 0;
  readyWorkers = 0;
  offWorkers = 0;
  readonly members = new Map<string, Member>();

  constructor(
    private readonly client: Client,
    private readonly listeners: Listeners,
  ) {}

  /** Resolves once the signal is aborted. */
  async follow(signal: AbortSignal): Promise<void> {
    for (let failures = 0; !signal.aborted; ) {
      let retryAfterMs = 0;
      try {
        let version = await this.#list(signal);
        do {
          version = await this.#watch(version, signal);
          if (version) failures = 0;
        } while (version);
      } catch (error) {
        if (!signal.aborted) this.listeners.onFailure(error);
        if (isTransient(error)) retryAfterMs = retryDelayMs(error, 1);
      }
      this.current = false;
      // An expired watch counts too, since each one costs the server a whole list.
      const pauseMs = backOffMs(++failures, { firstMs: 500, mostMs: 30_000 });
      await sleep(Math.max(pauseMs, retryAfterMs), signal).catch(() => {});
    }
  }

  async #list(signal: AbortSignal): Promise<string | undefined> {
    const unseen = new Set(this.members.keys());
    const options = { query: { limit: PAGE_SIZE }, signal };
    const version = await this.client.each<Node>(NODES, options, (node) => {
      unseen.delete(node.metadata.name);
      this.#see(node, false);
    });
    for (const name of unseen) this.#put(name, undefined);
    this.current = true;
    return version;
  }

  async #watch(from: string | undefined, signal: AbortSignal): Promise<string | undefined> {
    const started = performance.now();
    const query = { resourceVersion: from, allowWatchBookmarks: "true" };
    const version = await this.client.watch<Node>(NODES, { query, signal }, ({ type, object }) => {
      if (type === "DELETED") this.#put(object.metadata.name, undefined);
      else this.#see(object, true);
    });
    await sleep(Math.max(0, started + SHORTEST_WATCH_MS - performance.now()), signal);
    return version;
  }

  /** A change that is watched is timed by our own clock. A list has only the Node's word for it. */
  #see(node: Node, watched: boolean): void {
    const seen = summarize(node);
    const known = this.members.get(seen.name);
    const before = known?.uid === seen.uid ? known : undefined;
    const unbroken =
      before?.ready === seen.ready && (watched || before.changedAt === seen.changedAt);
    const since = watched ? performance.now() : monotonic(seen.changedAt);
    this.#put(seen.name, { ...seen, spell: unbroken ? before.spell : { since } });
    if (seen.fencedAt && seen.fencedAt !== before?.fencedAt) {
      this.listeners.onFence(seen.uid, watched ? since : monotonic(seen.fencedAt));
    }
  }

  #put(name: string, member: Member | undefined): void {
    this.#count(this.members.get(name), -1);
    this.#count(member, 1);
    if (member) this.members.set(name, member);
    else this.members.delete(name);
  }

  #count(member: Member | undefined, change: number): void {
    if (!member || member.controlPlane) return;
    this.workers += change;
    if (member.ready) this.readyWorkers += change;
    if (member.off) this.offWorkers += change;
  }
}
