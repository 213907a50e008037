import type { InstanceError } from "@nodegroups/core";
import { Cache, type Call, type LaunchFailure, type Operation } from "@nodegroups/core/driver";
import { cloudFailure, launchError } from "../api/errors.js";
import { type OciGroup, stateOf } from "./group.js";

interface WorkRequest {
  readonly id?: string | undefined;
  readonly operationType?: string | undefined;
  readonly status?: string | undefined;
  readonly timeAccepted?: unknown;
  readonly timeStarted?: unknown;
  readonly timeFinished?: unknown;
}

/** One service's work requests. Its reads are not retried, since the next refresh asks again. */
interface WorkRequestSource {
  /** The operations that launch VMs or set a pool's size. */
  readonly resizes: RegExp;
  /** The IAM permission that reading them takes. */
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
  #warned = false;

  constructor(source: WorkRequestSource) {
    this.#source = source;
  }

  /** Whether VMs may still come, and whether the newest launch failed. It never fails a read. */
  async progress(
    group: OciGroup,
    busy: boolean,
    call: Call,
  ): Promise<{ launching: boolean; failure?: LaunchFailure }> {
    const history = await this.#history(group, call).catch((error: unknown) => {
      this.#warn(error, call);
      return [];
    });
    const at = history.findIndex((request) => this.#isResize(request));
    const newest = history[at];
    if (!newest?.id || stateOf(newest.status) !== "FAILED") {
      return { launching: busy || history.some(inFlight) };
    }
    return {
      // An earlier launch may still deliver, unlike the update that a failed reconcile belongs to.
      launching: history.some(
        (request, index) =>
          inFlight(request) && (index < at || request.operationType === newest.operationType),
      ),
      failure: { id: newest.id, error: await this.#cause(newest.id, group, call) },
    };
  }

  /** Follows a write, if its reply named a work request. */
  follow(id: string | undefined, group: OciGroup, write: "grow" | "shrink" | "remove"): Operation {
    if (!id) return {};
    if (write !== "grow") this.#shrinks.add(id);
    if (this.#shrinks.size > MOST_REMEMBERED)
      this.#shrinks.delete(this.#shrinks.keys().next().value);
    return {
      poll: async (call) => {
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

  #isResize({ id, operationType = "" }: WorkRequest): boolean {
    return this.#source.resizes.test(operationType) && !this.#shrinks.has(id);
  }

  /** Newest first. An old pool has a long history, so this stops once the rest must be older. */
  async #history(group: OciGroup, call: Call): Promise<WorkRequest[]> {
    const requests: WorkRequest[] = [];
    let page: string | undefined;
    for (let pages = 0; pages < MOST_PAGES; pages++) {
      const reply = await this.#source.list(group, page, call);
      requests.push(...reply.items);
      page = reply.opcNextPage;
      const sorted = requests.toSorted(newestFirst);
      const descending =
        sorted.every((request, index) => request === requests[index]) &&
        newestFirst(sorted[0] ?? {}, sorted.at(-1) ?? {}) < 0;
      const found = sorted.some((request) => this.#isResize(request));
      if (!page || (descending && found)) return sorted;
    }
    // The newest may be among those not read, and an old failure must not pass for it.
    return [];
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
      `Cannot read work requests, so a failed launch may go unseen. They need "${this.#source.permission}". ${message}`,
    );
  }
}

function inFlight(request: WorkRequest): boolean {
  return ["ACCEPTED", "IN_PROGRESS", "CANCELING"].includes(stateOf(request.status));
}

/** Times are whole seconds, or null where a request has not got that far. */
function newestFirst(a: WorkRequest, b: WorkRequest): number {
  const times = (request: WorkRequest): number[] => {
    const { timeAccepted, timeStarted, timeFinished } = request;
    const unknown = inFlight(request) ? Number.MAX_SAFE_INTEGER : 0;
    const began = timeAccepted ?? timeStarted ?? timeFinished;
    return [began, timeFinished].map((time) => Date.parse(String(time)) || unknown);
  };
  const [aBegan = 0, aEnded = 0] = times(a);
  const [bBegan = 0, bEnded = 0] = times(b);
  return bBegan - aBegan || bEnded - aEnded;
}
