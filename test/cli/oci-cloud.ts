import { type OciSimulatorOptions, simulateOci } from "@nodegroups/testing";
import { onTestFinished } from "vitest";
import { scratch } from "./run.js";

/** A simulated OCI that the command reaches as it would a real one: by config file and variables. */
export async function ociCloud(groups: OciSimulatorOptions["groups"]) {
  const cloud = await simulateOci({ groups });
  onTestFinished(() => cloud.close());
  const { clusterId, compartmentId } = cloud;
  return {
    cloud,
    env: await cloud.environment(scratch()),
    spec: [
      "--node-group-auto-discovery",
      `clusterId:${clusterId},compartmentId:${compartmentId},nodepoolTags:on=yes,min:1,max:6`,
    ],
  };
}
