import { Option } from "commander";
import type { CommandDefinition } from "../../command.js";
import { clusterOptions, joinTimeOption, outputOption } from "../../flags/common.js";
import { providerOptions, templateOverridesOption } from "../../flags/provider.js";
import { DurationOption, repeatable } from "../../flags/values.js";
import { parkingOptions } from "../../flags/writes.js";

export const doctor: CommandDefinition = {
  usage: "doctor",
  summary: "Check rights, quota, templates and settings, and compare the VMs with the Nodes",
  details: "It never writes. It exits 1 if a check fails.",
  options: () => [
    ...providerOptions(),
    templateOverridesOption(),
    ...clusterOptions(),
    new Option("--no-cluster", "check only the clouds").conflicts(["kubeconfig", "context", "for"]),
    new Option(
      "--for <command>",
      "check only this command's Kubernetes rights (repeatable; default: all)",
    ).argParser(repeatable),
    new Option(
      "--journal <place>",
      "as for serve; it says which VMs are parked, and the rights to a configmap:NAMESPACE/NAME are checked",
    ),
    ...parkingOptions(),
    joinTimeOption(),
    new DurationOption("--timeout <duration>", "how long to wait for each answer").default("20s"),
    outputOption(),
  ],
  examples: [
    "nodegroups doctor --demo",
    "nodegroups doctor --nodes 1:5:workers --for delete-nodes",
  ],
  action: () => import("./action.js"),
};
