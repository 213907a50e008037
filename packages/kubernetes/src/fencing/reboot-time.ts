import { NodeGroupsError } from "@nodegroups/core";
import { checkOptions, type Rule } from "@nodegroups/core/internal";

/** How a node's self-reboot agent is set up. The defaults are self-node-remediation's. */
export interface RebootSettings {
  /** The operator's own safe time. The calculated one is used if this is lower. */
  readonly configuredSeconds?: number | undefined;
  /** 0 if the node has no watchdog. Default: 60. */
  readonly watchdogSeconds?: number | undefined;
  /** Failed API checks before the agent asks its peers. Default: 3. */
  readonly maxApiErrorThreshold?: number | undefined;
  /** Default: 15. */
  readonly apiCheckIntervalSeconds?: number | undefined;
  /** Default: 5. */
  readonly apiServerTimeoutSeconds?: number | undefined;
  /** Default: 5. */
  readonly peerDialTimeoutSeconds?: number | undefined;
  /** Default: 7. */
  readonly peerRequestTimeoutSeconds?: number | undefined;
}

export interface SafeRebootTime {
  readonly calculatedSeconds: number;
  /** Exactly as it was given. */
  readonly configuredSeconds?: number;
  /** The longer of the two. */
  readonly effectiveSeconds: number;
  /** Set when the configured time is too low. */
  readonly warning?: string;
}

const SMALLEST_BATCH = 3;
const SHORTEST_PEER_ROUND_SECONDS = 30;
const REBOOT_SECONDS = 30;

/**
 * How long a node that lost the API server may take to reboot itself.
 * `workers` counts the worker nodes, the sick one included.
 *
 * This is self-node-remediation's formula, corrected in `request` and `batches`, where it is too
 * short: it gives 279 s for 20 workers and an API timeout of 20 s (here 384 s), and 282 s for 43
 * workers (here 318 s).
 */
export function safeRebootTime(
  input: RebootSettings & { readonly workers: number },
): SafeRebootTime {
  checkOptions(input, "safeRebootTime", { ...REBOOT_RULES, workers: from(0, "whole number") });
  const {
    workers,
    configuredSeconds,
    watchdogSeconds = 60,
    maxApiErrorThreshold = 3,
    apiCheckIntervalSeconds = 15,
    apiServerTimeoutSeconds = 5,
    peerDialTimeoutSeconds = 5,
    peerRequestTimeoutSeconds = 7,
  } = input;
  if (workers === undefined) {
    throw new NodeGroupsError("invalid-argument", "safeRebootTime needs the number of workers.");
  }

  const noticing = maxApiErrorThreshold * (apiCheckIntervalSeconds + apiServerTimeoutSeconds);
  // A peer asks the API server before it answers, so the agent allows at least that long.
  const request = Math.max(peerRequestTimeoutSeconds, apiServerTimeoutSeconds + 2);
  // The agent asks the other workers only, and fewer peers can mean more batches.
  const batches = Math.max(batchCount(workers), batchCount(workers - 1));
  const asking = Math.max(
    SHORTEST_PEER_ROUND_SECONDS,
    batches * (peerDialTimeoutSeconds + request),
  );
  const total = noticing + asking + watchdogSeconds + REBOOT_SECONDS;
  // Rounding to milliseconds first keeps floating-point dust from adding a second.
  const calculatedSeconds = Math.ceil(Math.round(total * 1000) / 1000);

  if (configuredSeconds === undefined) {
    return { calculatedSeconds, effectiveSeconds: calculatedSeconds };
  }
  if (configuredSeconds >= calculatedSeconds) {
    return { calculatedSeconds, configuredSeconds, effectiveSeconds: configuredSeconds };
  }
  return {
    calculatedSeconds,
    configuredSeconds,
    effectiveSeconds: calculatedSeconds,
    warning:
      `The configured safe time, ${configuredSeconds} s, is below the calculated minimum, so ` +
      `${calculatedSeconds} s is used. Raise the configured time, or leave it out.`,
  };
}

function batchCount(peers: number): number {
  if (peers <= 0) return 0;
  const rest = Math.max(0, peers - SMALLEST_BATCH);
  return 1 + Math.ceil(rest / Math.max(SMALLEST_BATCH, Math.floor(rest / 10)));
}

/** Keeps every deadline a valid date. */
const HIGHEST = 2 ** 31 - 1;

function from(lowest: number, kind = "number"): Rule {
  return [
    `a ${kind} from ${lowest} to ${HIGHEST}`,
    (value) =>
      typeof value === "number" &&
      value >= lowest &&
      value <= HIGHEST &&
      (kind === "number" || Number.isInteger(value)),
  ];
}

export const REBOOT_RULES: Readonly<Record<keyof RebootSettings, Rule>> = {
  configuredSeconds: from(0),
  watchdogSeconds: from(0),
  maxApiErrorThreshold: from(1, "whole number"),
  apiCheckIntervalSeconds: from(1),
  apiServerTimeoutSeconds: from(0.01),
  peerDialTimeoutSeconds: from(0.01),
  peerRequestTimeoutSeconds: from(0.01),
};
