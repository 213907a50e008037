import type { Check } from "@nodegroups/core";
import {
  type Call,
  cloudFailure,
  type Examined,
  groupBy,
  inProse,
  quote,
  shell,
  untested,
} from "@nodegroups/core/driver";
import { listPath, setArmId, setPath } from "../arm/paths.js";
import type { Context } from "../context.js";
import type { Automation } from "../model/automation.js";
import type { AzureGroup } from "../model/groups.js";
import { placeKey, providerIdOf } from "../model/ids.js";
import { at, type Json, propertiesOf, textAt } from "../model/json.js";
import { ownerReason } from "../model/owners.js";
import { toVm } from "../model/resources.js";
import { deallocates, type Model, type Models } from "./models.js";
import { grantCommand, placeId } from "./permissions.js";

const FIGHT = "The two will undo each other's sizes, and it removes VMs undrained.";
const DEALLOCATES =
  "An evicted spot VM is deallocated, not deleted: it stays in the size, holds quota and is not replaced.";

const NO_LOWERING =
  "Since Azure launches VMs by itself, lowering is off: capacity that is withdrawn stays in its size.";
const OVERPROVISIONING: Automation = {
  effect:
    "It overprovisions: Azure starts extra VMs and then deletes some, even after they have joined.",
  off: { overprovision: false },
};

function hazard({ id }: AzureGroup, message: string, fix: string): Check {
  return { id: "hazard", subject: id, status: "warn", message, fix };
}

const idOf = (set: AzureGroup): string => setArmId(set, "virtualMachineScaleSets");

/** Sends these properties alone. The CLI's own update puts back the whole set, with an old size. */
function patchCommand(set: AzureGroup, apiVersion: string, properties: Json): string {
  const url = `${setPath(set, "virtualMachineScaleSets")}?api-version=${apiVersion}`;
  return shell`az rest --method patch --url ${url} --body ${JSON.stringify({ properties })}`;
}

/** The tags that show another controller on a group that we may write to. */
function rivalHazards({ group, writable }: Examined<AzureGroup>): Check[] {
  const tags = Object.entries(group.tags).map(([name, value]) => `${name}=${value}`.toLowerCase());
  const onAks = tags.some((tag) => tag.startsWith("aks-managed-"));
  if (
    onAks &&
    tags.some((tag) => /^(cluster-autoscaler-|aks-managed-autoscaler)enabled=true$/.test(tag))
  ) {
    // No command is given, since every update of an AKS pool writes its node count back.
    const fix =
      "Leave the group out of the specs. Or stop all scaling and then turn off AKS's autoscaler for the pool: that update writes back the node count that AKS last saw.";
    return [
      hazard(
        group,
        "Its tags suggest that AKS's own autoscaler sizes it too. The two will undo each other's sizes.",
        fix,
      ),
    ];
  }
  const owner = writable && ownerReason([group.tags], group.kind.startsWith("vmss-"));
  const fix = "Stop that controller for this group, or take the group out of --allow-writes.";
  return owner ? [hazard(group, `Writes are allowed, but will be undone: ${owner}.`, fix)] : [];
}

/** Without a profile or a template, only the VMs say what an eviction does. */
async function hasDeallocatingVm(
  context: Context,
  { group, instances }: Examined<AzureGroup>,
  call: Call,
): Promise<boolean> {
  const ids = new Set(instances.map(({ id }) => id.toLowerCase()));
  const request = { operation: "virtualMachines.list", path: listPath(group, "virtualMachines") };
  const verdicts = await (await context.session.arm(call)).list(call, request, (body) => {
    const vm = toVm(body);
    return !!vm && ids.has(providerIdOf(vm.id).toLowerCase()) && deallocates(propertiesOf(body));
  });
  return verdicts.includes(true);
}

/** The most VMs that Azure lets the group have, if that is under its maximum. */
function limitHazards({ group, maxSize }: Examined<AzureGroup>, model: Model): Check[] {
  const managedImage = model.links.some(({ action }) => action === "Microsoft.Compute/images/read");
  const isSet = group.growth === "size";
  const limits = [
    [model.singlePlacementGroup, 100, "With singlePlacementGroup, a scale set of most sizes"],
    [group.kind === "availability-set", 200, "An availability set"],
    [isSet && managedImage, 600, "A scale set with a managed image"],
    [isSet, 1000, "A scale set"],
  ] as const;
  const [, most, what] = limits.find(([applies]) => applies) ?? [];
  if (most === undefined || maxSize <= most) return [];
  const message = `${what} holds ${most} VMs at most, so scale-ups will fail short of its maximum of ${maxSize}.`;
  const other = model.singlePlacementGroup ? "turn singlePlacementGroup off" : "add another group";
  return [hazard(group, message, `Lower the maximum to ${most}, or ${other}.`)];
}

