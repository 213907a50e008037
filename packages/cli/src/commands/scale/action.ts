import {
  type Group,
  type Headroom,
  type NodeGroup,
  type NodeGroupProvider,
  NodeGroupsError,
} from "@nodegroups/core";
import { backlogOf, isPlaceholderId, plural } from "@nodegroups/core/internal";
import type { Context, ExitStatus } from "../../command.js";
import type { ProviderFlags } from "../../flags/provider.js";
import type { WriteFlags } from "../../flags/writes.js";
import { countText } from "../../groups/instances-view.js";
import { findGroup, knows } from "../../groups/survey.js";
import { waitUntilSettled } from "../../groups/wait.js";
import { heldBack, surveyForWrites, type Write } from "../../groups/writes.js";
import { notChecked, type ScaleOutcome, type ScaleResult, scaleView } from "./view.js";

interface Flags extends ProviderFlags, WriteFlags {
  readonly by: number;
}

/** Refreshes until `pending` returns nothing. False if it gave up. */
type Wait = (pending: () => string | undefined) => Promise<boolean>;

export async function run(context: Context, flags: Flags, [name]: [string]): Promise<ExitStatus> {
  const found = await surveyForWrites(context, flags, knows(name));
  const { provider, writes } = found;
  const group = findGroup(found, name);
  const from = group.targetSize();
  const wait: Wait = (pending) =>
    waitUntilSettled(context, provider, flags.waitTimeout, () => {
      requireListed(provider, group);
      return pending();
    });

  context.progress.update(`Scaling ${group.name}`);
  const outcome =
    flags.by > 0
      ? await increase(context, group, flags.by, flags.wait && !flags.dryRun ? wait : undefined)
      : await withdraw(context, group, { flags, writes }, wait);

  const headroom =
    flags.dryRun && flags.by > 0 ? await requireRoom(context, group, flags.by) : undefined;

  const result: ScaleResult = {
    group: group.id,
    outcome: flags.dryRun && outcome === "accepted" ? "planned" : outcome,
    dryRun: flags.dryRun === true,
    previousSize: from,
    // A withdrawal that was not sent is forgotten when the command ends.
    targetSize:
      flags.by < 0 || flags.dryRun
        ? (writtenSize(writes) ?? from + Math.max(flags.by, 0))
        : group.targetSize(),
    instances: group.instances(),
    writes,
    ...(headroom && { headroom }),
  };
  context.print(result, () => [...heldBack(writes, flags), ...scaleView(group, flags.by, result)]);
  return outcome === "accepted" || outcome === "done" ? 0 : 1;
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

async function increase(
  { signal }: Context,
  group: NodeGroup,
  by: number,
  wait: Wait | undefined,
): Promise<ScaleOutcome> {
  const failed = (): number => group.instances().filter(({ error }) => error).length;
  const delivered = (): string[] =>
    group
      .instances()
      .filter(({ state }) => state === "running" || state === "stopped")
      .map(({ id }) => id);
  const before = new Set(delivered());
  await group.increaseSize(by, { signal });
  if (!wait) return "accepted";

  const arrived = (): number => delivered().filter((id) => !before.has(id)).length;
  const coming = (): boolean =>
    group.instances().some(({ state, error }) => state === "creating" && !error) ||
    (arrived() < by && delivered().length + failed() < group.targetSize());
  const settled = await wait(() =>
    group.stale || coming() ? `${group.name}: ${countText(group.instances())}` : undefined,
  );
  if (!settled) return "unfinished";
  return arrived() >= by ? "done" : "failed";
}

/** Core lowers the cloud's size only once no VM can still arrive, and a later refresh sends that. */
async function withdraw(
  { signal }: Context,
  group: NodeGroup,
  { flags, writes }: { readonly flags: Flags; readonly writes: readonly Write[] },
  wait: Wait,
): Promise<ScaleOutcome> {
  const from = group.targetSize();
  const failed = group.instances().filter(({ id, error }) => error && isPlaceholderId(id));
  await group.decreaseTargetSize(flags.by, { signal });
  const wanted = flags.dryRun ? from + flags.by : group.targetSize();
  const sent = (): boolean => (writtenSize(writes) ?? Number.POSITIVE_INFINITY) <= wanted;
  const done = flags.wait && !flags.dryRun ? "done" : "accepted";
  if (sent()) return done;
  const pending = (): boolean => {
    const { withdrawn, refusal } = backlogOf(group) ?? {};
    if (refusal) throw refusal;
    return withdrawn?.never === false;
  };
  // Capacity that has failed is sure to be given back, so that is waited for unasked.
  if (flags.dryRun || !pending() || !(flags.wait || failed.length >= -flags.by)) return "deferred";

  const waiting = `${group.name}: waiting to see that no VM arrives`;
  if (!(await wait(() => (pending() ? waiting : undefined)))) return "deferred";
  return group.targetSize() <= wanted ? done : "overtaken";
}

function writtenSize(writes: readonly Write[]): number | undefined {
  return writes.findLast(({ action }) => action === "set-size")?.size;
}
