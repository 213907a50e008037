import { randomUUID } from "node:crypto";
import { messageOf, type Victim } from "@nodegroups/core/internal";
import type { Client } from "../api/client.js";
import { type NodePatch, patchNode } from "../api/nodes.js";
import type { Node } from "../api/objects.js";
import {
  cordonOwner,
  FIELD_MANAGERS,
  owningRemoval,
  releaseRemovalCordon,
  takeCordon,
} from "../marks/cordon.js";
import { hasExpired, LEASE_MS, readRemovalMark } from "../marks/removal.js";
import type { Reporter } from "./reporter.js";

const RENEW_MS = LEASE_MS / 5;

/**
 * The cordons of one run. Each change is decided on the Node as just read, so a person or another
 * run may step in at any time.
 */
export class Cordons {
  readonly #run = randomUUID();
  readonly #client: Client;
  readonly #reporter: Reporter;
  /** The Nodes that this run cordoned or took over, or may have. */
  readonly #held = new Set<string>();
  /** Those for which an earlier run's delete may yet land. */
  readonly #inDoubt = new Set<string>();
  #renewals: NodeJS.Timeout | undefined;

  constructor(client: Client, reporter: Reporter) {
    this.#client = client;
    this.#reporter = reporter;
  }

  /** Cordons the Node, or takes the cordon of the handler or an earlier run. False if neither was needed. */
  async hold(name: string, { group, instance }: Victim): Promise<boolean> {
    this.#renewals ??= setInterval(() => void this.#renew(), RENEW_MS).unref();
    const { changed } = await this.#patch(name, (node) => {
      const earlier = owningRemoval(node);
      if (earlier?.run === this.#run) return undefined;
      if (cordonOwner(node) === "other") {
        this.#held.delete(name);
        return undefined;
      }
      if (
        earlier?.state === "deleting" &&
        (!hasExpired(earlier) || instance.state === "deleting")
      ) {
        this.#inDoubt.add(name);
      }
      this.#held.add(name);
      const state = this.#inDoubt.has(name) ? "deleting" : "draining";
      return takeCordon(node, { state, run: this.#run, group: group.id, providerID: instance.id });
    });
    return changed;
  }

  /** Records that the delete is about to be sent, or says why it must not be. */
  async commit(
    { metadata: { name, uid } }: Node,
    veto: (now: Node) => string | undefined,
  ): Promise<string | undefined> {
    const obstacle = (node: Node): string | undefined => {
      const mark = owningRemoval(node);
      if (node.metadata.uid !== uid) return `${name} has registered anew, so it may have new pods.`;
      if (mark) return mark.run === this.#run ? veto(node) : `Another run has taken over ${name}.`;
      if (node.spec?.unschedulable && !this.#held.has(name)) return veto(node);
      return `Somebody uncordoned ${name}, so it may have new pods.`;
    };
    const { node } = await this.#patch(name, (now) => {
      const mark = owningRemoval(now);
      if (obstacle(now) || mark?.state !== "draining") return undefined;
      return takeCordon(now, { ...mark, state: "deleting" });
    });
    return obstacle(node);
  }

  /** Lifts the cordon if it is this run's. It never throws. */
  async release(name: string): Promise<void> {
    if (!this.#held.delete(name)) return;
    const { logger } = this.#reporter;
    if (this.#inDoubt.has(name)) {
      logger.warn({}, `${name} stays cordoned, since an earlier run's delete may yet land.`);
      return;
    }
    try {
      const { node, changed } = await this.#patch(name, (now) =>
        readRemovalMark(now)?.run === this.#run ? releaseRemovalCordon(now) : undefined,
      );
      if (changed && !node.spec?.unschedulable) logger.info({}, `Uncordoned ${name}.`);
    } catch (error) {
      logger.error(
        {},
        `${name} is still cordoned: ${messageOf(error)} Lift it with \`nodegroups uncordon ${name}\`.`,
      );
    }
  }

  /** The leases of the cordons that remain then run out. */
  close(): void {
    clearInterval(this.#renewals);
    this.#held.clear();
  }

  async #renew(): Promise<void> {
    for (const name of this.#held) {
      const due = Date.now() + LEASE_MS;
      // If every renewal fails and another run lifts the cordon, `commit` keeps the VM.
      await this.#patch(name, (node) => {
        const mark = owningRemoval(node);
        const stale = mark?.run === this.#run && Date.parse(mark.expires) < due;
        return stale ? takeCordon(node, mark) : undefined;
      }).catch(() => {});
    }
  }

  /** It takes no signal: a patch cancelled half way would leave its result unknown. */
  #patch(
    name: string,
    change: (node: Node) => NodePatch | undefined,
  ): ReturnType<typeof patchNode> {
    return patchNode(this.#client, name, change, { fieldManager: FIELD_MANAGERS.removal });
  }
}
