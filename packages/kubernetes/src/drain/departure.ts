import { NodeGroupsError } from "@nodegroups/core";
import { printable, sleep } from "@nodegroups/core/internal";
import type { LimitFunction } from "p-limit";
import { type Client, isTransient, retryDelayMs } from "../api/client.js";
import type { Pod } from "../api/objects.js";
import { type Answer, evict, graceSeconds, podPath } from "./eviction.js";
import { dryRunMode } from "./options.js";
import type { DrainedPod, DrainOptions, DrainProgress } from "./types.js";

/** How long faults are retried: enough for an API server to restart. */
export const OUTAGE_MS = 30_000;

export type Report = (progress: DrainProgress) => void;

/** One pod, by UID, from when the drain saw it until its result is known. */
export class Departure {
  /** Resolves with `result`. */
  readonly settled: Promise<void>;
  result: DrainedPod | undefined;
  /** As last seen. */
  pod: Pod;
  readonly #options: DrainOptions;
  readonly #report: Report;
  #resolve = (): void => {};
  #accepted = false;
  #request: Promise<unknown> | undefined;
  #obstacle: string | undefined;

  constructor(pod: Pod, options: DrainOptions, report: Report) {
    this.pod = pod;
    this.#options = options;
    this.#report = report;
    this.settled = new Promise((resolve) => {
      this.#resolve = resolve;
    });
  }

  get #id(): { namespace: string; name: string } {
    return { namespace: this.pod.metadata.namespace, name: this.pod.metadata.name };
  }

  /** Whether the API server has answered for it yet. */
  get tried(): boolean {
    return this.#accepted || this.#obstacle !== undefined || this.terminating;
  }

  get terminating(): boolean {
    return this.#accepted || Boolean(this.pod.metadata.deletionTimestamp);
  }

  /** The first result stands. */
  settle(result: DrainedPod["result"], reason?: string): void {
    if (this.result) return;
    this.result = { ...this.#id, result, ...(reason && { reason: printable(reason) }) };
    this.#report({ type: "done", ...this.result });
    this.#resolve();
  }

  /** The pod no longer exists. */
  async vanished(): Promise<void> {
    // The watch can be quicker than the reply to our own request.
    await this.#request?.catch(() => {});
    const removed = this.#options.disableEviction ? "deleted" : "evicted";
    this.settle(this.#accepted ? removed : "gone");
  }

  /** Ends the wait for a pod that is still there. */
  giveUp(why: string): void {
    const { finalizers = [] } = this.pod.metadata;
    const held = finalizers.length > 0 ? ` (finalizers: ${finalizers.join(", ")})` : "";
    if (this.terminating) this.settle("unconfirmed", `${why} while it was terminating${held}`);
    else this.settle("blocked", this.#obstacle ? `${this.#obstacle}; ${why}` : why);
  }

  /** Asks for the pod's removal until that is accepted, needless or hopeless. */
  async start(client: Client, limit: LimitFunction, signal: AbortSignal): Promise<void> {
    const dryRun = dryRunMode(this.#options) !== undefined;
    let faultySince: number | undefined;
    for (let attempt = 1; ; attempt++) {
      const answer = await limit(() => this.#ask(client, attempt > 1, signal));
      if (!answer) return;
      if (answer.kind === "accepted") {
        if (dryRun) this.settle("would-evict");
        else if (!this.result) this.#report({ type: "terminating", ...this.#id });
        return;
      }
      const waits = answer.kind === "wait";
      const reason = waits ? answer.reason : answer.error.message;
      faultySince = waits ? undefined : (faultySince ?? Date.now());
      const lasting = faultySince !== undefined && Date.now() - faultySince > OUTAGE_MS;
      if (waits ? dryRun : !answer.passing || lasting) {
        // One that is on its way out all the same only needs waiting for.
        if (dryRun || !this.terminating) this.settle("blocked", reason);
        return;
      }
      if (waits || answer.error.code !== "conflict") this.#wait(reason, waits && answer.budget);
      await sleep(retryDelayMs(waits ? answer : answer.error, attempt), signal);
    }
  }

  #wait(reason: string, budget: string | false | undefined): void {
    if (this.result || reason === this.#obstacle) return;
    this.#obstacle = reason;
    const progress = { ...this.#id, reason: printable(reason), ...(budget && { budget }) };
    this.#report({ type: "waiting", ...progress });
  }

  /** Undefined once there is nothing left to ask for. */
  async #ask(client: Client, again: boolean, signal: AbortSignal): Promise<Answer | undefined> {
    const options = { ...this.#options, signal };
    try {
      // A budget is checked before the UID, so a refusal can hide a replaced pod, and evicting
      // a replaced pod uses up its budget even though it fails.
      if (this.result || (again && !(await this.#exists(client, signal)))) return undefined;
      const { deletionTimestamp } = this.pod.metadata;
      if (deletionTimestamp && graceSeconds(this.pod, options, Date.now()) === undefined) {
        return { kind: "accepted" };
      }
      const request = evict(client, this.pod, options).then((answer) => {
        this.#accepted = answer.kind === "accepted" && !dryRunMode(options);
        return answer;
      });
      this.#request = request;
      const answer = await request;
      const missing = answer.kind === "fault" && answer.error.code === "not-found";
      return missing && !(await this.#exists(client, signal)) ? undefined : answer;
    } catch (error) {
      if (signal.aborted || !(error instanceof NodeGroupsError)) throw error;
      return { kind: "fault", error, passing: isTransient(error) };
    }
  }

  async #exists(client: Client, signal: AbortSignal): Promise<boolean> {
    const current = await client.find<Pod>(podPath(this.pod), { signal });
    if (current?.metadata.uid === this.pod.metadata.uid) this.pod = current;
    else await this.vanished();
    return !this.result;
  }
}
