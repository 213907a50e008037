import type {
  Check,
  Group,
  Inspection,
  Instance,
  OutdatedReason,
  Provider,
} from "@nodegroups/core";
import {
  argumentFor,
  deleteIdleVm,
  isPlaceholderId,
  shell,
  worstFirst,
} from "@nodegroups/core/internal";
import type { Joined, NodeState } from "@nodegroups/kubernetes/internal";

export type Problem = Pick<Check, "message" | "fix">;

/** A VM, its Node, or both. */
export interface NodeRow {
  readonly name: string;
  readonly groupId: string | undefined;
  readonly groupName: string | undefined;
  readonly vm: Instance | undefined;
  readonly isParked?: true;
  readonly node: NodeState | undefined;
  readonly outdated: readonly OutdatedReason[];
  readonly problem: Problem | undefined;
}

/** Those with a problem come first, and each part is in order of group and name. */
export function rowsOf(
  provider: Provider,
  inspections: readonly (Inspection & { readonly group: Group })[],
  joined: Joined | undefined,
): NodeRow[] {
  // Of several findings on one subject, the worst is set last.
  const findings = worstFirst(joined?.findings ?? []).toReversed();
  const findingOn = new Map(findings.map((finding) => [finding.subject, finding]));
  const vms = inspections.flatMap(({ group, instances }) => {
    const inspected = new Map(instances.map((one) => [one.id, one]));
    return group.instances().map((instance): NodeRow => {
      const { reasons = [], ...details } = inspected.get(instance.id) ?? {};
      const node = joined?.byVm.get(instance.id);
      const finding = findingOn.get(node?.name ?? instance.id);
      return {
        name: node?.name ?? instance.name ?? instance.id,
        groupId: group.id,
        groupName: group.name,
        vm: { ...instance, ...details },
        node,
        outdated: reasons,
        problem: instance.error
          ? failedLaunch(provider, group, instance, node)
          : (finding ?? (instance.state === "stopped" ? stopped(group, instance) : undefined)),
      };
    });
  });
  const parked = inspections.flatMap(({ group }) =>
    group.parked().map(
      (vm): NodeRow => ({
        name: vm.name ?? vm.id,
        groupId: group.id,
        groupName: group.name,
        vm,
        isParked: true,
        node: undefined,
        outdated: [],
        problem: undefined,
      }),
    ),
  );
  const orphans = (joined?.withoutVm ?? []).map(
    (node): NodeRow => ({
      name: node.name,
      groupId: node.group,
      groupName: provider.nodeGroups().find(({ id }) => id === node.group)?.name,
      vm: undefined,
      node,
      outdated: [],
      problem: findingOn.get(node.name),
    }),
  );
  const { compare } = new Intl.Collator("en", { numeric: true });
  return [...vms, ...parked, ...orphans].sort(
    (a, b) =>
      Number(!a.problem) - Number(!b.problem) ||
      compare(a.groupName ?? "", b.groupName ?? "") ||
      compare(a.name, b.name),
  );
}

function failedLaunch(
  provider: Provider,
  group: Group,
  { id, error }: Instance,
  node: NodeState | undefined,
): Problem {
  const message = `This launch failed. ${error?.code}: ${error?.message}`;
  if (isPlaceholderId(id)) {
    return { message, fix: shell`nodegroups scale ${argumentFor(provider, group)} --by -1` };
  }
  const fix = node
    ? shell`nodegroups delete-nodes --ignore-daemonsets ${id}`
    : deleteIdleVm(group, id);
  return { message, fix };
}

function stopped(group: Group, { id }: Instance): Problem {
  return {
    message: "This VM is stopped, so it is counted but runs no pod. Start it, or delete it.",
    fix: deleteIdleVm(group, id),
  };
}

export function jsonOf({ groupId, vm, isParked, node, outdated }: NodeRow): object {
  return {
    id: vm?.id,
    group: groupId,
    state: isParked ? "parked" : (vm?.state ?? "gone"),
    error: vm?.error,
    instanceType: vm?.instanceType,
    zone: vm?.zone,
    createdAt: vm?.createdAt,
    node: node?.name,
    ready: node && node.notReadyMs === undefined,
    outdated,
  };
}
