import { Option } from "commander";
import type { CommandDefinition } from "../../command.js";
import { clusterOptions, outputOption } from "../../flags/common.js";
import { drainOptions } from "../../flags/drain.js";
import { providerOptions } from "../../flags/provider.js";
import { DurationOption } from "../../flags/values.js";
import { safetyOptions } from "../../flags/writes.js";

export const trial: CommandDefinition = {
  usage: "trial [group]",
  summary: "Test what the safety rules assume of your cloud, on a spare group",
  details:
    "The group must be empty and tagged nodegroups-trial=true. It has at most three VMs at a time, and is left empty. Any that join the cluster are drained first. Only --demo needs no group.",
  options: () => [
    new Option("--record <file>", "save the exchanges with the cloud, scrubbed for a bug report"),
    new DurationOption(
      "--wait-timeout <duration>",
      "how long to wait for each step; 0s is for ever",
    ).default("30m"),
    new Option("--no-drain", "delete the VMs undrained, and need no cluster"),
    ...drainOptions().filter(({ long = "" }) => /^--(force|delete-emptydir-data)/.test(long)),
    ...safetyOptions().filter(({ long }) => long === "--settle-time"),
    ...providerOptions(),
    ...clusterOptions(),
    outputOption(),
  ],
  // The file's specs are the autoscaler's, which leave the spare group out.
  ignoredKeys: ["nodes", "node-group-auto-discovery"],
  noDryRun: true,
  examples: ["nodegroups trial --demo", "nodegroups trial scratch --record trial.json"],
  action: () => import("./action.js"),
};
