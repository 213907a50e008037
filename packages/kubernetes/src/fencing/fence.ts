import type { CallOptions, InstanceStatus, Logger } from "@nodegroups/core";
import { safeLogger, sleep } from "@nodegroups/core/internal";
import { Client, isTransient } from "../api/client.js";
import type { Cluster } from "../api/cluster.js";
import { getNode, isReady, type NodePatch, patchNode } from "../api/nodes.js";
import type { Node } from "../api/objects.js";
import { type NodeEvent, recordEvent } from "../marks/events.js";
import {
  type Evidence,
  markFenced,
  markWaiting,
  ourTaint,
  readFenceMark,
  unmarkWaiting,
} from "./marks.js";
import { cannotReboot, type NodeRebootTime, nodeRebootTime } from "./node-reboot-time.js";
import { checkFenceOptions } from "./options.js";
import { isParked, WHY_PARKED } from "./parked.js";
import { readPulse, samePulse } from "./pulse.js";
import type { RebootSettings } from "./reboot-time.js";
import type { FenceOptions, FenceResult } from "./types.js";

const POWER_OFF_LIMIT_MS = 300_000;
const FIRST_PAUSE_MS = 250;
/** Azure allows about 12 reads of one VM a minute. */
const LONGEST_PAUSE_MS = 5000;

const EVIDENCE_TEXT: Readonly<Record<Evidence, string>> = {
  stopped: "the cloud says that its VM is stopped",
  gone: "the cloud says that its VM is gone",
  "assumed-rebooted": "it is assumed to have rebooted, which nothing confirms",
};

interface Checked extends Omit<FenceOptions, "cloud"> {
  readonly logger: Logger;
  readonly cloud?:
    | {
        instanceStatus(node: Node, call: CallOptions): Promise<InstanceStatus>;
        isParked?(node: Node, call: CallOptions): Promise<boolean>;
        powerOff?(node: Node, call: CallOptions): Promise<unknown>;
      }
    | undefined;
}

/** What one look at the Node and the cloud calls for. With no result, look again. */
interface Step {
  readonly patch?: NodePatch | undefined;
  readonly result?: FenceResult;
  /** The stored end of the wait for a reboot. */
  readonly deadline?: string;
}

/**
 * Adds the out-of-service taint to a Node that is not Ready, once its VM is known to be off.
 * Kubernetes then frees its pods and volumes at once. Check the result's `outcome`.
 */
export async function fence(
  cluster: Cluster,
  nodeName: string,
  options: FenceOptions = {},
): Promise<FenceResult> {
  const settings = checkFenceOptions(options);
  const logger = safeLogger(options.logger);
  return new Fencing(new Client(cluster), nodeName, { ...options, logger }, settings).run();
}

export function fencedMessage(name: string, evidence: Evidence): string {
  return `${name} is fenced: ${EVIDENCE_TEXT[evidence]}.`;
}

/** `fence`, for options that are already checked. */
export class Fencing {
  #uid: string | undefined;
  #safeTime: NodeRebootTime | undefined;
  /** The end of the wait for a reboot, once it is stored on the Node. */
  #deadline: number | undefined;
  #poweredOffAt: number | undefined;

  constructor(
    private readonly client: Client,
    private readonly name: string,
    private readonly options: Checked,
    private readonly reboot?: RebootSettings,
  ) {}

