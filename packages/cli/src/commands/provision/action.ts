import {
  type Group,
  NodeGroupsError,
  type Provider,
  type ProvisionOptions,
  type ProvisionProgress,
} from "@nodegroups/core";
import { hasCode } from "@nodegroups/core/driver";
import {
  argumentFor,
  endsWithin,
  LONGEST_TIMER_MS,
  plural,
  quote,
  throwIfIncomplete,
} from "@nodegroups/core/internal";
import type { Context, ExitStatus } from "../../command.js";
import type { ClusterFlags } from "../../flags/common.js";
import type { ProviderFlags } from "../../flags/provider.js";
import type { SafetyFlags } from "../../flags/writes.js";
import { findGroup, knows, type Survey } from "../../groups/survey.js";
import { surveyForWrites } from "../../groups/writes.js";
import { giveBack } from "./give-back.js";
import { progressRows, provisionView, type Share, shareText } from "./view.js";

interface Flags
  extends ProviderFlags,
    ClusterFlags,
    SafetyFlags,
    Pick<ProvisionOptions, "from" | "strategy" | "maxHourly"> {
  readonly timeout: number;
  readonly dryRun?: boolean;
  readonly giveBack: boolean;
  readonly output: string;
}

/** Once nodes run, a slow price list must not keep the result back. */
const PRICE_WAIT_MS = 3000;

export async function run(context: Context, flags: Flags, [given]: [string]): Promise<ExitStatus> {
  const count = countOf(given);
  const { strategy, maxHourly, dryRun = false } = flags;
  const found = await surveyForWrites(context, flags, (provider) =>
    (flags.from ?? []).flat().every((name) => knows(name)?.(provider)),
  );
  const { provider, report } = found;
  const from = flags.from?.map((tier) => tier.map((name) => idOf(found, name)));
  if (report.groups.length === 0) {
    throwIfIncomplete(report, "No group was found");
    throw new NodeGroupsError("not-found", "The specs match no group. discover shows why.");
  }

  const timeoutMs = flags.timeout || LONGEST_TIMER_MS;
  const deadline = performance.now() + timeoutMs;
  const groups = new Map(provider.nodeGroups().map((group) => [group.id, group]));
  const show = progressShower(context, count);
  let shares: Share[] = [];
  let passedOver: ProvisionProgress["passedOver"] = [];
  context.progress.update("Planning");
  // In a dry run the provider itself is one, so it checks each write of the plan too.
  const result = await provider.provision({
    count,
    from,
    strategy,
    maxHourly,
    timeoutMs,
    signal: context.signal,
    onProgress(progress) {
      for (const group of provider.nodeGroups()) groups.set(group.id, group);
      shares = sharesOf(progress, provider, groups);
      passedOver = progress.passedOver;
      if (!dryRun) show(shares);
    },
  });
  if (result.attempts.length === 0) context.signal.throwIfAborted();

  const prices = flags.output === "json" ? new Map() : await pricesOf(context, shares, dryRun);
  const reasons = passedOver.map(({ group, reason }) => {
    const known = groups.get(group);
    return { name: known ? argumentFor(provider, known) : group, reason };
  });
  context.print(result, () => provisionView({ count, dryRun, result, shares, prices, reasons }));
  // The demo's clouds end with the command.
  if (!dryRun && !flags.demo) {
    const waitMs = flags.giveBack ? deadline - performance.now() : 0;
    await giveBack(context, provider, shares, waitMs);
  }
  return result.missing > 0 ? 1 : 0;
}

function countOf(text: string): number {
  const count = /^\s*\+?\d+\s*$/.test(text) ? Number(text) : 0;
  if (count > 0 && Number.isSafeInteger(count)) return count;
  const message = `The count must be a whole number above zero, not ${quote(text)}.`;
  throw new NodeGroupsError("invalid-argument", message);
}

/** An unknown group is bad usage here, as it is in the library. */
function idOf(found: Survey, name: string): string {
  try {
    return findGroup(found, name).id;
  } catch (error) {
    if (!hasCode(error, "not-found")) throw error;
    throw new NodeGroupsError("invalid-argument", `--from: ${(error as Error).message}`);
  }
}

/** A group that was asked several times gets one row. */
function sharesOf(
  { attempts }: ProvisionProgress,
  provider: Provider,
  groups: ReadonlyMap<string, Group>,
): Share[] {
  return [...new Set(attempts.map(({ group }) => group))].flatMap((id) => {
    const own = attempts.filter(({ group }) => group === id);
    const group = groups.get(id);
    if (!group) return [];
    return {
      group,
      name: argumentFor(provider, group),
      asked: own.reduce((sum, { asked }) => sum + asked, 0),
      got: own.reduce((sum, { got }) => sum + got, 0),
      instances: own.flatMap(({ instances }) => instances),
      errors: own.flatMap(({ error }) => error ?? []),
    };
  });
}

/** A terminal gets a row for each group, and anything else a line for each change. */
function progressShower({ progress, logger }: Context, count: number): (shares: Share[]) => void {
  const logged = new Map<Group, string>();
  return (shares) => {
    const got = shares.reduce((sum, share) => sum + share.got, 0);
    progress.update(`${got} of ${plural(count, "node")} running`, [progressRows(shares)]);
    for (const share of progress.isShown ? [] : shares) {
      const line = shareText(share);
      if (logged.get(share.group) !== line) logger.info({}, line);
      logged.set(share.group, line);
    }
  };
}

async function pricesOf(
  { signal }: Context,
  shares: readonly Share[],
  dryRun: boolean,
): Promise<Map<Group, number | undefined>> {
  const prices = new Map<Group, number | undefined>();
  // After an interrupt, the result is still to be printed.
  const reads = Promise.allSettled(
    shares.map(async ({ group }) => {
      prices.set(group, (await group.price(dryRun ? { signal } : {}))?.hourly);
    }),
  );
  await (dryRun ? reads : endsWithin(reads, PRICE_WAIT_MS));
  return prices;
}
