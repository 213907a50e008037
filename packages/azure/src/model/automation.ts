import { at, type Json, propertiesOf, textAt } from "./json.js";

/** A setting under which Azure removes, restarts or reimages VMs without being asked. */
export interface Automation {
  /** Its property, and what Azure does. */
  readonly effect: string;
  /** The properties of a scale set that turn it off, or else a sentence. */
  readonly off: Json | string;
  /** Azure launches VMs too, so a size that is lowered at that moment could remove one. */
  readonly relaunches?: boolean;
  /** Why it rules parking out. */
  readonly cannotPark?: string;
}

function policies(properties: unknown): (Automation | false)[] {
  const isOn = (...path: string[]): boolean => at(properties, ...path, "enabled") === true;
  const resiliency = (name: string, does: string, relaunches: boolean): Automation | false =>
    isOn("resiliencyPolicy", name) && {
      effect: `${name} is on: ${does}`,
      off: { resiliencyPolicy: { [name]: { enabled: false } } },
      relaunches,
    };
  const action = textAt(properties, "automaticRepairsPolicy", "repairAction") ?? "Replace";
  const repairs = /^restart$/i.test(action)
    ? "restarts"
    : /^reimage$/i.test(action)
      ? "reimages"
      : "replaces";
  return [
    isOn("automaticRepairsPolicy") && {
      effect: `automaticRepairsPolicy is on: Azure ${repairs} an unhealthy VM, undrained.`,
      off: { automaticRepairsPolicy: { enabled: false } },
      relaunches: repairs === "replaces",
      cannotPark: "its automaticRepairsPolicy is on, and Azure may take a parked VM for unhealthy",
    },
    isOn("spotRestorePolicy") && {
      effect:
        "spotRestorePolicy is on: Azure restores evicted spot VMs, and may start one that was fenced.",
      off: { spotRestorePolicy: { enabled: false } },
      relaunches: true,
      cannotPark: "its spotRestorePolicy is on, and Azure may start a parked VM",
    },
    resiliency(
      "automaticZoneRebalancingPolicy",
      "to rebalance its zones, Azure adds a VM and then deletes a healthy one, undrained.",
      true,
    ),
    resiliency(
      "resilientVMCreationPolicy",
      "with resilient create, Azure replaces a VM whose launch times out with one of a new id, for up to 30 minutes.",
      true,
    ),
    resiliency(
      "resilientVMDeletionPolicy",
      "with resilient delete, Azure retries a delete that failed. The VM shows as deleting until Azure gives up.",
      false,
    ),
  ];
}

function upgrades(policy: unknown): (Automation | false)[] {
  const mode = textAt(policy, "mode") ?? "";
  const onChange = /^(automatic|rolling)$/i.test(mode);
  // The second is the spelling of API versions before 2018-10.
  const onRelease =
    at(policy, "automaticOSUpgradePolicy", "enableAutomaticOSUpgrade") === true ||
    at(policy, "automaticOSUpgrade") === true;
  return [
    onChange && {
      effect: `upgradePolicy.mode is ${mode}: after a change to the set's model, Azure restarts or reimages its VMs, undrained.`,
      off: { upgradePolicy: { mode: "Manual" } },
    },
    onRelease && {
      effect:
        "enableAutomaticOSUpgrade is on: when a new image is published, Azure reimages its VMs in batches, undrained.",
      off: { upgradePolicy: { automaticOSUpgradePolicy: { enableAutomaticOSUpgrade: false } } },
    },
    at(policy, "rollingUpgradePolicy", "maxSurge") === true && {
      effect:
        "maxSurge is on: in a rolling upgrade, Azure launches new VMs and deletes the old ones, undrained.",
      off: { upgradePolicy: { rollingUpgradePolicy: { maxSurge: false } } },
      relaunches: onChange || onRelease,
    },
  ];
}

function patching(os: unknown): Automation | false {
  const settings =
    at(os, "linuxConfiguration", "patchSettings") ??
    at(os, "windowsConfiguration", "patchSettings");
  const reboots = textAt(settings, "automaticByPlatformSettings", "rebootSetting") !== "Never";
  return (
    /^AutomaticByPlatform$/i.test(textAt(settings, "patchMode") ?? "") &&
    reboots && {
      effect:
        "patchMode is AutomaticByPlatform: Azure patches its VMs and restarts them, undrained.",
      off: "Choose another patchMode in its osProfile, or set its rebootSetting to Never.",
    }
  );
}

/** Whether Azure may start an upgrade of this scale set unasked. */
export function upgradesItself(body: unknown): boolean {
  const [onChange, onRelease] = upgrades(at(propertiesOf(body), "upgradePolicy"));
  return Boolean(onChange || onRelease);
}

/** Those that are on in a scale set or a VM template. */
export function automationOf(body: unknown): Automation[] {
  const properties = propertiesOf(body);
  const profile = at(properties, "virtualMachineProfile") ?? properties;
  return [
    ...policies(properties),
    ...upgrades(at(properties, "upgradePolicy")),
    patching(at(profile, "osProfile")),
  ].filter((one) => one !== false);
}
