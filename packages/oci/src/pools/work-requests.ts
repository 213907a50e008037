import type { InstanceError } from "@nodegroups/core";
import {
  Cache,
  type Call,
  cloudFailure,
  type LaunchFailure,
  type Operation,
} from "@nodegroups/core/driver";
import { launchError } from "../api/errors.js";
import { type OciGroup, stateOf } from "./group.js";
import { descends, type Increase, inFlight, newestFirst, type WorkRequest } from "./history.js";

/** One service's work requests. Its reads are not retried, since the next refresh asks again. */
export interface WorkRequestSource {
  /** The operations that launch VMs or set a pool's size. */
  readonly resizes: RegExp;
  /** Completes "They need …". */
  readonly permission: string;
  list(
    group: OciGroup,
    page: string | undefined,
    call: Call,
  ): Promise<{ readonly items: readonly WorkRequest[]; readonly opcNextPage?: string }>;
  get(id: string, call: Call): Promise<WorkRequest>;
  errors(id: string, group: OciGroup, call: Call): Promise<readonly unknown[]>;
}

const ERRORS_TTL_MS = 3_600_000;
const MOST_PAGES = 50;
const MOST_REMEMBERED = 1000;
const CANCELED: InstanceError = {
  code: "Canceled",
  message: "Its work request was cancelled.",
  outOfResources: false,
};

/** What work requests add to a pool's own state. They need a permission of their own. */
export class WorkRequests {
  readonly #source: WorkRequestSource;
  readonly #errors = new Cache<InstanceError>(ERRORS_TTL_MS);
  /** Our deletes and decreases. OKE calls them updates too, but they say nothing about a launch. */
  readonly #shrinks = new Set<string | undefined>();
  /** By pool: the work requests last listed, and our latest increase. */
  readonly #listed = new Map<string, Increase["after"]>();
  readonly #increases = new Map<string, Increase>();
  /** Updates that still show as running, though the reconcile that followed them has failed. */
  readonly #overtaken = new Set<string | undefined>();
  #warned = false;

  constructor(source: WorkRequestSource) {
    this.#source = source;
  }

