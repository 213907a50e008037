import { type Call, invalidConfig, quote } from "@nodegroups/core/driver";
import type { Context } from "../context.js";
import type { AzureGroup } from "../model/groups.js";
import { at, type Json } from "../model/json.js";
import { PREVIEW_NAME } from "../templates/vm-templates.js";
import { templateNameOf } from "../writes/create.js";
import { vmBody } from "../writes/vm-body.js";

/** Azure refuses a VM without any of these. */
const REQUIRED = ["hardwareProfile.vmSize", "storageProfile", "networkProfile"];

/** The body that a new VM of the group would be sent as. Throws `invalid-config`. */
export async function previewVm(context: Context, group: AzureGroup, call: Call): Promise<Json> {
  const template = await context.templates.body(templateNameOf(context, group), PREVIEW_NAME, call);
  const body = vmBody(template, group, {
    name: PREVIEW_NAME,
    deleteOptions: true,
    poolTags: context.poolTags,
    location: (await context.session.settings(call)).text("location"),
  });
  const absent = REQUIRED.find((path) => at(template.properties, ...path.split(".")) === undefined);
  if (!absent) return body;
  throw invalidConfig(`The VM template of ${quote(group.id)} needs properties.${absent}.`);
}
