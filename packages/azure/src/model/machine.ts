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
  /** A spot set's first `base` VMs are regular ones, and so are `percent` of the rest. */
  readonly priorityMix?: { readonly base: number; readonly percent: number };
  /** It runs in a capacity reservation or on a dedicated host, which holds its quota already. */
  readonly reserved?: true;
  /** What its VMs must be placed near or on. A stock-out under other constraints says nothing. */
  readonly constraints?: string | undefined;
  /** Where the profile holds a VM to fewer than its size has. */
  readonly vCpus?: number | undefined;
  readonly threadsPerCore?: number | undefined;
  /** Those of its first NIC, if they are more than the node's own IPv4 and IPv6. */
  readonly addresses?: number | undefined;
  readonly osDiskGb: number | undefined;
  /** The size of the kubelet's volume, on an image that does not grow it to fill the disk. */
  readonly ungrownGb?: number | undefined;
  readonly ephemeralOsDisk: boolean;
  readonly storageTier: string | undefined;
}

/** `East US 2` and `eastus2` are one place. */
export function regionName(location: string | undefined): string | undefined {
  return location?.replaceAll(" ", "").toLowerCase();
}

/** A region that has zones has at least these. */
const ZONES = ["1", "2", "3"];

/** Its own, or those that Azure may choose from for it. */
function zonesOf(body: unknown): string[] {
  const named = (...path: string[]): string[] =>
    listAt(body, ...path).flatMap((zone) => (typeof zone === "object" ? [] : String(zone)));
  const own = named("zones");
  if (own.length > 0 || !textAt(body, "placement", "zonePlacementPolicy")) return own;
  const [included, excluded] = [
    named("placement", "includeZones"),
    named("placement", "excludeZones"),
  ];
  return (included.length > 0 ? included : ZONES).filter((zone) => !excluded.includes(zone));
}

function constraintsOf(body: unknown, ephemeralOsDisk: boolean): string | undefined {
  const properties = propertiesOf(body);
  const all = [
    textAt(properties, "proximityPlacementGroup", "id"),
    at(properties, "singlePlacementGroup") === true && textAt(body, "id"),
    at(properties, "additionalCapabilities", "ultraSSDEnabled") === true && "ultra-ssd",
    ephemeralOsDisk && "ephemeral-os-disk",
  ];
  return all.filter(Boolean).join(" ") || undefined;
}

/**
 * The Marketplace's images that do not fill a larger disk, by `publisher:offer:sku`, with the size of
 * the kubelet's volume. The first that fits counts.
 */
const UNGROWN: readonly (readonly [RegExp, number])[] = [
  // Windows keeps its C: drive as it is.
  [/^MicrosoftWindowsServer:.*smalldisk/i, 30],
  [/^MicrosoftWindows(Server|Desktop):|^MicrosoftSQLServer:[^:]*-ws/i, 127],
  // No logical volume is grown. RHEL's `/var` is the smallest, and stands for the others.
  [/^RedHat:RHEL(?!.*raw)|lvm/i, 8],
  // Some of these have no cloud-init to grow their partition.
  [/^RedHat:RHEL:7.*raw(?!-ci)|^OpenLogic:CentOS/i, 30],
];

function ungrownGb(image: unknown): number | undefined {
  const name = ["publisher", "offer", "sku"].map((key) => textAt(image, key)).join(":");
  return UNGROWN.find(([pattern]) => pattern.test(name))?.[1];
}

function machineOf(body: unknown, profile: unknown, sizes: readonly unknown[]): Machine {
  const osDisk = at(profile, "storageProfile", "osDisk");
  const reserved =
    textAt(profile, "capacityReservation", "capacityReservationGroup", "id") ??
    textAt(propertiesOf(body), "hostGroup", "id") ??
    textAt(profile, "host", "id");
  const ephemeralOsDisk = textAt(osDisk, "diffDiskSettings", "option") !== undefined;
  const cores = at(profile, "hardwareProfile", "vmSizeProperties");
  const [nic] = listAt(profile, "networkProfile", "networkInterfaceConfigurations");
  const addresses = listAt(propertiesOf(nic), "ipConfigurations").length;
  const mix = at(propertiesOf(body), "priorityMixPolicy");
  const priorityMix = {
    base: countAt(mix, "baseRegularPriorityCount") ?? 0,
    // The API's reference gives no default, so this is the middle.
    percent: countAt(mix, "regularPriorityPercentageAboveBase") ?? 50,
  };
  return {
    sizes: sizes.filter((size) => typeof size === "string"),
    location: regionName(textAt(body, "location")),
    zones: zonesOf(body).sort(),
    windows:
      at(profile, "osProfile", "windowsConfiguration") !== undefined ||
      textAt(osDisk, "osType")?.toLowerCase() === "windows",
    spot: /^(spot|low)$/i.test(textAt(profile, "priority") ?? ""),
    ...(mix ? { priorityMix } : {}),
    ...(reserved !== undefined && { reserved: true }),
    // Some releases of `az` print the second spellings.
    osDiskGb: countAt(osDisk, "diskSizeGB") ?? countAt(osDisk, "diskSizeGb"),
    ungrownGb: ungrownGb(at(profile, "storageProfile", "imageReference")),
    ephemeralOsDisk,
    constraints: constraintsOf(body, ephemeralOsDisk),
    vCpus: countAt(cores, "vCPUsAvailable") ?? countAt(cores, "vCpusAvailable"),
    threadsPerCore: countAt(cores, "vCPUsPerCore") ?? countAt(cores, "vCpusPerCore"),
    addresses: addresses > 2 ? addresses : undefined,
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
  const least = (
    key: "osDiskGb" | "ungrownGb" | "vCpus" | "threadsPerCore",
  ): number | undefined => {
    const amounts = machines.flatMap((machine) => machine[key] ?? []);
    return amounts.length > 0 ? amounts.reduce((a, b) => Math.min(a, b)) : undefined;
  };
  return {
    ...first,
    sizes: [...new Set(machines.flatMap((machine) => machine.sizes))].sort(),
    zones: [...new Set(machines.flatMap((machine) => machine.zones))].sort(),
    // Azure may leave out the size and tier of a deallocated VM's disk.
    storageTier: machines.find((machine) => machine.storageTier)?.storageTier,
    osDiskGb: least("osDiskGb"),
    ungrownGb: least("ungrownGb"),
    vCpus: least("vCpus"),
    threadsPerCore: least("threadsPerCore"),
  };
}
