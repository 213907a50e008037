import { Option } from "commander";
import { DurationOption } from "./values.js";

export const LOG_LEVELS = ["debug", "info", "warn", "error"] as const;

export type LogLevel = (typeof LOG_LEVELS)[number];

export function logLevelOption(): Option {
  return new Option("--log-level <level>", "the least severe level to log")
    .choices(LOG_LEVELS)
    .default("info");
}

export function configOption(): Option {
  return new Option(
    "--config <file>",
    "YAML whose keys are long flags without their dashes; a flag beats it (default: $NODEGROUPS_CONFIG)",
  );
}

/** `Context.print` obeys it. */
export function outputOption(): Option {
  return new Option("-o, --output <format>", "how to print the result")
    .choices(["table", "json"])
    .default("table");
}

export interface ClusterFlags {
  readonly kubeconfig?: string;
  readonly context?: string;
}

/** For `loadCluster`. */
export function clusterOptions(): Option[] {
  return [
    new Option(
      "--kubeconfig <file>",
      "the cluster's kubeconfig (default: $KUBECONFIG, ~/.kube/config, then the pod's service account)",
    ),
    new Option("--context <name>", "the kubeconfig context to use"),
  ];
}

/** For `serveHealth`. */
export function healthOption(): Option {
  return new Option("--health-address <host:port>", "serve /healthz, /readyz and /metrics here");
}

export function joinTimeOption(): Option {
  return new DurationOption(
    "--join-time <duration>",
    "how long a new VM may take to become a Node",
  ).default("15m");
}
