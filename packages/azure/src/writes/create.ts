import { NodeGroupsError } from "@nodegroups/core";
import { type Call, type Member, type Operation, quote } from "@nodegroups/core/driver";
import type { Write } from "../arm/client.js";
import { vmPath } from "../arm/paths.js";
import { ATTACHMENTS_VERSION } from "../arm/versions.js";
import type { Context } from "../context.js";
import type { AzureGroup } from "../model/groups.js";
import { providerIdOf, vmKey } from "../model/ids.js";
import { at } from "../model/json.js";
import { vmMachine } from "../model/machine.js";
import { toVm, type Vm } from "../model/resources.js";
import { secretsOf, stamped, vmBody, vmName } from "./vm-body.js";

export function templateNameOf(context: Context, group: AzureGroup): string {
  const [name] = context.templates.namesFor(group);
  if (name !== undefined) return name;
  throw new NodeGroupsError("unsupported", `Group ${quote(group.id)} has no VM template.`);
}

export async function createVm(
  context: Context,
  group: AzureGroup,
  { token, resend }: { readonly token: string; readonly resend: boolean },
  call: Call,
): Promise<Operation & { readonly member: Member }> {
  const templateName = templateNameOf(context, group);
  const arm = await context.session.arm(call);
  const templateFor = (vm: string) => context.templates.body(templateName, vm, call);
  let name = vmName(group, token, group.machine?.windows ?? false);
  let template = await templateFor(name);
  // A function needs the name before it shows the operating system.
  if (vmMachine(template).windows && name !== vmName(group, token, true)) {
    name = vmName(group, token, true);
    template = await templateFor(name);
  }
  // No older version can say this, so the template would be refused under one for certain.
  const makesNics = at(template.properties, "networkProfile", "networkInterfaceConfigurations");
  const version =
    makesNics && arm.apiVersion < ATTACHMENTS_VERSION ? ATTACHMENTS_VERSION : arm.apiVersion;
  const body = vmBody(template, group, {
    name,
    deleteOptions: version >= ATTACHMENTS_VERSION,
    poolTags: context.poolTags,
    location: (await context.session.settings(call)).text("location"),
  });
  const { subscription, resourceGroup } = group;
  const id = { subscription, resourceGroup, name, scaleSet: undefined };
  const member: Member = {
    key: vmKey(id),
    id: providerIdOf(id),
    name,
    state: "creating",
  };
  const write: Write = {
    operation: "virtualMachines.create",
    method: "put",
    path: vmPath(id),
    query: { "api-version": version },
    headers: { "if-none-match": "*" },
    body: stamped(body, context.templates.fingerprint(templateName)),
    secrets: secretsOf(body),
  };
  try {
    let created: Vm | undefined;
    // The reply's ETag is the VM's, not the group's.
    const { poll } = await arm.write(call, write, (reply) => {
      created = toVm(reply);
    });
    const { uid, createdAt, size: instanceType } = created ?? {};
    return { poll, member: { ...member, uid, createdAt, instanceType } };
  } catch (error) {
    if (resend && error instanceof NodeGroupsError && error.status === 412) return { member };
    throw error;
  }
}
