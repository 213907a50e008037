import type { ErrorCode, Logger, NodeGroup, NodeGroupProvider } from "@nodegroups/core";
import { messageOf } from "@nodegroups/core/internal";
import type { ExternalGrpcNode } from "../wire/externalgrpc_pb.js";
import { isFake, nodeRef } from "../wire/nodes.js";
import { hasOverrides } from "../wire/options.js";
import { KnownNodes } from "./nodes.js";
import { PrefetchedTemplate } from "./template.js";

/** Well short of the 15 minutes after which the autoscaler acts on a size that looks wrong. */
const UNREADABLE_MINUTES = 5;

/** The autoscaler goes on asking about a group until its loop and its drains have ended. */
const RETIRED_MS = 30 * 60_000;

/** One group as the autoscaler sees it. */
export interface ServedGroup {
  group: NodeGroup;
  readonly template: PrefetchedTemplate;
  /** Why it is not offered, if it is not. */
  leftOut?: string | undefined;
  /** Its last failed write, on the monotonic clock. */
  failure?: { readonly code: ErrorCode; readonly message: string; readonly at: number };
}

interface Entry extends ServedGroup {
  staleSince?: number | undefined;
  retiredAt?: number | undefined;
  warnedOfOverrides?: boolean;
}

/** Decides which of the provider's groups the autoscaler is offered. */
export class Roster {
  readonly nodes: KnownNodes;
  readonly #entries = new Map<string, Entry>();
  readonly #provider: NodeGroupProvider;
  readonly #logger: Logger;

  constructor(provider: NodeGroupProvider, logger: Logger) {
    this.#provider = provider;
    this.#logger = logger;
    this.nodes = new KnownNodes(provider, logger);
  }

  /** Also a group that is no longer offered, since one failed read aborts the autoscaler's loop. */
  get(id: string): ServedGroup | undefined {
    return this.#entries.get(id);
  }

  /** With those that have gone lately. */
  all(): ServedGroup[] {
    return [...this.#entries.values()];
  }

  listed(): ServedGroup[] {
    return [...this.#entries.values()].filter(({ retiredAt }) => retiredAt === undefined);
  }

  noteFailure(id: string, code: ErrorCode, message: string): void {
    const entry = this.#entries.get(id);
    if (entry) entry.failure = { code, message, at: performance.now() };
  }

  offered(): ServedGroup[] {
    return [...this.#entries.values()].filter(isOffered);
  }

  /** The node's group, if that is offered. Takes note of a real Node. */
  forNode(node: ExternalGrpcNode): ServedGroup | undefined {
    try {
      const ref = nodeRef(node);
      if (!isFake(node)) this.nodes.learn(ref);
      const group = this.#provider.nodeGroupForNode(ref);
      const entry = group && this.#entries.get(group.id);
      return entry && entry.group.cloud === group.cloud && isOffered(entry) ? entry : undefined;
    } catch (error) {
      // An error would abort the autoscaler's loop for the sake of one node.
      this.#logger.error({ node: node.name }, `A node could not be looked up: ${messageOf(error)}`);
      return undefined;
    }
  }

  /** Takes in the provider's present groups. */
  update(): void {
    const now = Date.now();
    const listed = new Set<string>();
    for (const group of this.#provider.nodeGroups()) {
      if (listed.has(group.id)) continue;
      listed.add(group.id);
      const entry = this.#entries.get(group.id) ?? { group, template: new PrefetchedTemplate() };
      this.#entries.set(group.id, entry);
      entry.group = group;
      entry.retiredAt = undefined;
      this.#judge(entry, group.stale, now);
    }
    for (const [id, entry] of this.#entries) {
      if (listed.has(id)) continue;
      entry.retiredAt ??= now;
      if (now - entry.retiredAt > RETIRED_MS) this.#entries.delete(id);
    }
    this.nodes.keep([...this.#entries.values()].flatMap(({ group }) => group.instances()));
  }

  /** For a refresh that failed as a whole. */
  markStale(): void {
    for (const entry of this.#entries.values()) this.#judge(entry, true, Date.now());
  }

  #judge(entry: Entry, stale: boolean, now: number): void {
    const { group } = entry;
    const fields = { group: group.id };
    entry.staleSince = stale ? (entry.staleSince ?? now) : undefined;
    const leftOut = whyLeftOut(group, now - (entry.staleSince ?? now));
    if (leftOut && leftOut !== entry.leftOut) {
      this.#logger.warn(fields, `${group.id} is left out of autoscaling. ${leftOut}`);
    } else if (entry.leftOut && !leftOut) {
      this.#logger.info(fields, `${group.id} is autoscaled again.`);
    }
    entry.leftOut = leftOut;
    if (!leftOut && !entry.warnedOfOverrides && hasOverrides(group.autoscalingOptions)) {
      entry.warnedOfOverrides = true;
      this.#logger.warn(
        fields,
        `${group.id} overrides autoscaling options, which makes Cluster Autoscaler 1.35 and later allow its nodes no start-up time. On those releases, prefer the autoscaler's own flags.`,
      );
    }
  }
}

/** A write can find a group read-only between two refreshes. */
function isOffered({ group, retiredAt, leftOut }: Entry): boolean {
  return retiredAt === undefined && !leftOut && group.readOnlyReason === undefined;
}

function whyLeftOut({ readOnlyReason }: NodeGroup, staleMs: number): string | undefined {
  if (readOnlyReason !== undefined) return `It is read-only: ${readOnlyReason}`;
  if (staleMs < UNREADABLE_MINUTES * 60_000) return undefined;
  return `It has been unreadable for ${UNREADABLE_MINUTES} minutes.`;
}
