import {
  type Group,
  type Headroom,
  type NodeGroup,
  type NodeGroupProvider,
  NodeGroupsError,
} from "@nodegroups/core";
import { argumentFor, isPlaceholderId, plural } from "@nodegroups/core/internal";
import type { Context, ExitStatus } from "../../command.js";
import type { ClusterFlags } from "../../flags/common.js";
import type { ProviderFlags } from "../../flags/provider.js";
import type { WriteFlags } from "../../flags/writes.js";
import { countText } from "../../groups/instances-view.js";
import { findGroup, knows } from "../../groups/survey.js";
import { waitUntilSettled } from "../../groups/wait.js";
import { heldBack, surveyForWrites, type Write } from "../../groups/writes.js";
import { cleanUp } from "./next-steps.js";
import { delivered, growTo, requireNoVmLost } from "./to-size.js";
import { notChecked, type ScaleOutcome, type ScaleResult, scaleView } from "./view.js";

interface Flags extends ProviderFlags, ClusterFlags, WriteFlags {
  readonly by?: number;
  readonly to?: number;
  readonly settleTime: number;
}

/** Refreshes until `pending` returns nothing. False if it gave up. */
type Wait = (pending: () => string | undefined) => Promise<boolean>;

export async function run(context: Context, flags: Flags, [name]: [string]): Promise<ExitStatus> {
  if (flags.by === undefined && flags.to === undefined) {
    throw new NodeGroupsError("invalid-argument", "Give --by to add nodes, or --to for a size.");
  }
  const found = await surveyForWrites(context, flags, knows(name));
  const { provider, writes } = found;
  const group = findGroup(found, name);
  const wait: Wait = (pending) =>
    waitUntilSettled(context, provider, flags.waitTimeout, () => {
      requireListed(provider, group);
      return pending();
    });

  if (flags.to !== undefined) {
    await requireCurrent(group, wait);
  }
  context.progress.update(`Scaling ${group.name}`);
  const before = new Set(delivered(group));
  const { from, by } = await sendIncrease(context, group, flags, writes);
  const arrived = (): boolean =>
    flags.to === undefined
      ? delivered(group).filter((id) => !before.has(id)).length >= by
      : delivered(group).length >= flags.to;
  let outcome: ScaleOutcome = by > 0 ? "accepted" : "unchanged";
  if (by < 0) outcome = await withdraw(context, group, { by, flags, writes }, wait);
  else if (flags.wait && !flags.dryRun) {
    const end = await waitForArrival(group, arrived, wait);
    if (by > 0 || end !== "done") outcome = end;
  }

  const headroom = flags.dryRun && by > 0 ? await requireRoom(context, group, by) : undefined;

  const result: ScaleResult = {
    group: group.id,
    outcome: flags.dryRun && outcome === "accepted" ? "planned" : outcome,
    dryRun: flags.dryRun === true,
    previousSize: from,
    // A withdrawal that was not sent is forgotten when the command ends.
    targetSize:
      by < 0 || flags.dryRun
        ? (writtenTarget(group, writes, flags) ?? from + Math.max(by, 0))
        : group.targetSize(),
    instances: group.instances(),
    writes,
    ...(headroom && { headroom }),
  };
  const steps =
    outcome === "failed"
      ? await cleanUp(context, flags, { provider, group }, result.instances)
      : [];
  const size = flags.to === undefined ? ["--by", `${by}`] : ["--to", `${flags.to}`];
  const retry = context.suggest.command("scale", argumentFor(provider, group), ...size, "--wait");
  context.print(result, () => [
    ...heldBack(writes, flags),
    ...scaleView(group, { by, retry }, result),
    ...steps,
  ]);
  return ["accepted", "done", "unchanged"].includes(outcome) ? 0 : 1;
}

/** `--to` counts from the target, so that must include what an earlier run has just asked for. */
async function requireCurrent(group: NodeGroup, wait: Wait): Promise<void> {
  const waiting = `${group.name}: waiting for the cloud to show an earlier write`;
  if (await wait(() => (group.control?.backlog().lagging ? waiting : undefined))) return;
  throw new NodeGroupsError(
    "conflict",
    `Nothing was sent, because the size of ${group.name} does not show an earlier write yet. Try again after the settling time.`,
  );
}

