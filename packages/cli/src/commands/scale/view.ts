import type { Headroom, Instance, NodeGroup } from "@nodegroups/core";
import { countText, launchErrors } from "../../groups/instances-view.js";
import type { Write } from "../../groups/writes.js";
import { type Block, styled, suggestion } from "../../output/layout.js";

export type ScaleOutcome =
  | "planned"
  | "unchanged"
  | "accepted"
  | "done"
  | "failed"
  | "unfinished"
  | "deferred"
  | "overtaken";

export interface ScaleResult {
  readonly group: string;
  readonly outcome: ScaleOutcome;
  readonly dryRun: boolean;
  readonly previousSize: number;
  readonly targetSize: number;
  readonly instances: readonly Instance[];
  readonly writes: readonly Write[];
  /** Of a dry run that adds nodes. */
  readonly headroom?: Headroom;
}

export function notChecked(unknown: readonly string[] = []): string[] {
  return unknown.map((what) => `Not checked: ${what}`);
}

/** `retry` is the command that asks for the same again, and waits. */
export function scaleView(
  group: NodeGroup,
  { by, retry }: { readonly by: number; readonly retry: string },
  result: ScaleResult,
): Block[] {
  const { name } = group;
  const { outcome, dryRun, previousSize, targetSize, instances } = result;
  const change = `from ${previousSize} to ${targetSize}`;
  const has = `${name} has a size of ${targetSize}, with ${countText(instances)}`;
  switch (outcome) {
    case "planned":
      return [
        ...notChecked(result.headroom?.unknown).map((line) => styled("yellow", line)),
        `Dry run: ${name} would go ${change}. Nothing was sent.`,
      ];
    case "unchanged":
      return [`Nothing to change: ${has}.`];
    case "accepted":
      return [`${name} is going ${change}.`];
    case "done":
      return [styled("green", `${name} went ${change}: ${countText(instances)}.`)];
    case "unfinished":
      return [styled("yellow", `Not finished: ${has}.`)];
    case "failed":
      return [...launchErrors(instances), styled("red", `Not every node arrived: ${has}.`)];
    case "overtaken":
      return [styled("yellow", `VMs arrived before they could be withdrawn: ${has}.`)];
    case "deferred":
      return [
        styled(
          "yellow",
          `Not done: the size of ${name} ${dryRun ? "would still be" : "is still"} ${targetSize}, not ${previousSize + by}.`,
        ),
        whyDeferred(group, dryRun, retry),
      ];
  }
}

function whyDeferred(group: NodeGroup, dryRun: boolean, retry: string): Block {
  const { withdrawn } = group.control?.backlog() ?? {};
  if (withdrawn?.never) return `It cannot be lowered, because ${withdrawn.reason}.`;
  if (!withdrawn && !dryRun) return "A failed or stuck VM leaves only by name: use delete-nodes.";
  const why = "Lowering it is safe only once no launch has been in flight for the settling time.";
  return dryRun ? why : suggestion(`${why} --wait gives it that long:`, retry);
}
