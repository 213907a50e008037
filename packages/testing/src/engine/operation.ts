import type { Behaviour, SimulatedOperation } from "./types.js";
import type { CloudError, Vm } from "./vm.js";

/** What is left to do after a write is accepted. */
export interface Work {
  readonly type: SimulatedOperation["type"];
  /** How many VMs a resize set out to launch, and how many of them are not listed yet. */
  readonly launches?: number;
  readonly unlisted?: number;
  readonly stuck?: boolean;
  /** The VMs that it starts. */
  readonly starts?: readonly Vm[] | undefined;
  /** In place of the group's `operationMs`. */
  readonly takesMs?: number | undefined;
  /** Does it, and returns why it failed if it did. */
  complete(): CloudError | undefined;
  abandon(): void;
}

/** What an operation needs of its group. */
interface Owner {
  readonly behaviour: Behaviour;
  retire(operation: Operation): void;
  publish(at: number): void;
}

export interface Operation<G extends Owner = Owner> extends SimulatedOperation {
  readonly group: G;
  readonly work: Work;
  readonly startedAt: number;
  status: SimulatedOperation["status"];
  endedAt?: number;
  error?: CloudError | undefined;
  /** It failed, and the group lists each VM that it did not deliver. */
  leftFailed?: boolean;
}

/** Ends the operations that are due. There are no timers: every look at the cloud calls this. */
export function advance(active: ReadonlySet<Operation>): void {
  const now = Date.now();
  for (const operation of active) {
    const dueAt =
      operation.startedAt + (operation.work.takesMs ?? operation.group.behaviour.operationMs ?? 0);
    if (dueAt <= now) end(operation, dueAt);
  }
}

export function end(operation: Operation, at: number): void {
  if (operation.work.stuck) return;
  operation.group.retire(operation);
  const error = operation.work.complete();
  if (operation.status === "running") {
    operation.status = error ? "failed" : "succeeded";
    operation.error = error;
    operation.leftFailed = error && operation.group.behaviour.launchFailure?.leavesFailed;
    operation.endedAt = at;
  }
  operation.group.publish(at);
}

export function cancel(operation: Operation, work: "dropped" | "done"): void {
  if (operation.status !== "running" || operation.work.stuck) return;
  operation.status = "canceled";
  operation.endedAt = Date.now();
  if (work === "done") return;
  operation.group.retire(operation);
  operation.work.abandon();
}
