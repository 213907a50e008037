import type { Call, Operation } from "@nodegroups/core/driver";
import type { Arm } from "../arm/client.js";
import { setPath } from "../arm/paths.js";
import type { AzureGroup } from "../model/groups.js";

/** The capacity is absolute: Azure deletes VMs of its own choosing if it is lower than theirs. */
export function setCapacity(
  arm: Arm,
  group: AzureGroup,
  { size, etag }: { readonly size: number; readonly etag: string | undefined },
  call: Call,
): Promise<Operation> {
  return arm.write(call, {
    operation: "virtualMachineScaleSets.update",
    method: "patch",
    path: setPath(group, "virtualMachineScaleSets"),
    headers: etag ? { "if-match": etag } : undefined,
    body: { sku: { capacity: size } },
  });
}
