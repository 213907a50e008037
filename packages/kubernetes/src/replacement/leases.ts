import { randomUUID } from "node:crypto";
import { type Logger, NodeGroupsError } from "@nodegroups/core";
import { hasCode } from "@nodegroups/core/driver";
import { messageOf } from "@nodegroups/core/internal";
import type { Client } from "../api/client.js";
import { type NodePatch, patchNode } from "../api/nodes.js";
import type { Node } from "../api/objects.js";
import { LEASE_MS } from "../marks/removal.js";
import { readReplacementMark, type Stage, storeReplacementMark } from "../marks/replacement.js";

const CHECK_MS = 5000;
const RENEW_MS = LEASE_MS / 5;

/**
 * The marks of one run. Only those of the nodes being worked on are renewed, and they vouch for the
 * run's queued ones. No patch takes a signal, since one cancelled half way has an unknown result.
 */
export class Leases {
  readonly run = randomUUID();
  readonly #client: Client;
  readonly #request: string;
  readonly #logger: Logger;
  /** The UIDs of the Nodes being worked on, by name. */
  readonly #active = new Map<string, string>();
  readonly #queued = new Set<string>();
  readonly #lost = new AbortController();
  #checks: NodeJS.Timeout | undefined;

  constructor(client: Client, request: string, logger: Logger) {
    this.#client = client;
    this.#request = request;
    this.#logger = logger;
  }

  /** Aborted once another run has taken over a node that this one was working on. */
  get lost(): AbortSignal {
    return this.#lost.signal;
  }

  /** Marks the Node, if it still exists. Throws once another run has taken over. */
  async hold(name: string, group: string, stage: Stage | ((node: Node) => Stage)): Promise<void> {
    this.#checks ??= setInterval(() => void this.renew().catch(() => {}), CHECK_MS).unref();
    const isQueued = typeof stage !== "function" && stage.state === "queued";
    if (isQueued) this.#queued.add(name);
    const node = await this.#patch(name, (now) => {
      this.#checkHeld(now);
      const fields = typeof stage === "function" ? stage(now) : stage;
      return storeReplacementMark(now, { ...fields, run: this.run, request: this.#request, group });
    });
    if (!node || isQueued) return;
    this.#active.set(name, node.metadata.uid);
    this.#queued.delete(name);
  }

  /** The Nodes that still have this run's `queued` mark, or may have. */
  queued(): string[] {
    return [...this.#queued];
  }

  /** Throws once another run has taken over. */
  async renew(): Promise<void> {
    for (const name of this.#active.keys()) {
      await this.#patch(name, (node) => {
        this.#checkHeld(node);
        const mark = readReplacementMark(node);
        if (mark?.run !== this.run || !this.#active.has(name)) return undefined;
        const isDue = Date.parse(mark.expires) < Date.now() + LEASE_MS - RENEW_MS;
        return isDue ? storeReplacementMark(node, mark) : undefined;
      });
    }
  }

  /** Removes the Node's mark if it is that run's. It never throws. */
  async release(name: string, run: string = this.run): Promise<void> {
    if (run === this.run) this.#active.delete(name);
    await this.#tidy(name, (node) =>
      readReplacementMark(node)?.run === run ? storeReplacementMark(node, undefined) : undefined,
    );
  }

  /** Leaves a new Node's mark for the next run, without its protection. It never throws. */
  async unprotect(name: string): Promise<void> {
    await this.#tidy(name, (node) => {
      const mark = readReplacementMark(node);
      const protects = mark?.run === this.run && mark.state === "new" && mark.protects;
      return protects ? storeReplacementMark(node, { ...mark, protects: false }) : undefined;
    });
  }

  /** The leases of the marks that remain then run out. */
  close(): void {
    clearInterval(this.#checks);
    this.#active.clear();
  }

  async #tidy(name: string, change: (node: Node) => NodePatch | undefined): Promise<void> {
    await this.#patch(name, change).catch((error: unknown) => {
      const message = `${name} keeps its replacement mark until the next run: ${messageOf(error)}`;
      this.#logger.warn({}, message);
    });
  }

  #checkHeld(node: Node): void {
    const { name, uid } = node.metadata;
    if (this.#active.get(name) === uid && readReplacementMark(node)?.run !== this.run) {
      this.#lost.abort(new NodeGroupsError("conflict", `Another run has taken over ${name}.`));
    }
    this.lost.throwIfAborted();
  }

  async #patch(
    name: string,
    change: (node: Node) => NodePatch | undefined,
  ): Promise<Node | undefined> {
    try {
      return (await patchNode(this.#client, name, change)).node;
    } catch (error) {
      if (hasCode(error, "not-found")) return undefined;
      throw error;
    }
  }
}
