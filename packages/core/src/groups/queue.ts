import { randomUUID } from "node:crypto";
import { amend } from "../calls/failures.js";
import { cancelledInFlight, type Sender } from "../client/write.js";
import { NodeGroupsError } from "../contract/errors.js";
import type { Backlog, DeleteOptions, Instance, QueuedWrite } from "../contract/provider.js";
import { finder, type Vm } from "../gate/state.js";
import { plural } from "../parse/text.js";
import { refusePlaceholders } from "../reconcile/placeholders.js";
import { whyHeld } from "../reconcile/plan-size.js";
import {
  addRequest,
  changeRequest,
  defer,
  dropVms,
  endRequest,
  findRequest,
  forgetRequests,
} from "../reconcile/requests.js";
import type { Request } from "../reconcile/state.js";
import type { Wait, Write } from "../reconcile/steps.js";
import {
  isParking,
  keysOf,
  lagsBehindJournal,
  openRequests,
  queued,
  unwanted,
  whyNeverLowered,
} from "../reconcile/view.js";
import type { TrackedGroup } from "./tracked-group.js";

/** Whoever made a request. One that the loop made for itself has none. */
interface Caller {
  /** The VMs that it named, which are all that the gate lets its request delete. */
  readonly named: readonly Vm[];
  readonly spare: DeleteOptions["spare"];
  readonly onWouldPark: DeleteOptions["onWouldPark"];
  /** It was told at once that the request was made, so nobody can cancel it. */
  readonly isDetached: boolean;
  mustWait(): void;
  resolve(): void;
  reject(error: unknown): void;
}

export function newRequestId(): string {
  return randomUUID().slice(0, 8);
}

/** A group's open requests and their callers: how a request comes in, and how it ends. */
export class RequestQueue {
  /** The write that is on its way. The step runner sets it. */
  inFlight:
    | { readonly request: string; readonly write: Write; readonly sender: Sender }
    | undefined;
  /** When the loop last had a read or an acceptance from the cloud. */
  heardAt = Number.NEGATIVE_INFINITY;
  /** A caller has asked for a write. Until then, this may be a program that only watches. */
  hasBeenAsked = false;
  readonly #group: TrackedGroup;
  readonly #onChange: () => void;
  readonly #callers = new Map<string, Caller>();
  /** Why each request waits, once it has had to. */
  readonly #reasons = new Map<string, string>();
  #refusal: NodeGroupsError | undefined;

  constructor(group: TrackedGroup, onChange: () => void) {
    this.#group = group;
    this.#onChange = onChange;
  }

