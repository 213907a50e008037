import {
  type DiscoveryReport,
  type NodeGroup,
  type NodeGroupProvider,
  NodeGroupsError,
} from "@nodegroups/core";
import { nearest, quote, throwIfIncomplete, unquote } from "@nodegroups/core/internal";
import type { Context, ExitStatus } from "../command.js";
import type { ProviderFlags } from "../flags/provider.js";
import type { Demo } from "../wiring/demo.js";
import { connect, type ProviderHooks } from "../wiring/provider.js";

/** A provider after its first refresh. */
export interface Survey {
  readonly provider: NodeGroupProvider;
  readonly report: DiscoveryReport;
  readonly demo: Demo | undefined;
}

export function hasSpecs(flags: ProviderFlags): boolean {
  return Boolean(flags.nodes ?? flags.nodeGroupAutoDiscovery ?? flags.demo);
}

export const HOW_TO_SELECT =
  "Give --node-group-auto-discovery or --nodes as you give them to the autoscaler, or try --demo.";

export function requireSpecs(flags: ProviderFlags): void {
  if (hasSpecs(flags)) return;
  throw new NodeGroupsError("invalid-config", `No groups are selected. ${HOW_TO_SELECT}`);
}

export async function survey(
  context: Context,
  flags: ProviderFlags,
  hooks: ProviderHooks = {},
): Promise<Survey> {
  context.progress.update("Listing the groups");
  const { provider, demo } = await connect(context, flags, hooks);
  const report = await provider.refresh({ signal: context.signal });
  context.signal.throwIfAborted();
  return { provider, report, demo };
}

export function statusOf(report: DiscoveryReport): ExitStatus {
  if (report.problems.some(({ code }) => code === "invalid-config")) return 2;
  return report.complete ? 0 : 1;
}

/** The group with this id or name, or that a `--nodes` spec calls so, in any letter case. */
export function findGroup({ provider, report }: Survey, given: string): NodeGroup {
  const wanted = unquote(given).toLowerCase();
  const called = <T extends { id: string; name: string }>(all: readonly T[]): T[] => {
    const byId = all.filter(({ id }) => id.toLowerCase() === wanted);
    return byId.length > 0 ? byId : all.filter(({ name }) => name.toLowerCase() === wanted);
  };
  const groups = provider.nodeGroups();
  const found = called(groups);
  if (found.length > 1) {
    const ids = found.map(({ id }) => id).join(" and ");
    throw new NodeGroupsError("invalid-argument", `${quote(given)} fits ${ids}. Give the id.`);
  }
  const named = report.groups.find(({ matchedBy }) => nameInSpec(matchedBy) === wanted);
  const group = found[0] ?? groups.find(({ id }) => id === named?.id);
  if (group) return group;

  const [ignored] = called(report.ignored);
  if (ignored) {
    throw new NodeGroupsError("not-found", `${quote(given)} is not selected: ${ignored.reason}`);
  }
  throwIfIncomplete(report, `${quote(given)} was not found`);
  const guess = nearest(
    wanted,
    groups.map(({ name }) => name),
  );
  const hint = guess ? `The nearest is ${quote(guess)}.` : "The specs match none.";
  throw new NodeGroupsError("not-found", `There is no group ${quote(given)}. ${hint}`);
}

function nameInSpec(spec: string): string | undefined {
  const name = /^[^:a-z]+:[^:]+:(.+)$/i.exec(spec)?.[1];
  return name && unquote(name).toLowerCase();
}
