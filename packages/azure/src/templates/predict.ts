import type { NodeTemplate } from "@nodegroups/core";
import type { Call } from "@nodegroups/core/driver";
import { subscriptionPath } from "../arm/paths.js";
import { skuVersion } from "../arm/versions.js";
import type { Context } from "../context.js";
import { type AzureGroup, nextVmTags } from "../model/groups.js";
import { regionName } from "../model/machine.js";
import { nodeTemplate, type SkuSource } from "./node.js";
import { type Sku, toSku } from "./skus.js";

async function listSkus(
  context: Context,
  subscription: string,
  location: string,
  call: Call,
): Promise<Sku[]> {
  const arm = await context.session.arm(call);
  const request = {
    operation: "resourceSkus.list",
    path: subscriptionPath(subscription, "skus"),
    query: {
      "api-version": skuVersion(arm.apiVersion),
      $filter: `location eq '${location.replaceAll("'", "''")}'`,
    },
  };
  const skus = await arm.list(call, request, (body) => toSku(body, location) ?? null);
  return skus.filter((sku) => sku !== null);
}

export function regionSkus(
  context: Context,
  { subscription }: AzureGroup,
  location: string,
  call: Call,
): Promise<readonly Sku[]> {
  return context.skus.get(location, () => listSkus(context, subscription, location, call));
}

/** The next VM of a group that has a VM template looks like that, not like those it has. */
export async function asItGrows(
  context: Context,
  group: AzureGroup,
  call: Call,
): Promise<AzureGroup> {
  const [name] = group.growth === "create" ? context.templates.namesFor(group) : [];
  if (name === undefined) return group;
  const { tags, machine } = await context.templates.outline(name, call);
  const settings = await context.session.settings(call);
  return {
    ...group,
    tags: nextVmTags(group, tags),
    machine: machine?.sizes.length ? machine : group.machine,
    location: machine?.location ?? group.location ?? regionName(settings.text("location")),
  };
}

export async function predictNode(
  context: Context,
  group: AzureGroup,
  call: Call,
): Promise<NodeTemplate> {
  const source: SkuSource = {
    inRegion: (location) => regionSkus(context, group, location, call),
    advice: "Check its spelling, and that the subscription is offered it there.",
  };
  const predict = (await context.session.settings(call)).flag("labelPredictions", true);
  return nodeTemplate(await asItGrows(context, group, call), source, predict);
}