  /** Resolves when the request has ended, or with `defer` once it has been checked against memory. */
  async add(asked: Request, options: DeleteOptions): Promise<void> {
    const group = this.#group;
    const { client } = group;
    const dryRun = options.checkOnly ? "check" : options.dryRun === true || client.settings.dryRun;
    const isDetached = options.defer === true && !dryRun;
    const signal = isDetached ? undefined : options.signal;
    const request: Request = { ...asked, dryRun };
    options.signal?.throwIfAborted();
    client.checkOpen();
    if (isDetached) group.checkWritable();
    const state = addRequest(group.state, request);
    group.update(isDetached ? defer(state, request, client.clock()) : state);
    this.hasBeenAsked ||= !dryRun;
    // A deferred decrease needs no cloud. A later refresh gives the capacity back.
    if (isDetached && request.kind === "decrease") return this.finish(request);

    const [mustWait, ended] = [withResolvers(), withResolvers()];
    const { resolve, reject } = ended;
    const named = request.kind === "delete" ? request.vms : [];
    const caller = {
      named,
      spare: options.spare,
      onWouldPark: options.onWouldPark,
      isDetached,
      mustWait: mustWait.resolve,
      resolve,
      reject,
    };
    this.#callers.set(request.id, caller);
    const cancel = (): void => this.#cancel(request.id, signal?.reason);
    signal?.addEventListener("abort", cancel);
    this.#onChange();
    if (!dryRun) options.onQueued?.(this.#queuedWrite(request.id, mustWait.promise));
    const done = ended.promise.finally(() => signal?.removeEventListener("abort", cancel));
    // The failure of a deferred request is in the next report.
    return isDetached ? void done.catch(() => {}) : done;
  }

  namedBy({ id }: Request): readonly Vm[] {
    return this.#callers.get(id)?.named ?? [];
  }

  wouldPark({ id }: Request, instanceId: string): void {
    this.#callers.get(id)?.onWouldPark?.(instanceId);
  }

  /** After a fresh read, the plan may work on these. A delete's caller may spare VMs first. */
  open(ids: ReadonlySet<string>): void {
    let { state } = this.#group;
    for (const request of openRequests(state).filter(({ id }) => ids.has(id))) {
      const spare = this.#callers.get(request.id)?.spare;
      if (request.kind === "delete" && spare) {
        state = dropVms(
          state,
          request,
          request.vms.filter(({ id }) => spare(id)),
        );
      }
      if (request.status === "new") state = changeRequest(state, request, { status: "open" });
    }
    this.#group.update(state);
  }

  wait(id: string, { reason }: Pick<Wait, "reason">): void {
    const { client, state } = this.#group;
    const level = this.#reasons.has(id) ? "debug" : "info";
    const message = `waiting to ${findRequest(state, id)?.what}: ${reason}`;
    client.settings.logger[level]({ cloud: client.cloud, group: state.id }, message);
    this.#reasons.set(id, reason);
    this.#callers.get(id)?.mustWait();
  }

  finish(request: Request): void {
    const { client, state } = this.#group;
    const withdrawn = this.#withdrawn();
    const withdrew =
      request.kind === "decrease"
        ? request.count
        : request.kind === "delete" && request.placeholders.length;
    if (request.kind === "decrease") this.#refusal = undefined;
    if (withdrew && withdrawn && !request.dryRun) {
      client.settings.logger.info(
        { cloud: client.cloud, group: state.id },
        `withdrawing ${plural(withdrew, "unmet node")} of ${state.id}; ` +
          `${withdrawn.never ? "the cloud's size stays" : "a later refresh lowers the cloud's size"}, because ${withdrawn.reason}`,
      );
    }
    this.#end(request)?.resolve();
  }

  /** `write` is the one that failed, if any did. */
  fail(request: Request, error: NodeGroupsError, write?: Write): void {
    const group = this.#group;
    const { state, reporter, client } = group;
    const { code, cloudCode = code, message } = error;
    if (!request.dryRun) reporter.requestFailed(request.what, error);
    if (request.kind === "increase") {
      const nodes = queued(state, request);
      const cause = { code: cloudCode, message, outOfResources: code === "out-of-resources" };
      if (request.deferred) {
        group.update(refusePlaceholders(state, nodes, cause, client.clock()));
        reporter.problem(code, `${plural(nodes.length, "node")} of ${state.id} failed: ${message}`);
      }
      if (request.deferred || cause.outOfResources)
        reporter.scaleUpFailed(group, nodes.length, cause);
      const made = request.admitted && !request.deferred ? request.count - nodes.length : 0;
      const said = `${message} ${made} of ${request.count} VMs were accepted.`;
      // Its nodes may have gone in another request's size, which had no reply.
      const isInDoubt = code !== "outcome-unknown" && nodes.some(({ unsure }) => unsure === true);
      const doubt = `${message} An earlier write for it may or may not have taken effect; refresh to see.`;
      if (isInDoubt)
        this.#end(request)?.reject(amend(error, { code: "outcome-unknown", message: doubt }));
      else this.#end(request)?.reject(made > 0 ? amend(error, { message: said }) : error);
    } else if (request.kind === "decrease") {
      if (request.deferred) {
        const lasts = !["unavailable", "throttled", "outcome-unknown"].includes(code);
        this.#refusal = lasts ? error : undefined;
        reporter.problem(code, `A deferred write to ${state.id} failed: ${message}`);
      }
      this.#end(request)?.reject(error);
    } else {
      const refused =
        write?.kind === "delete" ? request.vms.filter(finder(write.members)) : request.vms;
      for (const { id } of request.deferred ? refused : []) {
        reporter.problem(code, `Deleting ${id} failed, so it is back in ${state.id}: ${message}`);
      }
      // One VM that is refused for good does not keep the others of a deferred delete.
      if (request.deferred && refused.length < request.vms.length) {
        group.update(dropVms(state, request, refused));
      } else this.#end(request)?.reject(amend(error, { deleted: request.deleted }));
    }
  }

  /** Ends every request, as when the provider closes. */
  failAll(error: unknown): void {
    const { client, state } = this.#group;
    for (const request of openRequests(state)) {
      if (request.deferred && client.closed) {
        client.settings.logger.warn({ group: state.id }, `Closed before it could ${request.what}.`);
      }
      this.#cancel(request.id, error);
    }
  }

  /** Drops every request that nobody is awaiting, and forgets what was withdrawn. */
  dropDeferred(): void {
    const isAwaited = ({ id }: Request): boolean => this.#callers.get(id)?.isDetached === false;
    for (const request of openRequests(this.#group.state)) {
      if (!isAwaited(request)) this.#end(request)?.resolve();
    }
    this.#group.update(forgetRequests(this.#group.state, isAwaited));
  }

  backlog(): Backlog {
    const writes = openRequests(this.#group.state).map(({ id, what, deferred, askedAt }) => {
      const reason = this.#reasons.get(id);
      const state = deferred ? "deferred" : reason ? "held" : "in-flight";
      return { what, state, ageMs: Math.round(performance.now() - askedAt), reason } as const;
    });
    return {
      writes,
      lagging: lagsBehindJournal(this.#group.state),
      ...(isParking(this.#group.state, this.#group.client.clock()) && { parking: true }),
      withdrawn: this.#withdrawn(),
      refusal: this.#refusal,
    };
  }

  #withdrawn(): Backlog["withdrawn"] {
    const { state } = this.#group;
    const nodes = unwanted(state).length;
    if (nodes === 0) return undefined;
    const never = whyNeverLowered(state);
    return { nodes, never: never !== undefined, reason: never ?? whyHeld(state).reason };
  }

  #queuedWrite(id: string, mustWait: Promise<void>): QueuedWrite {
    const group = this.#group;
    return {
      mustWait,
      instances: (): Instance[] =>
        keysOf(group.state, id).flatMap((key) => group.byKey.get(key) ?? []),
      defer: () => {
        const request = findRequest(group.state, id);
        if (!request || request.status === "done" || request.deferred) return true;
        const isChecked = this.#reasons.has(id) || this.heardAt >= request.askedAt;
        const isResizing = this.inFlight?.request === id && this.inFlight.write.kind === "resize";
        if (!isChecked || isResizing) return false;
        try {
          group.update(defer(group.state, request, group.client.clock()));
          return true;
        } catch {
          return false;
        }
      },
    };
  }

  /** A caller who cancels must still learn what went, or may have. */
  #cancel(id: string, reason: unknown): void {
    const request = findRequest(this.#group.state, id);
    if (!request || request.status === "done") return;
    const inDoubt = this.inFlight?.request === id && this.inFlight.sender.inDoubt;
    let error = inDoubt ? cancelledInFlight() : reason;
    if (request.kind === "delete") {
      const { deleted } = request;
      if (error instanceof NodeGroupsError) error = amend(error, { deleted });
      else if (deleted.length > 0) {
        error = new NodeGroupsError("unavailable", "Cancelled part of the way through.", {
          deleted,
        });
      }
    }
    this.#end(request)?.reject(error);
    this.#onChange();
  }

  #end(request: Request): Caller | undefined {
    const caller = this.#callers.get(request.id);
    this.#callers.delete(request.id);
    this.#reasons.delete(request.id);
    this.#group.update(endRequest(this.#group.state, request));
    return caller;
  }
}

/** `Promise.withResolvers` needs Node 22. */
function withResolvers(): {
  promise: Promise<void>;
  resolve(): void;
  reject(error: unknown): void;
} {
  let settle = { resolve: (): void => {}, reject: (_: unknown): void => {} };
  const promise = new Promise<void>((resolve, reject) => {
    settle = { resolve, reject };
  });
  return { promise, ...settle };
}
