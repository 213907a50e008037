import type { Resolution, V1NodeLike } from "@nodegroups/core";
import { plural } from "@nodegroups/core/internal";
import { stateSpan } from "../../groups/instances-view.js";
import { nodeLabel } from "../../input/nodes.js";
import { type Block, type Row, styled } from "../../output/layout.js";

interface Resolved {
  readonly node: V1NodeLike;
  readonly resolution: Resolution;
  readonly gone: boolean;
  /** Why the cloud did not say whether its VM is gone. */
  readonly unknown: string | undefined;
}

export function resolutionView(resolved: readonly Resolved[]): Block[] {
  if (resolved.length === 0) return [];
  const grouped = resolved.filter(({ resolution }) => resolution.group).length;
  const unknown = resolved.filter(({ resolution }) => isUnknown(resolution)).length;
  const rest = `${resolved.length - grouped - unknown} in none${unknown > 0 ? `, ${unknown} unknown` : ""}`;
  return [
    { head: ["NODE", "GROUP", "KIND", "STATE"], rows: resolved.map(row) },
    "",
    `${plural(resolved.length, "node")}: ${grouped} in a group, ${rest}.`,
  ];
}

function isUnknown(resolution: Resolution): boolean {
  return !resolution.group && ["listing-failed", "group-unread"].includes(resolution.reason);
}

function row({ node, resolution, gone, unknown }: Resolved): Row {
  const absent = gone ? styled("red", "VM gone") : styled("dim", "not listed");
  if (!resolution.group) {
    const cells = [nodeLabel(node), styled("yellow", isUnknown(resolution) ? "unknown" : "none")];
    const notes = unknown ? [`Could not tell whether its VM is gone. ${unknown}`] : [];
    return gone
      ? { cells: [...cells, "", absent] }
      : { cells, notes: [resolution.message, ...notes] };
  }
  const { group, instance } = resolution;
  const state = instance ? stateSpan(instance) : absent;
  return { cells: [nodeLabel(node), group.name, group.kind, state] };
}
