import type { Group, Instance, NodeGroup, NodeGroupProvider } from "@nodegroups/core";
import { backOffMs, messageOf } from "@nodegroups/core/internal";
import type { Client } from "../api/client.js";
import type { Cluster } from "../api/cluster.js";
import { nodePath } from "../api/nodes.js";
import type { Node } from "../api/objects.js";
import type { Started } from "../marks/replacement.js";
import type { Recovery } from "../removal/recovery.js";
import type { Reporter } from "../removal/reporter.js";
import type { RemoveNodesOptions } from "../removal/types.js";
import type { Leases } from "./leases.js";
import type { Selection } from "./selection.js";

/** What the command adds to the options. */
export interface ReplacementHooks {
  /** What it is doing now, in words. */
  readonly onStep?: ((step: string) => void) | undefined;
  readonly noDrain?: boolean | undefined;
  /** How long the cloud may take over a delete. 0 is for ever. */
  readonly deleteTimeoutMs?: number | undefined;
}

/** What the parts of one call share. */
export interface Run extends ReplacementHooks {
  readonly cluster: Cluster;
  readonly client: Client;
  readonly provider: NodeGroupProvider;
  readonly reporter: Reporter;
  readonly leases: Leases;
  readonly recovery: Recovery;
  readonly selection: Selection;
  readonly removal: RemoveNodesOptions;
  readonly dryRun: boolean;
  readonly surge: number;
  readonly soakMs: number;
  readonly joinTimeMs: number;
  readonly deleteTimeoutMs: number;
  readonly ignoreMaxSize: boolean;
  /** The ids of the VMs that were running when each group last listed them. */
  readonly seenRunning: Map<NodeGroup, Set<string>>;
  /** On the monotonic clock. */
  readonly startedAt: number;
  /** The caller's, or another run has taken over. */
  readonly signal: AbortSignal;
}

/** A provider of the user's own may lack what `createProvider` adds. */
export type AnyGroup = NodeGroup & Partial<Pick<Group, "outdated" | "cloudUpgrade" | "headroom">>;

/** A node to replace. */
export interface Target {
  /** Its Node's. */
  readonly name: string;
  readonly group: AnyGroup;
  /** Its VM when the run began. */
  readonly vm: Pick<Instance, "id" | "createdAt" | "zone">;
  /** How far an earlier run got with it. */
  readonly started?: Started | undefined;
}

export function findNode(
  { client, signal }: Pick<Run, "client" | "signal">,
  name: string,
): Promise<Node | undefined> {
  return client.find<Node>(nodePath(name), { signal });
}

export function vmOf({ provider }: Pick<Run, "provider">, node: Node): Instance | undefined {
  const found = provider.resolve(node);
  return found.group && found.instance;
}

/** The VM as the last refresh found it. Azure may give a deleted VM's id to a new one. */
export function listed(
  group: NodeGroup,
  { id, createdAt }: { readonly id: string; readonly createdAt?: string | undefined },
): Instance | undefined {
  return group
    .instances()
    .find((one) => one.id === id && (!createdAt || (one.createdAt ?? createdAt) === createdAt));
}

export function stays(vm: Instance | undefined): boolean {
  return vm !== undefined && vm.state !== "deleting";
}

/** The pause after a round of polling, counted from 1. */
export function pauseMs(round: number): number {
  return Math.ceil(backOffMs(round, { firstMs: 100, mostMs: 10_000 }));
}

export function reasonOf({ removal: { signal } }: Run, error: unknown): string {
  return signal?.aborted && error === signal.reason ? "Interrupted." : messageOf(error);
}

export function sentences(...parts: readonly (string | undefined | false)[]): string {
  return parts.filter(Boolean).join(" ");
}
