import { Option } from "commander";
import type { CommandDefinition } from "../../command.js";
import { clusterOptions, joinTimeOption, outputOption } from "../../flags/common.js";
import { drainOptions, removalOptions } from "../../flags/drain.js";
import { providerOptions } from "../../flags/provider.js";
import { DurationOption, integer } from "../../flags/values.js";
import { safetyOptions } from "../../flags/writes.js";

export const replaceNodes: CommandDefinition = {
  usage: "replace-nodes [node...]",
  summary: "Add a node, wait until it is Ready, then drain and delete the old one",
  details:
    "Name the nodes, or give --group with --outdated, --older-than or --not-ready-for. A group's first node goes alone, and the first failure stops the run. After a crash, run the same command again.",
  options: () => [
    new Option("--group <group>", "choose the nodes from this group"),
    new Option("--outdated", "choose those that differ from what the group would launch now"),
    new Option("--older-than <duration>", "choose those whose VM is older than this, such as 30d"),
    new DurationOption(
      "--not-ready-for <duration>",
      "choose those that have not been Ready for this long",
    ),
    new Option("--surge <nodes>", "how many nodes to replace at a time, after the first")
      .argParser(integer({ min: 1 }))
      .default(1),
    new DurationOption(
      "--soak <duration>",
      "how long to wait after each old node has gone",
    ).default("0s"),
    joinTimeOption(),
    new Option("--ignore-max-size", "allow a group to pass its maximum by the surge"),
    new Option("--dry-run", "print the order, and change nothing"),
    new Option("--no-drain", "delete the old VMs with their pods still running"),
    ...removalOptions(),
    new DurationOption(
      "--wait-timeout <duration>",
      "how long the cloud may take over each delete; 0s is for ever",
    ).default("15m"),
    ...safetyOptions(),
    // It always waits and never parks. These are taken so that a command line of delete-nodes works.
    new Option("--wait").hideHelp(),
    new Option("--no-park").hideHelp(),
    ...drainOptions(),
    ...providerOptions(),
    ...clusterOptions(),
    outputOption(),
  ],
  examples: [
    "nodegroups replace-nodes --group web --outdated --dry-run --demo",
    "nodegroups replace-nodes workers00000a --ignore-daemonsets --nodes 1:5:workers",
  ],
  action: () => import("./action.js"),
};