function modelHazards(examined: Examined<AzureGroup>, model: Model, apiVersion: string): Check[] {
  const { group } = examined;
  const automation = [...(group.overprovisions ? [OVERPROVISIONING] : []), ...model.automation];
  const found = automation.map(({ effect, off, relaunches }) =>
    hazard(
      group,
      relaunches ? `${effect} ${NO_LOWERING}` : effect,
      typeof off === "string" ? off : patchCommand(group, apiVersion, off),
    ),
  );
  if (model.leaves.length > 0) {
    const message = `Each VM that is deleted leaves its ${inProse(model.leaves)} behind.`;
    const fix =
      group.growth === "create"
        ? "Set their deleteOption to Delete in its VM template."
        : "Set their deleteOption to Delete in the set's VM profile.";
    found.push(hazard(group, message, fix));
  }
  return [...found, ...limitHazards(examined, model)];
}

export async function settingHazards(
  context: Context,
  models: Models,
  groups: readonly Examined<AzureGroup>[],
  call: Call,
): Promise<Check[]> {
  const hazardsOf = async (examined: Examined<AzureGroup>): Promise<Check[]> => {
    const { group } = examined;
    const model = await models.of(group, call);
    const { apiVersion } = await context.session.arm(call);
    const found = model ? modelHazards(examined, model, apiVersion) : [];
    if (
      model ? model.deallocates : group.spot && (await hasDeallocatingVm(context, examined, call))
    ) {
      const fix =
        group.growth === "create"
          ? "Set properties.evictionPolicy to Delete in its VM template."
          : "Replace it with a group made with --eviction-policy Delete.";
      found.push(hazard(group, DEALLOCATES, fix));
    }
    return found;
  };
  const found = await Promise.all(
    groups.map((one) =>
      hazardsOf(one).catch((error: unknown) => [
        untested(
          { id: "hazard", subject: one.group.id },
          "how it launches VMs",
          cloudFailure(error),
        ),
      ]),
    ),
  );
  return [...groups.flatMap(rivalHazards), ...found.flat()];
}

function toSetting(body: unknown): { id: string; target: string | undefined } | undefined {
  const id = textAt(body, "id");
  const enabled = at(body, "properties", "enabled") !== false;
  const target = textAt(body, "properties", "targetResourceUri")?.toLowerCase();
  return id ? { id, target: enabled ? target : undefined } : undefined;
}

/** Azure Monitor's autoscale settings, in each scale set's own resource group. */
export async function autoscaleHazards(
  context: Context,
  groups: readonly Examined<AzureGroup>[],
  call: Call,
): Promise<Check[]> {
  const sets = groups.map(({ group }) => group).filter(({ growth }) => growth === "size");
  const found = groupBy(sets, placeKey).map(async (here): Promise<Check[]> => {
    const [place] = here;
    const request = {
      operation: "autoscaleSettings.list",
      path: `${encodeURI(placeId(place))}/providers/Microsoft.Insights/autoscalesettings`,
      query: { "api-version": "2022-10-01" },
    };
    try {
      const settings = await (await context.session.arm(call)).list(call, request, toSetting);
      return settings.flatMap(({ id, target }) => {
        const set = here.find((one) => idOf(one).toLowerCase() === target);
        const message = `The Azure autoscale setting ${quote(id.split("/").at(-1) ?? "")} sizes it too. ${FIGHT}`;
        const fix = shell`az monitor autoscale update --ids ${id} --enabled false`;
        return set ? [hazard(set, message, fix)] : [];
      });
    } catch (thrown) {
      const error = cloudFailure(thrown);
      // Azure denies with a 403. These say that the subscription or the cloud has no autoscale.
      if (error.status === 404 || error.cloudCode === "MissingSubscriptionRegistration") return [];
      const about = { id: "hazard", subject: `azure:${place.resourceGroup}` } as const;
      const question = "whether Azure autoscale sizes these scale sets too";
      return [untested(about, question, error, grantCommand("Reader", placeId(place)))];
    }
  });
  return (await Promise.all(found)).flat();
}