/** Works out the change that the flags ask for, and sends it if it adds nodes. */
async function sendIncrease(
  { signal }: Context,
  group: NodeGroup,
  { by = 0, to }: Flags,
  writes: readonly Write[],
): Promise<{ from: number; by: number }> {
  if (to === undefined) {
    const from = group.targetSize();
    if (by > 0) await group.increaseSize(by, { signal });
    return { from, by };
  }
  const from = await growTo(group, to, writes, signal);
  if (to < from) requireNoVmLost(group, to);
  return { from, by: to - from };
}

/** A dry run cannot hear the cloud's refusal, so it goes by what can be read beforehand. */
async function requireRoom({ signal }: Context, group: Group, by: number): Promise<Headroom> {
  const headroom = await group.headroom({ signal });
  const { nodes, limitedBy, message, unknown } = headroom;
  // The write's own checks have had the last word on the maximum.
  if (by <= nodes || limitedBy === "max-size") return headroom;
  const advice = `${nodes > 0 ? "Ask for fewer, g" : "G"}row another group, or ask the cloud for more.`;
  const room = `${group.name} has room for ${plural(nodes, "more node")}, not ${by}.`;
  throw new NodeGroupsError(
    "out-of-resources",
    [room, message, advice, ...notChecked(unknown)].join(" "),
  );
}

/** Refreshes leave a retired group as it was, so waiting for it would never end. */
function requireListed(provider: NodeGroupProvider, group: NodeGroup): void {
  if (provider.nodeGroups().includes(group)) return;
  throw new NodeGroupsError(
    "not-found",
    `${group.name} was deleted, or no spec selects it now, so --wait cannot follow it. What the cloud has accepted goes on.`,
  );
}

async function waitForArrival(
  group: NodeGroup,
  arrived: () => boolean,
  wait: Wait,
): Promise<ScaleOutcome> {
  const failed = (): number => group.instances().filter(({ error }) => error).length;
  const coming = (): boolean =>
    group.instances().some(({ state, error }) => state === "creating" && !error) ||
    (!arrived() && delivered(group).length + failed() < group.targetSize());
  const settled = await wait(() =>
    group.stale || coming() ? `${group.name}: ${countText(group.instances())}` : undefined,
  );
  if (!settled) return "unfinished";
  return arrived() ? "done" : "failed";
}

/** Core lowers the cloud's size only once no VM can still arrive, and a later refresh sends that. */
async function withdraw(
  { signal }: Context,
  group: NodeGroup,
  {
    by,
    flags,
    writes,
  }: { readonly by: number; readonly flags: Flags; readonly writes: readonly Write[] },
  wait: Wait,
): Promise<ScaleOutcome> {
  const from = group.targetSize();
  const failed = group.instances().filter(({ id, error }) => error && isPlaceholderId(id));
  await group.decreaseTargetSize(by, { signal });
  const wanted = flags.dryRun ? from + by : group.targetSize();
  const sent = (): boolean =>
    (writtenTarget(group, writes, flags) ?? Number.POSITIVE_INFINITY) <= wanted;
  const done = flags.wait && !flags.dryRun ? "done" : "accepted";
  if (sent()) return done;
  const pending = (): boolean => {
    const { withdrawn, refusal } = group.control?.backlog() ?? {};
    if (refusal) throw refusal;
    return withdrawn?.never === false;
  };
  // Capacity that has failed is sure to be given back, so that is waited for unasked.
  if (flags.dryRun || !pending() || !(flags.wait || failed.length >= -by)) return "deferred";

  const waiting = `${group.name}: waiting to see that no VM arrives`;
  if (!(await wait(() => (pending() ? waiting : undefined)))) return "deferred";
  return group.targetSize() <= wanted ? done : "overtaken";
}

/** The last size that was written, less the parked VMs, which are in the size and not in the target. */
function writtenTarget(
  group: NodeGroup,
  writes: readonly Write[],
  { dryRun }: Flags,
): number | undefined {
  const size = writes.findLast(({ action }) => action === "set-size")?.size;
  const wouldStart = dryRun ? writes.filter(({ action }) => action === "start").length : 0;
  return size && size - (group.parked?.().length ?? 0) + wouldStart;
}
