import type { Resolution, V1NodeLike } from "@nodegroups/core";
import { plural } from "@nodegroups/core/internal";
import { stateSpan } from "../../groups/instances-view.js";
import { nodeLabel } from "../../input/nodes.js";
import { type Block, type Row, styled } from "../../output/layout.js";

interface Resolved {
  readonly node: V1NodeLike;
  readonly resolution: Resolution;
}

export function resolutionView(resolved: readonly Resolved[]): Block[] {
  if (resolved.length === 0) return [];
  const grouped = resolved.filter(({ resolution }) => resolution.group).length;
  return [
    { head: ["NODE", "GROUP", "KIND", "STATE"], rows: resolved.map(row) },
    "",
    `${plural(resolved.length, "node")}: ${grouped} in a group, ${resolved.length - grouped} in none.`,
  ];
}

function row({ node, resolution }: Resolved): Row {
  if (!resolution.group) {
    return { cells: [nodeLabel(node), styled("yellow", "none")], notes: [resolution.message] };
  }
  const { group, instance } = resolution;
  const state = instance ? stateSpan(instance) : styled("dim", "not listed");
  return { cells: [nodeLabel(node), group.name, group.kind, state] };
}
