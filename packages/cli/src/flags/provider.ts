import { Option } from "commander";
import { repeatable } from "./values.js";

/** For `openProvider`. A command has only those of the groups below that it needs. */
export interface ProviderFlags {
  readonly cloudProvider?: readonly string[];
  readonly cloudConfig?: readonly string[];
  readonly demo?: boolean;
  readonly nodes?: readonly string[];
  readonly nodeGroupAutoDiscovery?: readonly string[];
  readonly allowWrites?: readonly string[];
  readonly vmTemplate?: readonly string[];
  readonly templateOverrides?: string;
  readonly prices?: string;
  readonly inventory?: readonly string[];
}

function many(flags: string, description: string): Option {
  return new Option(flags, `${description} (repeatable)`).argParser(repeatable);
}

/** How to reach the clouds. Enough for a command that needs no groups. */
export function cloudOptions(): Option[] {
  return [
    many("--cloud-provider <cloud>", "azure or oci; by default, told from the specs or the Node"),
    many("--cloud-config <file>", "azure.json or OCI's cloud config, one for each cloud"),
  ];
}

/** The clouds, and which of their groups to manage. */
export function providerOptions(): Option[] {
  return [
    many(
      "--node-group-auto-discovery <spec>",
      "select groups by tag, like label:key=value,min=0,max=10 on Azure or compartmentId:OCID,instancepoolTags:key=value,min:0,max:10 on OCI",
    ),
    many("--nodes <min:max:name>", "select a group by name or OCID"),
    ...cloudOptions(),
    many("--allow-writes <group>", "allow writes to a group that is read-only by default"),
    many("--vm-template <group=file>", "the ARM body of a new VM, for an Azure group of plain VMs"),
    new Option("--demo", "use built-in simulated clouds, with no credentials").conflicts(
      "cloudConfig",
    ),
  ];
}

export function templateOverridesOption(): Option {
  return new Option(
    "--template-overrides <file>",
    "JSON or YAML: by group, the labels, taints, capacity and allocatable of its new nodes",
  );
}

export function pricesOption(): Option {
  return new Option(
    "--prices <file>",
    "JSON or YAML: by group or instance type, a node's price in USD an hour, in place of the cloud's list",
  );
}

export function inventoryOption(): Option {
  return many(
    "--inventory <file>",
    "read what az or oci printed instead of calling the cloud",
  ).conflicts(["demo", "cloudConfig", "vmTemplate"]);
}
