// Chooses the nodes of a group for `replace-nodes --group`.
import { type Group, type Logger, NodeGroupsError, type Provider } from "@nodegroups/core";
import { plural, roughDuration } from "@nodegroups/core/internal";
import { Client } from "../api/client.js";
import type { Cluster } from "../api/cluster.js";
import { isReady, listNodes } from "../api/nodes.js";
import type { Node } from "../api/objects.js";
import { notReadyMs } from "../comparison/not-ready.js";
import { listPods } from "../drain/observers.js";
import { isWorkload } from "../drain/pods.js";
import { EXCLUDED, summarize } from "../fence-controller/roster.js";
import { readRemovalMark } from "../marks/removal.js";
import { stays, vmOf } from "./run.js";
import { digest, type Selection } from "./selection.js";

/** A node is chosen if it meets any of these. */
export interface NodeChoice {
  readonly outdated?: boolean | undefined;
  readonly olderThanMs?: number | undefined;
  readonly notReadyForMs?: number | undefined;
}

interface Chosen {
  readonly node: Node;
  readonly reasons: readonly string[];
  readonly createdAt: string;
}

/** Lost nodes come first, then empty ones, then the oldest. `reasons` says why, by Node name. */
export async function chooseNodes(
  cluster: Cluster,
  provider: Provider,
  group: Group,
  choice: NodeChoice,
  { signal, logger }: { readonly signal: AbortSignal; readonly logger: Logger },
): Promise<Selection & { readonly reasons: ReadonlyMap<string, string> }> {
  const { outdated, olderThanMs, notReadyForMs } = choice;
  const client = new Client(cluster);
  const all = await listNodes(client, { signal });
  const members = all.filter(
    (node) => provider.resolve(node).group === group && stays(vmOf({ provider }, node)),
  );
  if (members.length === 0 && group.instances().some(({ state }) => state === "running")) {
    const message = `No Node in the cluster is a VM of ${group.name}. Check the kubeconfig's context.`;
    throw new NodeGroupsError("not-found", message);
  }
  const inspection =
    outdated || olderThanMs !== undefined
      ? await group.inspect({ maxAgeMs: olderThanMs, signal })
      : { instances: [], unknown: [] };
  for (const sentence of inspection.unknown) logger.warn({}, sentence);
  const nodeOf = new Map(members.map((node) => [vmOf({ provider }, node)?.id, node]));

  const chosen = new Map<Node, Chosen>();
  for (const { id, reasons: found, createdAt = "" } of inspection.instances) {
    const reasons = found
      .filter(({ what }) => outdated || what === "age")
      .map(({ what, has }) => (what === "age" ? `${has} old` : `outdated ${what}`));
    const node = nodeOf.get(id);
    if (reasons.length > 0 && node) chosen.set(node, { node, reasons, createdAt });
    else if (reasons.length > 0) logger.warn({}, `${id} has no Node, so it is left out.`);
  }
  const onlyLost = new Set<string>();
  for (const node of members) {
    const ms = notReadyMs(node, Date.now());
    if (notReadyForMs === undefined || ms === undefined || ms < notReadyForMs) continue;
    const { name, excluded, controlPlane } = summarize(node);
    if (excluded || controlPlane) {
      const why = excluded ? `has the label ${EXCLUDED}` : "is of the control plane";
      logger.warn({}, `${name} ${why}, so it is not repaired.`);
      continue;
    }
    const { reasons = [], createdAt = "" } = chosen.get(node) ?? {};
    if (reasons.length === 0) onlyLost.add(name);
    chosen.set(node, {
      node,
      reasons: [`not Ready for ${roughDuration(ms)}`, ...reasons],
      createdAt,
    });
  }
  if ([...chosen.keys()].some((node) => !isReady(node)) && notReadyForMs !== undefined) {
    checkNoOutage(group.name, members);
    checkNoOutage("the cluster", all.filter(isLiveWorker));
  }

  const ranked: (Chosen & { rank: number })[] = [];
  for (const one of chosen.values()) {
    const { items } = await listPods(client, one.node.metadata.name, { signal });
    ranked.push({ ...one, rank: isReady(one.node) ? (items.some(isWorkload) ? 2 : 1) : 0 });
  }
  ranked.sort((a, b) => a.rank - b.rank || a.createdAt.localeCompare(b.createdAt));
  return {
    names: ranked.map(({ node }) => node.metadata.name),
    request: digest(JSON.stringify([group.id, !!outdated, olderThanMs, notReadyForMs])),
    reasons: new Map(ranked.map(({ node, reasons }) => [node.metadata.name, reasons.join("; ")])),
    reasonToSkip: (node) =>
      onlyLost.has(node.metadata.name) && isReady(node) ? "It is Ready again." : undefined,
  };
}

function isLiveWorker(node: Node): boolean {
  return !summarize(node).controlPlane && readRemovalMark(node)?.state !== "deleting";
}

function checkNoOutage(where: string, nodes: readonly Node[]): void {
  const down = nodes.filter((node) => !isReady(node)).length;
  if (down < 2 || down * 2 < nodes.length) return;
  throw new NodeGroupsError(
    "conflict",
    `${down} of the ${plural(nodes.length, "node")} of ${where} are not Ready, so the cause is probably not the nodes, and none was replaced. Look at the network and the control plane. To replace some all the same, name them.`,
  );
}
