// Works out what there is to do, from the names and from what earlier runs left on Nodes.
import { NodeGroupsError } from "@nodegroups/core";
import { findVictims, quote, throwIfIncomplete } from "@nodegroups/core/internal";
import { listNodes } from "../api/nodes.js";
import type { Node } from "../api/objects.js";
import { hasExpired } from "../marks/removal.js";
import { isStarted, type ReplacementMark, readReplacementMark } from "../marks/replacement.js";
import { type Run, type Target, vmOf } from "./run.js";

export interface Marked {
  readonly name: string;
  readonly mark: ReplacementMark;
}

export interface Plan {
  readonly nodes: readonly Node[];
  /** In order. Those that an earlier run had started on come first. */
  readonly targets: readonly Target[];
  /** The Node that each given name stands for. */
  readonly nodeOf: ReadonlyMap<string, string>;
  /** The names whose VMs had gone before this run, each with its new Node if that is known. */
  readonly finished: ReadonlyMap<string, string | undefined>;
  /** Started by a dead run, and not asked of this one. */
  readonly abandoned: readonly Target[];
  /** The marks of the runs that this one takes over. */
  readonly inherited: readonly Marked[];
}

/** It changes nothing, and throws unless every name is a member's Node or is already replaced. */
export async function makePlan(run: Run): Promise<Plan> {
  const { client, provider, recovery, selection, signal } = run;
  const nodes = await listNodes(client, { signal });
  const report = await provider.refresh({ full: true, signal });
  const groups = new Map(provider.nodeGroups().map((group) => [group.id, group]));
  const inherited = marksToTakeOver(run, nodes).filter(({ mark }) => groups.has(mark.group));
  const isRerun = inherited.some(({ mark }) => mark.request === selection.request);

  const byName = new Map(nodes.map((node) => [node.metadata.name, node]));
  const started = inherited.flatMap(({ name, mark }) => {
    const [node, group] = [byName.get(name), groups.get(mark.group)];
    if (!isStarted(mark) || !node || !group) return [];
    const isAsked = mark.request === selection.request || isNamed(run, node);
    return { name, group, vm: vmOf(run, node) ?? { id: mark.providerID }, started: mark, isAsked };
  });
  const resumed = started.filter(({ isAsked }) => isAsked);
  const newNodes = new Map(
    inherited.flatMap(({ name, mark }) => (mark.state === "new" ? [[mark.replaces, name]] : [])),
  );
  const named = selection.names.flatMap((name) => byName.get(name) ?? []);
  const removed = await recovery.finished(named);

  const finished = new Map<string, string | undefined>();
  const nodeOf = new Map<string, string>();
  const rest: string[] = [];
  for (const name of selection.names) {
    const node = byName.get(name);
    const found = provider.resolve(node ?? name);
    const isGone = !(found.group && found.instance) && (isRerun || newNodes.has(name));
    if (resumed.some((one) => one.name === name)) nodeOf.set(name, name);
    else if (removed.has(name) || isGone) {
      if (node && !removed.has(name)) throwIfIncomplete(report, `${quote(name)} was not found`);
      finished.set(name, newNodes.get(name));
    } else rest.push(name);
  }
  const targets = new Map<string, Target>(resumed.map((one) => [one.name, one]));
  for (const [given, victim] of await findVictims(provider, rest, nodes, {
    byVmName: false,
    signal,
  })) {
    const [name] = victim.nodes;
    if (name === undefined) {
      const message = `No Node in the cluster is ${quote(given)}, so it cannot be replaced. Check the kubeconfig's context.`;
      throw new NodeGroupsError("not-found", message);
    }
    nodeOf.set(given, name);
    if (!targets.has(name)) targets.set(name, { name, group: victim.group, vm: victim.instance });
  }
  const abandoned = started.filter(({ isAsked }) => !isAsked);
  return { nodes, targets: [...targets.values()], nodeOf, finished, abandoned, inherited };
}

/**
 * Those of dead runs, of the same request, and of runs at work on a named node. A run that was just
 * killed looks alive, so the latest run wins, and the earlier one stops if it is still there.
 */
function marksToTakeOver(run: Run, nodes: readonly Node[]): Marked[] {
  const { names, request } = run.selection;
  const marked = nodes.flatMap((node) => {
    const mark = readReplacementMark(node);
    return mark ? { name: node.metadata.name, mark, node } : [];
  });
  const alive = new Set(marked.flatMap(({ mark }) => (hasExpired(mark) ? [] : mark.run)));
  for (const { node, mark } of marked) {
    const isAtWork =
      mark.state === "new" ? names.includes(mark.replaces) : isStarted(mark) && isNamed(run, node);
    if (isAtWork || mark.request === request) alive.delete(mark.run);
  }
  return marked.filter(({ mark }) => !alive.has(mark.run));
}

function isNamed(run: Run, node: Node): boolean {
  const vm = vmOf(run, node);
  return run.selection.names.some((name) => {
    const found = run.provider.resolve(name);
    return name === node.metadata.name || (vm && found.group && found.instance?.id === vm.id);
  });
}
