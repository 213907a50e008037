import { type DiscoveryReport, type Group, NodeGroupsError, type Provider } from "@nodegroups/core";
import { nearest, quote, throwIfIncomplete, unquote } from "@nodegroups/core/internal";
import type { Context, ExitStatus } from "../command.js";
import type { ProviderFlags } from "../flags/provider.js";
import type { Demo } from "../wiring/demo.js";
import { type JournalFlags, journalToRead } from "../wiring/journal.js";
import { connect, type ProviderHooks } from "../wiring/provider.js";

/** A provider after its first refresh. */
export interface Survey {
  readonly provider: Provider;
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

export interface SurveyOptions extends ProviderHooks {
  /**
   * Whether a plain refresh has found what the command needs. Without this the refresh is full,
   * which lists every VM of a resource group, however many.
   */
  readonly enough?: ((provider: Provider) => boolean) | undefined;
}

export function knows(group: string): SurveyOptions["enough"] {
  return (provider) => provider.nodeGroup(unquote(group)) !== undefined;
}

export async function survey(
  context: Context,
  flags: ProviderFlags,
  { enough, ...hooks }: SurveyOptions = {},
): Promise<Survey> {
  context.progress.update("Listing the groups");
  const { provider, demo } = await connect(context, flags, hooks);
  const { signal } = context;
  let report = await provider.refresh({ full: !enough, signal });
  if (enough && report.searched.length > 0 && !enough(provider)) {
    report = await provider.refresh({ full: true, signal });
  }
  signal.throwIfAborted();
  context.names.useProvider(provider);
  return { provider, report, demo };
}

/**
 * As `survey`, with parked VMs told from stopped ones. The default journal may take a cluster to
 * find, so it is sought only once a VM has turned out to be stopped.
 */
export async function surveyWithMarks(
  context: Context,
  flags: ProviderFlags & JournalFlags,
  options: SurveyOptions = {},
): Promise<Survey> {
  if (flags.inventory) return survey(context, flags, options);
  const plain = flags.journal === undefined ? await survey(context, flags, options) : undefined;
  const instances = plain?.report.groups.flatMap((group) => group.instances);
  if (plain && !instances?.some(({ state }) => state === "stopped")) return plain;
  const journal = await journalToRead(context, flags);
  return plain && !journal ? plain : survey(context, flags, { ...options, journal });
}

export function statusOf(report: DiscoveryReport): ExitStatus {
  if (report.problems.some(({ code }) => code === "invalid-config")) return 2;
  return report.complete ? 0 : 1;
}

/** The group with this id or name, or that a `--nodes` spec calls so, in any letter case. */
export function findGroup({ provider, report }: Survey, given: string): Group {
  const wanted = unquote(given).toLowerCase();
  const group = provider.nodeGroup(unquote(given));
  if (group) return group;

  const ignored = report.ignored.find(({ id, name }) =>
    [id, name].some((one) => one.toLowerCase() === wanted),
  );
  if (ignored) {
    throw new NodeGroupsError("not-found", `${quote(given)} is not selected: ${ignored.reason}`);
  }
  throwIfIncomplete(report, `${quote(given)} was not found`);
  const guess = nearest(
    wanted,
    provider.nodeGroups().map(({ name }) => name),
  );
  const hint = guess ? `The nearest is ${quote(guess)}.` : "The specs match none.";
  throw new NodeGroupsError("not-found", `There is no group ${quote(given)}. ${hint}`);
}
