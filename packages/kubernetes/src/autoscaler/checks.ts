import { type Check, type DiscoveryReport, NodeGroupsError } from "@nodegroups/core";
import { inProse, orOk, plural, printable, quote, untested } from "@nodegroups/core/internal";
import type { Autoscaler } from "./find.js";
import type { ReportedGroup } from "./status.js";

const ABOUT = { id: "autoscaler", subject: "cluster-autoscaler" } as const;
const SAME_SPECS = "Give nodegroups the autoscaler's own --nodes or --node-group-auto-discovery.";

type OurGroup = DiscoveryReport["groups"][number];

function warning(subject: string, message: string, fix: string): Check {
  return { id: "autoscaler", subject, status: "warn", message: printable(message), fix };
}

/** Compares each running autoscaler's groups with ours, and says whether it writes to the cloud. */
export function autoscalerChecks(
  found: readonly Autoscaler[] | NodeGroupsError,
  report: DiscoveryReport,
): readonly Check[] {
  if (found instanceof NodeGroupsError) {
    const fix = "Check as a user who may list leases, configmaps and pods.";
    return [untested(ABOUT, "whether a Cluster Autoscaler is running", found, fix)];
  }
  const findings = found.flatMap((autoscaler) => {
    const subject = `${autoscaler.namespace}/cluster-autoscaler`;
    return [...writerChecks(autoscaler, subject), ...groupChecks(autoscaler, subject, report)];
  });
  return orOk([...sharedGroups(found), ...findings], {
    ...ABOUT,
    message: "No Cluster Autoscaler is running.",
  });
}

function writerChecks({ namespace, leader, provider }: Autoscaler, subject: string): Check[] {
  if (!leader) {
    const message =
      "A Cluster Autoscaler writes its status here but holds no Lease named cluster-autoscaler, so the chart's would not wait for it. Unless it uses serve, it writes to the cloud itself.";
    return [warning(subject, message, "Stop it before you install the chart.")];
  }
  if (provider === "serve") return [];
  const writes =
    provider === undefined
      ? "Its pod was not found, as when the cloud manages it, so it probably writes to the cloud itself."
      : provider === "externalgrpc"
        ? "It calls a provider outside its pod. Unless that is serve, it writes to the cloud itself."
        : `It writes to the cloud itself, with --cloud-provider=${provider}.`;
  const sameLease =
    namespace === "kube-system" ? "" : ` Add --namespace=${namespace} to autoscaler.extraArgs.`;
  return [
    warning(
      subject,
      `The Cluster Autoscaler ${quote(leader)} leads. ${writes} It knows nothing of the journal, so its writes and those of nodegroups can undo each other.`,
      `Stop it before nodegroups writes to its groups. The chart's autoscaler waits for its Lease.${sameLease}`,
    ),
  ];
}

/** Groups that two leaders scale at once. */
function sharedGroups(found: readonly Autoscaler[]): Check[] {
  const idsOf = ({ groups }: Autoscaler): string[] =>
    groups instanceof NodeGroupsError ? [] : groups.map(({ id }) => id.toLowerCase());
  return found.flatMap((one, at) =>
    found.slice(at + 1).flatMap((other) => {
      const shared = idsOf(one).filter((id) => idsOf(other).includes(id));
      if (shared.length === 0) return [];
      return {
        ...ABOUT,
        status: "fail",
        message: `The autoscalers of the namespaces ${one.namespace} and ${other.namespace} both scale ${inProse(shared)}.`,
        fix: "Stop one, or give both the same --namespace.",
      };
    }),
  );
}

function groupChecks(
  { groups, leader, provider }: Autoscaler,
  subject: string,
  report: DiscoveryReport,
): readonly Check[] {
  const about = { id: "autoscaler", subject } as const;
  if (groups instanceof NodeGroupsError) {
    const fix = "Check again once it has written its status, as a user who may read that.";
    return [untested(about, "whether its groups match ours", groups, fix)];
  }
  const matched = new Set<OurGroup>();
  const findings = groups.flatMap((theirs) => {
    const ours = withId(report.groups, theirs.id);
    if (!ours) return missing(theirs, report);
    matched.add(ours);
    return differences(theirs, ours, provider === "serve" || provider === "externalgrpc");
  });
  const added = report.groups
    .filter((ours) => !matched.has(ours) && ours.readOnlyReason === undefined)
    .map(({ id }) =>
      warning(id, "nodegroups would scale this group, and the autoscaler does not.", SAME_SPECS),
    );
  const through =
    provider === "serve" ? ` ${quote(leader ?? "")} leads, and scales through serve.` : "";
  return orOk([...findings, ...added], {
    ...about,
    message: `The autoscaler has the same ${plural(groups.length, "group")}, bounds and targets.${through}`,
  });
}

/** Upstream knows an Azure group by its name alone, and our id may have a resource group too. */
function withId<T extends Pick<OurGroup, "id" | "name">>(
  groups: readonly T[],
  id: string,
): T | undefined {
  const same = (text: string): boolean => text.toLowerCase() === id.toLowerCase();
  return groups.find((group) => same(group.id)) ?? groups.find((group) => same(group.name));
}

function missing({ id }: ReportedGroup, report: DiscoveryReport): Check {
  const ignored = withId(report.ignored, id);
  const message = `The autoscaler scales this group, and nodegroups ${ignored ? `leaves it out: ${ignored.reason}` : "does not find it."}`;
  if (ignored || report.complete) return warning(id, message, SAME_SPECS);
  return { ...warning(id, message, "Mend discovery, and check again."), status: "unknown" };
}

function differences(theirs: ReportedGroup, ours: OurGroup, throughServe: boolean): Check[] {
  const found: Check[] = [];
  const add = (message: string, fix: string): number => found.push(warning(ours.id, message, fix));
  const compare = (what: string, key: "minSize" | "maxSize" | "targetSize", fix: string): void => {
    if (theirs[key] === ours[key]) return;
    add(`Its ${what} is ${theirs[key]} for the autoscaler, and ${ours[key]} for nodegroups.`, fix);
  };
  if (theirs.id.toLowerCase() !== ours.id.toLowerCase()) {
    add(
      `The autoscaler calls it ${quote(theirs.id)}, and nodegroups ${quote(ours.id)}.`,
      "Check that the priority expander's patterns match both ids.",
    );
  }
  if (ours.readOnlyReason !== undefined) {
    add(
      `The autoscaler scales this group, and nodegroups would not: ${ours.readOnlyReason}`,
      "If nothing else scales it, name it in --allow-writes.",
    );
  }
  const bounds = `Make the bounds the same. Ours come from: ${printable(ours.boundsFrom)}.`;
  compare("minimum", "minSize", bounds);
  // `serve` reports a lower maximum while quota or a stock-out holds the group back.
  if (!throughServe || theirs.maxSize > ours.maxSize) compare("maximum", "maxSize", bounds);
  compare("target", "targetSize", "The status can be a loop behind. Check again in a minute.");
  if (theirs.scalingUp && !throughServe) {
    add(
      "The autoscaler is adding nodes to it. A new leader could add them a second time.",
      "Switch once they have joined.",
    );
  }
  return found;
}
