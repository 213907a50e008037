import type { Check } from "@nodegroups/core";
import { type Call, type Examined, inProse } from "@nodegroups/core/driver";
import type { Context } from "../context.js";
import type { AzureGroup } from "../model/groups.js";
import { asItGrows } from "../templates/predict.js";
import { acceleratorResource } from "../templates/skus.js";
import { invalidTemplateTags, resourceTagName } from "../templates/tags.js";

/** Azure's SKU API lists no GPUs for some sizes that have them, such as the AMD ones. */
async function missingGpus(
  { group, template }: Examined<AzureGroup>,
  sizes: readonly string[],
): Promise<Check[]> {
  const [size] = sizes;
  if (!size || !sizes.every((one) => /^standard_n[a-z]{1,2}\d/i.test(one))) return [];
  // Core reports a template that cannot be built.
  const capacity = (await template().catch(() => undefined))?.capacity;
  if (!capacity || Object.keys(capacity).some((name) => /gpu|fpga/i.test(name))) return [];
  return [
    {
      id: "template",
      subject: group.id,
      status: "warn",
      message: `Azure lists no GPU for ${inProse(sizes)}, so its node template has none, and no GPU pod will grow it from zero.`,
      fix: `Give the group the tag ${resourceTagName(acceleratorResource(size))}, with the number of GPUs on a node as its value.`,
    },
  ];
}

/** Where a node template is built, but differs from the node that will come. */
export async function templateGaps(
  context: Context,
  groups: readonly Examined<AzureGroup>[],
  call: Call,
): Promise<Check[]> {
  const found = groups.map(async (examined): Promise<Check[]> => {
    const { group } = examined;
    const { tags, machine } = await asItGrows(context, group, call).catch(() => group);
    const invalid = invalidTemplateTags(tags).map(
      ({ name, expected }): Check => ({
        id: "template",
        subject: group.id,
        status: "warn",
        message: `The tag ${inProse([name])} has an invalid value, so its node template goes without it.`,
        fix: `Set it to ${expected}.`,
      }),
    );
    return [...invalid, ...(await missingGpus(examined, machine?.sizes ?? []))];
  });
  return (await Promise.all(found)).flat();
}
