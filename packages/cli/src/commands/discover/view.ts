import type { DiscoveryReport } from "@nodegroups/core";
import { plural } from "@nodegroups/core/internal";
import { countSpans, launchErrors } from "../../groups/instances-view.js";
import {
  type Block,
  type Row,
  type Span,
  section,
  styled,
  type Text,
} from "../../output/layout.js";
import type { Wide } from "./wide.js";

type Group = DiscoveryReport["groups"][number];

const BAR_CELLS = 8;

/** What went wrong comes last, where it stays on the screen. */
export function discoveryView(
  report: DiscoveryReport,
  looseNodes: readonly string[][],
  wide?: Wide,
): Block[] {
  const { groups, ignored, searched, problems } = report;
  return [
    ...section(
      ["GROUP", "KIND", "SIZE", "MIN … MAX", "NODES", ...(wide?.head ?? []), "BOUNDS"],
      groupRows(groups, wide),
    ),
    ...(wide?.footer ?? []),
    ...section(
      ["IGNORED", "WHY"],
      ignored.map((one) => ({ cells: [one.name, one.reason], notes: idNote(one) })),
    ),
    ...section(
      ["NODE IN NO GROUP", "WHY"],
      looseNodes.map((cells) => ({ cells })),
    ),
    ...section(
      ["SEEN", "MATCHED", "SEARCHED"],
      searched.map(({ scope, seen, matched }) => ({
        cells: [styled(seen ? undefined : "yellow", `${seen}`), `${matched}`, scope],
      })),
    ),
    ...section(
      ["PROBLEM", "WHERE"],
      problems.map(({ scope, code, message }) => ({
        cells: [styled("red", code), scope],
        notes: [message],
      })),
    ),
    verdict(report),
  ];
}

/** A spec can be longer than a line, so it is shown once, above the groups that it matched. */
function groupRows(groups: readonly Group[], wide: Wide | undefined): Row[] {
  const minWidth = groups.reduce((most, { minSize }) => Math.max(most, `${minSize}`.length), 0);
  return [...new Set(groups.map(({ matchedBy }) => matchedBy))].flatMap((spec) =>
    groups
      .filter(({ matchedBy }) => matchedBy === spec)
      .map((group, at) => ({
        heading: at === 0 ? styled("cyan", `▸ ${spec}`) : undefined,
        cells: [
          styled("bold", group.name),
          group.kind,
          `${group.targetSize}`,
          [`${group.minSize} `.padStart(minWidth + 1), ...bar(group), ` ${group.maxSize}`],
          group.membersUnknown
            ? styled("dim", "not exported")
            : countSpans(group.instances, group.parked),
          ...(wide?.rows.get(group)?.cells ?? []),
          group.boundsFrom,
        ],
        notes: [...idNote(group), ...warnings(group), ...(wide?.rows.get(group)?.notes ?? [])],
      })),
  );
}

/** Empty only at the minimum, and full only at the maximum. */
function bar({ minSize, maxSize, targetSize }: Group): Span[] {
  const full = targetSize >= maxSize;
  const share = Math.round(((targetSize - minSize) / (maxSize - minSize)) * BAR_CELLS);
  const between = targetSize <= minSize ? 0 : Math.min(Math.max(share, 1), BAR_CELLS - 1);
  const filled = full ? BAR_CELLS : between;
  return [
    styled(full ? "yellow" : "green", "█".repeat(filled)),
    styled("dim", "░".repeat(BAR_CELLS - filled)),
  ];
}

function idNote({ id, name }: { readonly id: string; readonly name: string }): Text[] {
  return id === name ? [] : [styled("dim", id)];
}

function warnings(group: Group): Text[] {
  const { targetSize, minSize, maxSize, readOnlyReason, stale, instances } = group;
  return [
    ...launchErrors(instances).map((error) => styled("red", `failed: ${error}`)),
    ...[
      targetSize < minSize && "below its minimum",
      targetSize > maxSize && "above its maximum",
      stale && "stale: this is its last good state",
      readOnlyReason && `read-only: ${readOnlyReason}`,
    ].flatMap((warning) => (warning ? [styled("yellow", warning)] : [])),
  ];
}

function verdict({ complete, groups, ignored, problems }: DiscoveryReport): Text {
  const counts = `${plural(groups.length, "group")} matched, ${ignored.length} ignored`;
  if (!complete) {
    return styled("red", `Incomplete: ${counts}, ${plural(problems.length, "problem")}.`);
  }
  if (groups.length > 0) return `${counts}.`;
  const hint =
    ignored.length > 0 ? "Compare the specs with the reasons above." : "Check the scope.";
  return styled("yellow", `Nothing matched. ${hint}`);
}
