import { at, countAt, listAt, propertiesOf, textAt } from "./json.js";

/** What decides the look of a group's next node. */
export interface Machine {
  /** Several for an instance mix. */
  readonly sizes: readonly string[];
  readonly location: string | undefined;
  /** As Azure numbers them. */
  readonly zones: readonly string[];
  readonly windows: boolean;
  readonly spot: boolean;
  /** A spot set that launches regular VMs too. */
  readonly priorityMix?: true;
  /** It runs in a capacity reservation or on a dedicated host, which holds its quota already. */
  readonly reserved?: true;
  readonly osDiskGb: number | undefined;
  readonly ephemeralOsDisk: boolean;
  readonly storageTier: string | undefined;
}

/** `East US 2` and `eastus2` are one place. */
export function regionName(location: string | undefined): string | undefined {
  return location?.replaceAll(" ", "").toLowerCase();
}

function machineOf(body: unknown, profile: unknown, sizes: readonly unknown[]): Machine {
  const osDisk = at(profile, "storageProfile", "osDisk");
  const reserved =
    textAt(profile, "capacityReservation", "capacityReservationGroup", "id") ??
    textAt(propertiesOf(body), "hostGroup", "id") ??
    textAt(profile, "host", "id");
  return {
    sizes: sizes.filter((size) => typeof size === "string"),
    location: regionName(textAt(body, "location")),
    zones: listAt(body, "zones")
      .flatMap((zone) => (typeof zone === "object" ? [] : String(zone)))
      .sort(),
    windows:
      at(profile, "osProfile", "windowsConfiguration") !== undefined ||
      textAt(osDisk, "osType")?.toLowerCase() === "windows",
    spot: /^(spot|low)$/i.test(textAt(profile, "priority") ?? ""),
    ...(at(propertiesOf(body), "priorityMixPolicy") ? { priorityMix: true } : {}),
    ...(reserved !== undefined && { reserved: true }),
    // Some releases of `az` print the second spelling.
    osDiskGb: countAt(osDisk, "diskSizeGB") ?? countAt(osDisk, "diskSizeGb"),
    ephemeralOsDisk: textAt(osDisk, "diffDiskSettings", "option") !== undefined,
    storageTier: textAt(osDisk, "managedDisk", "storageAccountType"),
  };
}

export function vmMachine(body: unknown): Machine {
  const properties = propertiesOf(body);
  return machineOf(body, properties, [textAt(properties, "hardwareProfile", "vmSize")]);
}

export function scaleSetMachine(body: unknown): Machine {
  const properties = propertiesOf(body);
  const size = textAt(body, "sku", "name");
  const sizes =
    size === undefined || size.toLowerCase() === "mix"
      ? listAt(properties, "skuProfile", "vmSizes").map((entry) => textAt(entry, "name"))
      : [size];
  return machineOf(body, at(properties, "virtualMachineProfile"), sizes);
}

/** One that promises no more than each of these gives. */
export function commonMachine(machines: readonly Machine[]): Machine | undefined {
  const [first] = machines;
  if (!first) return undefined;
  const disks = machines.flatMap((machine) => machine.osDiskGb ?? []);
  return {
    ...first,
    sizes: [...new Set(machines.flatMap((machine) => machine.sizes))].sort(),
    zones: [...new Set(machines.flatMap((machine) => machine.zones))].sort(),
    osDiskGb: disks.length > 0 ? disks.reduce((a, b) => Math.min(a, b)) : undefined,
  };
}