  /** Whether VMs may still come, and whether the newest launch failed. It never fails a read. */
  async progress(
    group: OciGroup,
    { busy, short }: { readonly busy: boolean; readonly short: boolean },
    call: Call,
  ): Promise<{ launching: boolean; mayBeDeleting?: boolean; failure?: LaunchFailure }> {
    const history = await this.#readHistory(group, call);
    this.#forgetOldShrinks(group, history);
    const at = history.findIndex((request) => this.#isResize(request));
    const newest = history[at];
    if (!newest?.id || stateOf(newest.status) !== "FAILED") {
      const failure = short && newest ? await this.#shortageSoFar(newest, group, call) : undefined;
      const launching = busy || history.some(inFlight);
      return { launching, mayBeDeleting: this.#onlyShrinks(history), ...(failure && { failure }) };
    }
    // An earlier launch may still deliver, unlike the update that a failed reconcile belongs to.
    const launching = history.some(
      (request, index) =>
        inFlight(request) && (index < at || request.operationType === newest.operationType),
    );
    for (const { id } of launching ? [] : history.filter(inFlight)) {
      this.#overtaken.add(id);
      trim(this.#overtaken);
    }
    const error = await this.#cause(newest.id, group, call);
    return {
      launching,
      mayBeDeleting: this.#onlyShrinks(history),
      failure: { id: newest.id, error },
    };
  }

  /** `idle`: the pool's work requests can be read, and show that every attempt has ended. */
  async activity(group: OciGroup, call: Call): Promise<{ idle: boolean; mayBeDeleting: boolean }> {
    const history = await this.#readHistory(group, call);
    const idle = history.length > 0 && !history.some(inFlight);
    return { idle, mayBeDeleting: this.#onlyShrinks(history) };
  }

  #onlyShrinks(history: readonly WorkRequest[]): boolean {
    return history.length > 0 && !history.some((one) => inFlight(one) && this.#isResize(one));
  }

  /** Notes a write, and follows it if its reply named a work request. */
  follow(id: string | undefined, group: OciGroup, write: "grow" | "shrink" | "remove"): Operation {
    const after = this.#listed.get(group.key);
    if (write !== "grow") {
      if (id) this.#shrinks.add(id);
    } else if (after) this.#increases.set(group.key, { id, after });
    trim(this.#shrinks);
    trim(this.#increases);
    if (!id) return {};
    return {
      reference: id,
      poll: async (call) => {
        if (write === "grow" && this.#overtaken.has(id)) return { status: "superseded" };
        const status = stateOf((await this.#source.get(id, call)).status);
        if (status === "SUCCEEDED") return { status: "succeeded" };
        if (status === "FAILED")
          return { status: "failed", error: await this.#cause(id, group, call) };
        if (status !== "CANCELED") return { status: "running" };
        // A superseded delete would be sent again, which might lower the size a second time.
        return write === "remove"
          ? { status: "failed", error: CANCELED }
          : { status: "superseded" };
      },
    };
  }

  /** One that succeeded before a listed increase of ours can no longer pass for the newest. */
  #forgetOldShrinks(group: OciGroup, history: readonly WorkRequest[]): void {
    const increase = this.#increases.get(group.key);
    if (!increase?.id || !history.some(({ id }) => id === increase.id)) return;
    for (const { id, status } of history) {
      if (increase.after.has(id) && stateOf(status) === "SUCCEEDED") this.#shrinks.delete(id);
    }
  }

  #isResize({ id, operationType = "" }: WorkRequest): boolean {
    return this.#source.resizes.test(operationType) && !this.#shrinks.has(id);
  }

  #readHistory(group: OciGroup, call: Call): Promise<WorkRequest[]> {
    return this.#history(group, call).catch((error: unknown) => {
      this.#warn(error, call);
      return [];
    });
  }

  /** Newest first. An old pool has a long history, so this stops once the rest must be older. */
  async #history(group: OciGroup, call: Call): Promise<WorkRequest[]> {
    const requests: WorkRequest[] = [];
    let page: string | undefined;
    for (let pages = 0; pages < MOST_PAGES; pages++) {
      const reply = await this.#source.list(group, page, call);
      requests.push(...reply.items);
      page = reply.opcNextPage;
      if (page && !(descends(requests) && requests.some((one) => this.#isResize(one)))) continue;
      this.#listed.set(group.key, new Set(requests.map(({ id }) => id)));
      trim(this.#listed);
      return newestFirst(requests, this.#increases.get(group.key));
    }
    // The newest may be among those not read, and an old failure must not pass for it.
    return [];
  }

  /** A launch can keep trying long after it has met a limit. It may still deliver. */
  async #shortageSoFar(
    request: WorkRequest,
    group: OciGroup,
    call: Call,
  ): Promise<LaunchFailure | undefined> {
    const { id } = request;
    if (!id || stateOf(request.status) !== "IN_PROGRESS") return undefined;
    try {
      const error = launchError(await this.#source.errors(id, group, call));
      return error.outOfResources ? { id, error } : undefined;
    } catch (error) {
      this.#warn(error, call);
      return undefined;
    }
  }

  async #cause(id: string, group: OciGroup, call: Call): Promise<InstanceError> {
    try {
      return await this.#errors.get(id, async () =>
        launchError(await this.#source.errors(id, group, call)),
      );
    } catch (error) {
      this.#warn(error, call);
      return launchError([{ message: `Work request ${id} failed; its errors could not be read.` }]);
    }
  }

  #warn(error: unknown, call: Call): void {
    const { code, message } = cloudFailure(error);
    if (this.#warned) return;
    this.#warned = true;
    call.logger.warn(
      { code },
      `Cannot read work requests, so a failed launch may go unseen. They need ${this.#source.permission}. ${message}`,
    );
  }
}

/** Drops the oldest entry of a collection that has grown too large. */
function trim<K>(remembered: Set<K> | Map<K, unknown>): void {
  if (remembered.size > MOST_REMEMBERED) remembered.delete(remembered.keys().next().value as K);
}
