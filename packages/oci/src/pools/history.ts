import { stateOf } from "./group.js";

export interface WorkRequest {
  readonly id?: string | undefined;
  readonly operationType?: string | undefined;
  readonly status?: string | undefined;
  readonly timeAccepted?: unknown;
  readonly timeStarted?: unknown;
  readonly timeFinished?: unknown;
}

/** Our latest increase of a pool, which orders its work requests where their times cannot. */
export interface Increase {
  readonly id: string | undefined;
  /** The work requests that were listed just before it. */
  readonly after: ReadonlySet<string | undefined>;
}

const LATEST = Number.MAX_SAFE_INTEGER;

export function inFlight(request: WorkRequest): boolean {
  return ["ACCEPTED", "IN_PROGRESS", "CANCELING"].includes(stateOf(request.status));
}

/** Times are whole seconds and may be null, so a resize and its failure often tie. */
export function newestFirst(
  requests: readonly WorkRequest[],
  increase: Increase | undefined,
): WorkRequest[] {
  const age = (request: WorkRequest): number[] => {
    const since = increase !== undefined && !increase.after.has(request.id);
    const running = inFlight(request);
    return [
      began(request) ?? (since || running ? LATEST : 0),
      Number(since) + Number(since && request.id !== increase.id),
      time(request.timeFinished) ?? (running ? LATEST : 0),
      // A reconcile follows the update that caused it.
      Number(/RECONCILE/i.test(request.operationType ?? "")),
    ];
  };
  return requests
    .map((request) => ({ request, age: age(request) }))
    .sort((a, b) => b.age.map((value, at) => value - (a.age[at] ?? 0)).find(Boolean) ?? 0)
    .map(({ request }) => request);
}

/** Whether the service evidently lists the newest first, so that later pages are older. */
export function descends(requests: readonly WorkRequest[]): boolean {
  const times = requests.flatMap((request) => began(request) ?? []);
  return times[0] !== times.at(-1) && times.every((each, at) => each <= (times[at - 1] ?? each));
}

function began({ timeAccepted, timeStarted, timeFinished }: WorkRequest): number | undefined {
  return time(timeAccepted ?? timeStarted ?? timeFinished);
}

function time(value: unknown): number | undefined {
  return Date.parse(String(value)) || undefined;
}
