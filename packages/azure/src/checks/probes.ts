import { type Examined, type Probe, shell } from "@nodegroups/core/driver";
import type { Context } from "../context.js";
import type { AzureGroup } from "../model/groups.js";
import { autoscaleHazards, settingHazards } from "./hazards.js";
import { Models } from "./models.js";
import { templateGaps } from "./node-template.js";
import { permissionChecks } from "./permissions.js";

export function probes(context: Context, groups: readonly Examined<AzureGroup>[]): Probe[] {
  const models = new Models(context);
  return [
    {
      id: "permission",
      question: "what the identity may do",
      run: (call) => permissionChecks(context, models, groups, call),
    },
    {
      id: "hazard",
      question: "how the groups launch VMs",
      run: (call) => settingHazards(context, models, groups, call),
    },
    {
      id: "hazard",
      question: "whether Azure autoscale is on",
      run: (call) => autoscaleHazards(context, groups, call),
    },
    {
      id: "template",
      question: "whether the node templates are whole",
      run: (call) => templateGaps(context, groups, call),
    },
  ];
}

export function limitsCommand(
  group: AzureGroup,
  limit: "quota" | "restriction",
): string | undefined {
  const { subscription, location, instanceType } = group;
  if (!location) return undefined;
  const where = shell`--subscription ${subscription} --location ${location} -o table`;
  if (limit === "quota") return `az vm list-usage ${where}`;
  return `az vm list-skus --all${instanceType ? shell` --size ${instanceType}` : ""} ${where}`;
}
