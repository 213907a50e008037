import { Option } from "commander";
import type { CommandDefinition } from "../../command.js";
import { clusterOptions, healthOption } from "../../flags/common.js";
import { pricesOption, providerOptions, templateOverridesOption } from "../../flags/provider.js";
import { DurationOption, repeatable } from "../../flags/values.js";
import { safetyOptions } from "../../flags/writes.js";

export const serve: CommandDefinition = {
  usage: "serve",
  summary: "Be the cloud provider of Cluster Autoscaler, over gRPC",
  details:
    "Start the autoscaler with --cloud-provider=externalgrpc and a --cloud-config that names this address. Replicas must share a --journal.",
  longRunning: true,
  options: () => [
    ...providerOptions(),
    templateOverridesOption(),
    pricesOption(),
    new Option("--address <host:port>", "where to listen").default("127.0.0.1:8086"),
    new Option("--cert <file>", "the server's certificate, for mutual TLS"),
    new Option("--key <file>", "its private key"),
    new Option("--cacert <file>", "the authority that signs the autoscaler's certificate"),
    new Option("--allow-plaintext", "serve without TLS on an address that is not loopback"),
    healthOption(),
    new DurationOption(
      "--refresh-interval <duration>",
      "the pause between refreshes while no group is changing",
    ).default("30s"),
    new Option("--no-headroom", "report each group's own maximum, and read no quota"),
    new DurationOption(
      "--standby-after <duration>",
      "with no call for this long, drop unsent writes and refresh slowly; 0s is never",
    ).default("1m"),
    new Option(
      "--gpu-label <label>",
      "the label that marks a GPU node (default: kubernetes.azure.com/accelerator with Azure)",
    ),
    new Option("--gpu-type <type>", "a value of that label (repeatable)").argParser(repeatable),
    ...safetyOptions(),
    ...clusterOptions(),
    // Taken only to be refused with the reason.
    new Option("--dry-run").hideHelp(),
  ],
  examples: [
    "nodegroups serve --demo --health-address 127.0.0.1:8087",
    "nodegroups serve --cloud-config azure.json --node-group-auto-discovery label:autoscale=true",
  ],
  action: () => import("./action.js"),
};
