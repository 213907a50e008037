import { type Call, cloudFailure, isPassing } from "@nodegroups/core/driver";
import type { Arm } from "../arm/client.js";
import { setPath } from "../arm/paths.js";
import { upgradesItself } from "../model/automation.js";
import type { AzureGroup } from "../model/groups.js";
import { propertiesOf, textAt } from "../model/json.js";
import { getSetBody } from "./differences.js";

/** A sentence while a scale set's rolling upgrade runs. */
export async function rollingUpgrade(
  arm: Arm,
  group: AzureGroup,
  call: Call,
): Promise<string | undefined> {
  if (group.growth !== "size") return undefined;
  const path = `${setPath(group, "virtualMachineScaleSets")}/rollingUpgrades/latest`;
  try {
    const latest = await arm.get(call, { operation: "rollingUpgrades.getLatest", path });
    const isRunning = /^Rolling/i.test(textAt(propertiesOf(latest), "runningStatus", "code") ?? "");
    return isRunning ? `Azure is running a rolling upgrade of ${group.id}.` : undefined;
  } catch (thrown) {
    const error = cloudFailure(thrown);
    // A set that has never had one answers 404.
    if (error.code === "not-found") return undefined;
    // Only a set that upgrades itself needs the right to ask.
    if (isPassing(error) || upgradesItself(await getSetBody(arm, group, call))) throw error;
    return undefined;
  }
}
