import type { Headroom, Instance, NodeGroup } from "@nodegroups/core";
import { backlogOf, isPlaceholderId, plural } from "@nodegroups/core/internal";
import { countText, launchErrors } from "../../groups/instances-view.js";
import type { Write } from "../../groups/writes.js";
import { type Block, styled } from "../../output/layout.js";

export type ScaleOutcome =
  "planned" | "accepted" | "done" | "failed" | "unfinished" | "deferred" | "overtaken";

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

export function scaleView(group: NodeGroup, by: number, result: ScaleResult): Block[] {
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
    case "accepted":
      return [`${name} is going ${change}.`];
    case "done":
      return [styled("green", `${name} went ${change}: ${countText(instances)}.`)];
    case "unfinished":
      return [styled("yellow", `Not finished: ${has}.`)];
    case "failed":
      return [
        ...launchErrors(instances),
        styled("red", `Not every node arrived: ${has}.`),
        ...cleanUp(name, instances),
      ];
    case "overtaken":
      return [styled("yellow", `VMs arrived before they could be withdrawn: ${has}.`)];
    case "deferred":
      return [
        styled(
          "yellow",
          `Not done: the size of ${name} ${dryRun ? "would still be" : "is still"} ${targetSize}, not ${previousSize + by}.`,
        ),
        whyDeferred(group, dryRun),
      ];
  }
}

function whyDeferred(group: NodeGroup, dryRun: boolean): string {
  const { withdrawn } = backlogOf(group) ?? {};
  if (withdrawn?.never) return `It cannot be lowered, because ${withdrawn.reason}.`;
  if (!withdrawn && !dryRun) return "A failed or stuck VM leaves only by name: use delete-nodes.";
  return "Lowering it is safe only once no launch has been in flight for the settling time. Run this again with --wait, and give it that long.";
}

function cleanUp(name: string, instances: readonly Instance[]): string[] {
  const failed = instances.filter(({ error }) => error).map(({ id }) => id);
  const vms = failed.filter((id) => !isPlaceholderId(id));
  const unmet = failed.length - vms.length;
  return [
    unmet > 0 && `To withdraw ${plural(unmet, "unmet node")}: scale ${name} --by -${unmet}`,
    vms.length > 0 && `To remove ${plural(vms.length, "failed VM")}: delete-nodes ${vms.join(" ")}`,
  ].filter((line) => line !== false);
}
