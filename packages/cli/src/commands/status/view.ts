import { plural, roughDuration } from "@nodegroups/core/internal";
import type { GroupStatus, ServerStatus } from "@nodegroups/grpc";
import { tallySpans } from "../../groups/instances-view.js";
import { type Block, type Row, section, styled, type Text } from "../../output/layout.js";

const HISTORY_SHOWN = 3;

/** What went wrong comes last, where it stays on the screen. */
export function statusView(status: ServerStatus): Block[] {
  const { groups, scopes } = status;
  return [
    ...section(["GROUP", "SIZE", "MIN…MAX", "ROOM", "NODES"], groups.map(groupRow)),
    ...section(["NOT CHECKED FOR ROOM"], unchecked(groups)),
    ...section(["PENDING", "FOR", "WRITE"], groups.flatMap(writeRows)),
    ...section(["GROUP", "AGO", "HISTORY"], groups.flatMap(historyRows)),
    ...section(["CLOUD", "AGE", "SCOPE"], scopes.map(scopeRow)),
    verdict(status),
  ];
}

function groupRow(group: GroupStatus): Row {
  const { id, name, targetSize, minSize, maxSize, instances, parked } = group;
  return {
    cells: [
      styled("bold", name),
      `${targetSize}`,
      `${minSize}…${maxSize}`,
      room(group),
      tallySpans({ ...instances, parked }),
    ],
    notes: [...(id === name ? [] : [styled("dim", id)]), ...warnings(group)],
  };
}

function room({ headroom, leftOut }: GroupStatus): Text {
  if (leftOut) return styled("yellow", "none");
  if (!headroom) return styled("dim", "unknown");
  const { nodes, limitedBy } = headroom;
  return styled(nodes > 0 ? undefined : "yellow", `${nodes} (${limitedBy})`);
}

/** Many groups share a cause, so each is said once. */
function unchecked(groups: readonly GroupStatus[]): Row[] {
  const causes = groups.flatMap(({ headroom }) => headroom?.unknown ?? []);
  return [...new Set(causes)].map((cause) => ({ cells: [cause] }));
}

function warnings(group: GroupStatus): Text[] {
  const { leftOut, stale, templateProblem, withdrawn, headroom, lastFailure } = group;
  const when = lastFailure?.ageMs === undefined ? "" : ` ${roughDuration(lastFailure.ageMs)} ago`;
  return [
    ...[
      leftOut && `not autoscaled: ${leftOut}`,
      stale && "stale: this is its last good state",
      headroom?.limitedBy !== "max-size" && headroom?.message,
      headroom?.waitsFor,
      templateProblem && `template: ${templateProblem}`,
      withdrawn &&
        `${plural(withdrawn.nodes, "withdrawn node")} ${withdrawn.never ? "kept" : "still"} in the cloud's size, because ${withdrawn.reason}`,
    ].flatMap((warning) => (warning ? [styled("yellow", warning)] : [])),
    ...(lastFailure ? [styled("red", `failed${when}: ${lastFailure.message}`)] : []),
  ];
}

function writeRows({ writes }: GroupStatus): Row[] {
  return writes.map(({ state, ageMs, what, reason }) => ({
    cells: [
      styled(state === "in-flight" ? undefined : "yellow", state),
      roughDuration(ageMs),
      what,
    ],
    notes: reason ? [`waiting: ${reason}`] : [],
  }));
}

/** The latest few, and every failure. */
function historyRows({ name, history }: GroupStatus): Row[] {
  return history
    .filter(({ code }, at) => code || at < HISTORY_SHOWN)
    .map(({ ageMs, what, code, message, requestId }) => ({
      cells: [name, roughDuration(ageMs), styled(code && "red", what)],
      notes: [
        ...(code ? [styled("red", `${code}: ${message}`)] : []),
        ...(code && requestId ? [styled("dim", `request id ${requestId}`)] : []),
      ],
    }));
}

function scopeRow({ cloud, scope, ageMs, problems }: ServerStatus["scopes"][number]): Row {
  return {
    cells: [cloud, styled(problems.length > 0 ? "red" : undefined, roughDuration(ageMs)), scope],
    notes: problems.map(({ code, message }) => styled("red", `${code}: ${message}`)),
  };
}

function verdict({ ready, whyNotReady, standby, silentMs, groups, scopes }: ServerStatus): Text {
  if (!ready) return styled("red", `Not ready. ${whyNotReady}`);
  const problems = scopes.flatMap((scope) => scope.problems).length;
  const counts = `${plural(groups.length, "group")}, ${plural(problems, "problem")}`;
  const text = standby
    ? `Standby: ${counts}. No call for ${roughDuration(silentMs)}; with replicas, ask the leader's server.`
    : `Ready: ${counts}. Last call or start ${roughDuration(silentMs)} ago.`;
  return styled(problems > 0 ? "red" : standby ? "yellow" : undefined, text);
}
