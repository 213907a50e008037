import type { OutdatedReason } from "@nodegroups/core";
import type { Call, Differences } from "@nodegroups/core/driver";
import type { Arm, Request } from "../arm/client.js";
import { listPath, setPath } from "../arm/paths.js";
import type { Context } from "../context.js";
import type { AzureGroup } from "../model/groups.js";
import { at, propertiesOf, textAt } from "../model/json.js";
import { scaleSetMachine, vmMachine } from "../model/machine.js";
import { sortVms } from "../model/membership.js";
import { toInstance, toListedVm, type Vm } from "../model/resources.js";
import { type Tags, tagValue } from "../model/tags.js";
import { instanceList, vmsOf } from "../reads/member-lists.js";
import { FINGERPRINT_VERSION, TEMPLATE_TAG } from "../templates/fingerprint.js";
import { PREVIEW_NAME } from "../templates/vm-templates.js";
import { type Image, imageOf, imageReason, resolved } from "./image.js";

/** Azure copies the time of a Flexible set's profile to this tag of each VM that it launches. */
const PROFILE_TAG = "VirtualMachineProfileTimeCreated";

/** What the group would launch now. */
interface Wanted {
  /** Any of them will do. */
  readonly sizes: readonly string[];
  readonly image: Image | undefined;
  /** Of a Flexible set. */
  readonly profileTime?: string | undefined;
  /** Of a VM template. */
  readonly fingerprint?: string | undefined;
}

interface Built extends Vm {
  readonly image: Image | undefined;
  readonly tags?: Tags;
}

export async function getSetBody(arm: Arm, group: AzureGroup, call: Call): Promise<unknown> {
  const path = setPath(group, "virtualMachineScaleSets");
  return arm.get(call, { operation: "virtualMachineScaleSets.get", path });
}

async function ofScaleSet(arm: Arm, group: AzureGroup, call: Call): Promise<Wanted> {
  const body = await getSetBody(arm, group, call);
  const profile = at(propertiesOf(body), "virtualMachineProfile");
  return {
    sizes: scaleSetMachine(body).sizes,
    image: imageOf(profile),
    profileTime: group.kind === "vmss-flexible" ? textAt(profile, "timeCreated") : undefined,
  };
}

async function ofTemplate(
  { templates }: Context,
  group: AzureGroup,
  call: Call,
): Promise<Wanted | undefined> {
  const [name] = templates.namesFor(group);
  if (name === undefined) return undefined;
  const body = await templates.body(name, PREVIEW_NAME, call);
  const { sizes } = vmMachine(body);
  return { sizes, image: imageOf(body.properties), fingerprint: templates.fingerprint(name) };
}

async function listBuilt(
  context: Context,
  group: AzureGroup,
  call: Call,
): Promise<readonly Built[]> {
  const arm = await context.session.arm(call);
  const list = <T extends Vm>(request: Request, translate: (body: unknown) => T | undefined) =>
    arm.list(call, request, (body) => {
      const vm = translate(body);
      return vm && { image: imageOf(propertiesOf(body)), ...vm };
    });
  if (group.kind === "vmss-uniform") {
    return list({ ...instanceList(group), query: {} }, (body) => toInstance(body, group));
  }
  if (group.kind === "vmss-flexible") return list(vmsOf(group), toListedVm);
  const path = listPath(group, "virtualMachines");
  const all = await list({ operation: "virtualMachines.list", path }, toListedVm);
  return sortVms(all, context.poolTags).byGroup.get(group.key) ?? [];
}

/** `latestModelApplied` is not read: the cloud controller turns it false on current nodes. */
export async function differences(
  context: Context,
  group: AzureGroup,
  call: Call,
): Promise<Differences> {
  const arm = await context.session.arm(call);
  const wanted =
    group.growth === "size"
      ? await ofScaleSet(arm, group, call)
      : await ofTemplate(context, group, call);
  if (!wanted) {
    const lacks = group.kind === "vmss-flexible" ? "VM profile" : "VM template";
    return { vms: [], unknown: [`${group.id} has no ${lacks} to compare its VMs with.`] };
  }
  const vms = await listBuilt(context, group, call);
  const images = vms.map((vm) => vm.image);
  const now = { ...wanted, image: wanted.image && resolved(wanted.image, images) };
  return {
    vms: vms.map((vm) => ({
      key: vm.key,
      uid: vm.uid,
      instanceType: vm.size,
      reasons: reasonsOf(vm, now),
    })),
  };
}

function reasonsOf({ size, image, tags = {} }: Built, wanted: Wanted): OutdatedReason[] {
  const reasons = [
    sizeReason(size, wanted.sizes),
    image && wanted.image && imageReason(image, wanted.image),
    templateReason(tagValue(tags, TEMPLATE_TAG), wanted.fingerprint),
  ].filter((reason) => reason !== undefined);
  // A new size or image makes a new profile too, which would say nothing more.
  if (reasons.length > 0) return reasons;
  return profileReasons(tagValue(tags, PROFILE_TAG), wanted.profileTime);
}

function sizeReason(has: string | undefined, sizes: readonly string[]): OutdatedReason | undefined {
  if (!has || sizes.length === 0) return undefined;
  const fits = sizes.some((size) => size.toLowerCase() === has.toLowerCase());
  return fits ? undefined : { what: "size", has, wants: sizes.join(" or ") };
}

function templateReason(has = "", wants: string | undefined): OutdatedReason | undefined {
  if (!wants || has === wants || !has.startsWith(FINGERPRINT_VERSION)) return undefined;
  return { what: "configuration", has: `template ${has}`, wants: `template ${wants}` };
}

/** The tag reads `6/14/2024 12:18:49 AM +00:00`. It has whole seconds, perhaps rounded. */
function profileReasons(tag = "", profileTime = ""): OutdatedReason[] {
  const isTime = /^\d+\/\d+\/\d{4} \d+:\d\d:\d\d( [AP]M)? [+-]\d\d:\d\d$/.test(tag);
  const [has, wants] = [Date.parse(tag), Date.parse(profileTime)];
  if (!isTime || !(wants - has >= 1000)) return [];
  const profile = (ms: number): string => `profile of ${new Date(ms).toISOString().slice(0, 19)}Z`;
  return [{ what: "configuration", has: profile(has), wants: profile(wants) }];
}
