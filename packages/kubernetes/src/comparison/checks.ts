import type { CallOptions, Check, Provider } from "@nodegroups/core";
import { deleteIdleVm, orOk, plural, printable, quote, shell } from "@nodegroups/core/internal";
import { compare, isParkedNode, type NodeComparison, type Readings } from "./compare.js";
import { notReadyCheck } from "./not-ready.js";

/** The comparison as findings, with an `ok` for each check that has none. */
export async function comparisonChecks(
  provider: Provider,
  readings: Readings,
  options: CallOptions & { readonly joinTimeMs?: number | undefined },
): Promise<Check[]> {
  const { nodes, report } = readings;
  const comparison = await compare(provider, readings, options);
  const all = findingsOf(provider, readings, comparison);
  const of = (id: Check["id"]): Check[] => all.filter((finding) => finding.id === id);
  const subject = "kubernetes";
  const whole = report.complete && report.groups.every(({ membersUnknown }) => !membersUnknown);
  const summed = (id: Check["id"], message: string): readonly Check[] => {
    if (whole) return orOk(of(id), { id, subject, message });
    const partial = "Not every group could be read, and those that were not are not compared.";
    return [
      ...of(id),
      { id, subject, status: "unknown", message: partial, fix: "Mend discovery, and check again." },
    ];
  };
  const unanswered = (comparison.problems ?? [])
    .filter((problem) => !report.problems.includes(problem))
    .map(({ message }): Check => {
      const fix = "Mend that, and check again.";
      return { id: "node-without-vm", subject, status: "unknown", message, fix };
    });
  all.push(...unanswered);
  return [
    ...summed("provider-id", "No Node names the wrong VM."),
    ...summed("vm-without-node", "Every VM that should have joined has a Node."),
    ...summed("node-without-vm", `Found none among ${plural(nodes.length, "Node")}.`),
    ...orOk(of("node-not-ready"), {
      id: "node-not-ready",
      subject,
      message: "No Node has been not Ready for long.",
    }),
  ];
}

export function findingsOf(
  provider: Provider,
  { nodes, report, listedAt }: Readings,
  { vmsWithoutNode, nodesWithoutVm, mismatched }: NodeComparison,
  { alsoRecent }: { readonly alsoRecent?: boolean } = {},
): Check[] {
  const names = new Map(report.groups.map(({ id, name }) => [id, quote(name)]));
  const deleteNode = (name: string): string => shell`kubectl delete ${`node/${name}`}`;
  const stated = new Set(
    nodes.flatMap(({ metadata, spec }) => (spec?.providerID ? metadata.name : [])),
  );
  const mismatches = mismatched.map(({ group, name, id }): Check => {
    const about = { id: "provider-id", subject: name, status: "fail" } as const;
    const effect = `An autoscaler will delete this Node's VM undrained, as one of ${names.get(group)} that never joined.`;
    const patch = JSON.stringify({ spec: { providerID: id } });
    return stated.has(name)
      ? {
          ...about,
          message: `${effect} Its providerID should be ${printable(id)}`,
          fix: `A providerID cannot be changed. Correct the kubelet's --provider-id, run \`${deleteNode(name)}\` and restart the kubelet.`,
        }
      : {
          ...about,
          message: `${effect} It has no providerID.`,
          fix: shell`kubectl patch ${`node/${name}`} -p ${patch}`,
        };
  });
  // With none joined, the kubeconfig is more likely wrong than every VM, so no delete is suggested.
  const noneJoined = !nodes.some((node) => provider.resolve(node).group) && mismatched.length === 0;
  const strays = vmsWithoutNode.map(
    ({ group, id }): Check => ({
      id: "vm-without-node",
      subject: id,
      status: "warn",
      message: `This VM of ${names.get(group)} has no Node, so it is billed and counted but runs no pod.${noneJoined ? "" : " Read its boot log, and then delete it."}`,
      fix: noneJoined
        ? "No VM of any group has a Node here. Check that --kubeconfig and --context name their cluster."
        : deleteIdleVm(provider.nodeGroup(group), id),
    }),
  );
  const orphans = nodesWithoutVm.map(
    ({ name }): Check => ({
      id: "node-without-vm",
      subject: name,
      status: "warn",
      message:
        "This Node's VM is gone. Its pods and volumes can stay bound to it until it is deleted.",
      fix: deleteNode(name),
    }),
  );
  // Those have a cause and a fix of their own.
  const explained = new Set([...nodesWithoutVm, ...mismatched].map(({ name }) => name));
  const down = nodes
    .filter((node) => !explained.has(node.metadata.name) && !isParkedNode(provider, node))
    .flatMap((node) => notReadyCheck(provider, node, { now: listedAt, alsoRecent }) ?? []);
  return [...mismatches, ...strays, ...orphans, ...down];
}
