import { Option } from "commander";
import type { CommandDefinition } from "../../command.js";
import { clusterOptions, outputOption } from "../../flags/common.js";
import { cloudOptions } from "../../flags/provider.js";
import { rebootOptions } from "../../flags/reboot.js";
import { DurationOption } from "../../flags/values.js";
import { journalOption } from "../../flags/writes.js";

export const fence: CommandDefinition = {
  usage: "fence <node>",
  summary: "Free the pods and volumes of a node whose VM is off",
  details:
    "It adds the out-of-service taint to a Node that is not Ready, once the cloud confirms that its VM is stopped or gone. It exits 1 if it refuses.",
  options: () => [
    new Option("--power-off", "power the VM off if it is running"),
    new DurationOption("--timeout <duration>", "how long the VM may take to stop").default("5m"),
    new Option(
      "--assume-rebooted",
      "wait the safe time instead, for a node that reboots itself; the cloud is asked too only with --cloud-provider or --cloud-config",
    ),
    ...rebootOptions(),
    ...cloudOptions(),
    journalOption(),
    ...clusterOptions(),
    outputOption(),
  ],
  noDryRun: true,
  examples: [
    "nodegroups fence worker-1 --power-off",
    "nodegroups fence worker-1 --assume-rebooted --configured 300",
  ],
  action: () => import("./action.js"),
};
