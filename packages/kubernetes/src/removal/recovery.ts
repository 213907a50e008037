import type { NodeGroupProvider } from "@nodegroups/core";
import { messageOf, type Removal } from "@nodegroups/core/internal";
import type { Client } from "../api/client.js";
import { patchNode } from "../api/nodes.js";
import type { Node } from "../api/objects.js";
import { FIELD_MANAGERS, releaseRemovalCordon } from "../marks/cordon.js";
import { hasExpired, type RemovalMark, readRemovalMark } from "../marks/removal.js";
import type { Reporter } from "./reporter.js";

/** Deals with what earlier runs left on Nodes. */
export class Recovery {
  readonly #client: Client;
  readonly #provider: NodeGroupProvider;
  readonly #reporter: Reporter;
  readonly #signal: AbortSignal | undefined;

  constructor(
    client: Client,
    provider: NodeGroupProvider,
    reporter: Reporter,
    signal: AbortSignal | undefined,
  ) {
    this.#client = client;
    this.#provider = provider;
    this.#reporter = reporter;
    this.#signal = signal;
  }

  /** The removals that an earlier run took to their end, by Node name. A Node outlasts its VM. */
  async finished(nodes: readonly Node[]): Promise<Map<string, Removal>> {
    const done = new Map<string, Removal>();
    for (const node of nodes) {
      const mark = readRemovalMark(node);
      if (mark?.state !== "deleting") continue;
      const { name } = node.metadata;
      const { providerID, group } = mark;
      // In doubt it is looked up as any other node is.
      const status = await this.#provider
        .instanceStatus(providerID, { signal: this.#signal })
        .catch(() => undefined);
      if (status === "gone") done.set(name, { node: name, providerID, group, outcome: "deleted" });
    }
    return done;
  }

  /** Undoes the removals whose lease has run out, unless the VM is going or gone. */
  async undoAbandoned(nodes: readonly Node[]): Promise<void> {
    await this.undoAbandonedDrains(nodes);
    const sent = abandoned(nodes, "deleting").filter((node) => this.#mayStay(node));
    if (sent.length === 0) return;
    await this.#provider.refresh({ full: true, signal: this.#signal });
    for (const node of sent) if (this.#stays(node)) await this.#undo(node);
  }

  async undoAbandonedDrains(nodes: readonly Node[]): Promise<void> {
    for (const node of abandoned(nodes, "draining")) await this.#undo(node);
  }

  /** Undoes the earlier drains of nodes that this run was to take over, and then refused. */
  async undoRefused(nodes: readonly Node[]): Promise<void> {
    for (const node of nodes) {
      if (readRemovalMark(node)?.state === "draining") await this.#undo(node);
    }
    await this.undoAbandoned(nodes.filter((node) => readRemovalMark(node)?.state === "deleting"));
  }

  /** For a Node that has outlasted its deleted VM, and is now a new VM's. */
  undoDeleted(node: Node): Promise<void> {
    return this.#undo(node, "which a new VM has taken over");
  }

  #stays(node: Node): boolean {
    const found = this.#provider.resolve(node);
    if (!found.group || found.group.stale || !found.instance) return false;
    return found.instance.state !== "deleting";
  }

  /** Spares a refresh for each Node that lingers after its VM. */
  #mayStay(node: Node): boolean {
    try {
      return this.#stays(node);
    } catch {
      // The provider has not refreshed yet.
      return true;
    }
  }

  /** Only if the mark is as it was listed: its run may have woken, or another taken over. */
  async #undo(listed: Node, why = "whose removal an earlier run left unfinished"): Promise<void> {
    const { name } = listed.metadata;
    const same = (node: Node): boolean =>
      JSON.stringify(readRemovalMark(node)) === JSON.stringify(readRemovalMark(listed));
    try {
      const { node, changed } = await patchNode(
        this.#client,
        name,
        (now) => (same(now) ? releaseRemovalCordon(now) : undefined),
        { fieldManager: FIELD_MANAGERS.removal, signal: this.#signal },
      );
      if (!changed || node.spec?.unschedulable || !listed.spec?.unschedulable) return;
      const message = `Uncordoned ${name}, ${why}.`;
      this.#reporter.logger.info({}, message);
      await this.#reporter.record(name, "Normal", "RemovalUndone", message);
    } catch (error) {
      this.#signal?.throwIfAborted();
      this.#reporter.logger.warn(
        {},
        `Cannot undo the earlier removal of ${name}: ${messageOf(error)}`,
      );
    }
  }
}

function abandoned(nodes: readonly Node[], state: RemovalMark["state"]): Node[] {
  return nodes.filter((node) => {
    const mark = readRemovalMark(node);
    return mark?.state === state && hasExpired(mark);
  });
}