  async run(): Promise<FenceResult> {
    const { signal } = this.options;
    for (let pauseMs = FIRST_PAUSE_MS; ; pauseMs = Math.min(pauseMs * 1.5, LONGEST_PAUSE_MS)) {
      const { result, changed } = await this.#step();
      if (result) {
        const reason = result.outcome === "fenced" ? "Fenced" : "FenceCancelled";
        if (changed) await this.#record({ type: "Warning", reason, message: result.message });
        return { ...result, ...(this.#safeTime && { safeTime: this.#safeTime }) };
      }
      const leftMs = (this.#deadline ?? 0) - Date.now();
      await sleep(leftMs > 0 ? Math.min(pauseMs, leftMs) : pauseMs, signal);
    }
  }

  /**
   * The cloud is asked between the read of the Node and the patch that is pinned to that read,
   * so a Node that changes meanwhile is judged afresh.
   */
  async #step(): Promise<{ result?: FenceResult | undefined; changed?: boolean }> {
    let step: Step = {};
    const decide = async (node: Node): Promise<NodePatch | undefined> => {
      step = await this.#decide(node);
      return step.patch;
    };
    try {
      const { signal } = this.options;
      const { changed } = await patchNode(this.client, this.name, decide, { signal });
      if (step.deadline && this.#deadline === undefined) await this.#announceWait(step.deadline);
      return { result: step.result, changed };
    } catch (error) {
      // A passing fault does not end a wait, and neither does it count as evidence.
      if (!isTransient(error) || !this.#waiting()) throw error;
      this.options.logger.warn({ node: this.name }, `${error.message} Trying again.`);
      return {};
    }
  }

  async #decide(node: Node): Promise<Step> {
    this.#uid ??= node.metadata.uid;
    if (node.metadata.uid !== this.#uid) {
      return this.#refuse(node, "cancelled", "the Node was replaced by another of the same name");
    }
    if (isReady(node)) {
      // Its VM is on the way down, so the Node will stop being Ready.
      if (this.#stopping()) return {};
      return this.#refuse(node, "ready", "it is Ready. Drain it instead");
    }
    const { cloud, powerOff, signal } = this.options;
    if (await isParked(cloud, node, this.options)) return this.#refuse(node, "parked", WHY_PARKED);
    const status: InstanceStatus = (await cloud?.instanceStatus(node, { signal })) ?? "unmanaged";
    if (status === "stopped" || status === "gone") return this.#fence(node, status);
    if (status !== "unmanaged" && powerOff) return this.#powerOff(node);
    if (this.reboot) return this.#awaitReboot(node, this.reboot, status !== "unmanaged");
    return status === "unmanaged"
      ? this.#refuse(node, "unmanaged", "its providerID names no VM of a configured cloud")
      : this.#refuse(node, "running", "its VM is still running. Power it off first");
  }

  async #powerOff(seen: Node): Promise<Step> {
    const { cloud, signal, logger } = this.options;
    if (this.#poweredOffAt !== undefined) {
      if (this.#stopping()) return {};
      return this.#refuse(seen, "running", "its VM did not stop in time. Run fence again");
    }
    // The cloud took a while to answer, and a node that has recovered must keep its power.
    const node = await getNode(this.client, this.name, { signal });
    if (isReady(node) || node.metadata.uid !== this.#uid) return {};
    await cloud?.powerOff?.(node, { signal }).catch((error) => {
      if (error?.code !== "outcome-unknown") throw error;
    });
    this.#poweredOffAt = Date.now();
    logger.info({ node: this.name }, `Waiting for the VM of ${this.name} to power off.`);
    return {};
  }

  async #awaitReboot(node: Node, settings: RebootSettings, running: boolean): Promise<Step> {
    const call = { signal: this.options.signal };
    const mark = readFenceMark(node);
    const stillRuns = "the cloud says that its VM is running, and it has shown no reboot";
    if (mark?.state === "fenced" && ourTaint(node)) {
      return running ? this.#refuse(node, "running", stillRuns) : this.#fence(node, mark.evidence);
    }
    const obstacle = cannotReboot(node);
    if (obstacle) return this.#refuse(node, "cannot-reboot", obstacle);

    // The clock is read first: the silence must be seen after the deadline, not just before it.
    const now = Date.now();
    const heartbeat = await readPulse(this.client, node, call);
    if (mark?.state === "waiting" && samePulse(mark.heartbeat, heartbeat)) {
      if (now < Date.parse(mark.deadline)) return { deadline: mark.deadline };
      return running
        ? this.#refuse(node, "running", stillRuns)
        : this.#fence(node, "assumed-rebooted");
    }
    if (this.#deadline !== undefined) {
      return mark?.state === "waiting"
        ? this.#refuse(node, "heartbeat", "it sent a heartbeat during the wait")
        : this.#refuse(node, "cancelled", "its deadline was removed during the wait");
    }
    // A deadline from before the last heartbeat belongs to an earlier outage, and is replaced.
    this.#safeTime = await nodeRebootTime(this.client, node, settings, call);
    const deadline = new Date(Date.now() + this.#safeTime.effectiveSeconds * 1000).toISOString();
    return { patch: markWaiting({ state: "waiting", deadline, heartbeat }), deadline };
  }

  async #announceWait(deadline: string): Promise<void> {
    this.#deadline = Date.parse(deadline);
    const { logger } = this.options;
    const message = `Waiting until ${deadline} to assume that ${this.name} has rebooted.`;
    logger.info({ node: this.name, deadline }, message);
    if (!this.#safeTime) return;
    const { warning, caveats } = this.#safeTime;
    const warnings = [
      ...(warning ? [{ reason: "SafeTimeTooLow", message: warning }] : []),
      ...caveats.map((caveat) => ({ reason: "RebootUncertain", message: caveat })),
    ];
    for (const each of warnings) logger.warn({ node: this.name }, each.message);
    await Promise.all([
      this.#record({ type: "Normal", reason: "AwaitingReboot", message }),
      ...warnings.map((each) => this.#record({ type: "Warning", ...each })),
    ]);
  }

  #stopping(): boolean {
    const { timeoutMs = POWER_OFF_LIMIT_MS } = this.options;
    return this.#poweredOffAt !== undefined && Date.now() < this.#poweredOffAt + timeoutMs;
  }

  #waiting(): boolean {
    return this.#stopping() || Date.now() < (this.#deadline ?? 0);
  }

  #fence(node: Node, reason: Evidence): Step {
    const message = fencedMessage(this.name, reason);
    return { patch: markFenced(node, reason), result: { outcome: "fenced", reason, message } };
  }

  #refuse(node: Node, reason: Exclude<FenceResult["reason"], Evidence>, why: string): Step {
    const advice = ourTaint(node) ? " It still has the taint of an earlier fence: unfence it." : "";
    return {
      patch: reason === "unmanaged" ? undefined : unmarkWaiting(node),
      result: {
        outcome: "refused",
        reason,
        message: `${this.name} was not fenced: ${why}.${advice}`,
      },
    };
  }

  async #record(event: NodeEvent): Promise<void> {
    const { signal, logger } = this.options;
    await recordEvent(this.client, this.name, event, signal).catch((error: Error) => {
      logger.warn({ node: this.name }, `Could not record an Event: ${error.message}`);
    });
  }
}
