import type { RebootSettings } from "@nodegroups/kubernetes";
import { Option } from "commander";
import { DurationOption, integer } from "./values.js";

export interface RebootFlags {
  readonly configured?: number;
  readonly maxApiErrorThreshold?: number;
  readonly apiCheckInterval?: number;
  readonly apiServerTimeout?: number;
  readonly peerDialTimeout?: number;
  readonly peerRequestTimeout?: number;
}

/** The settings of a node's self-reboot agent, under self-node-remediation's names. */
export function rebootOptions(): Option[] {
  const duration = (name: string, what: string, usual: string): Option =>
    new DurationOption(`--${name} <duration>`, `the agent's ${what} (default: ${usual})`);
  return [
    new Option(
      "--configured <seconds>",
      "your own safe time; the calculated one is used if it is longer",
    ).argParser(integer({ min: 0 })),
    new Option(
      "--max-api-error-threshold <count>",
      "failed API checks before the agent asks its peers (default: 3)",
    ).argParser(integer({ min: 1 })),
    duration("api-check-interval", "time between API checks", "15s"),
    duration("api-server-timeout", "limit on an API check", "5s"),
    duration("peer-dial-timeout", "limit on connecting to a peer", "5s"),
    duration("peer-request-timeout", "limit on a peer's answer", "7s"),
  ];
}

export function rebootSettings(flags: RebootFlags): RebootSettings {
  const seconds = (ms: number | undefined): number | undefined => ms && ms / 1000;
  return {
    configuredSeconds: flags.configured,
    maxApiErrorThreshold: flags.maxApiErrorThreshold,
    apiCheckIntervalSeconds: seconds(flags.apiCheckInterval),
    apiServerTimeoutSeconds: seconds(flags.apiServerTimeout),
    peerDialTimeoutSeconds: seconds(flags.peerDialTimeout),
    peerRequestTimeoutSeconds: seconds(flags.peerRequestTimeout),
  };
}
