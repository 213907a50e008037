import { randomUUID } from "node:crypto";
import { sleep } from "../calls/abort.js";
import { amend, cloudFailure, messageOf } from "../calls/failures.js";
import { isBusy, lostRace, Sender } from "../client/write.js";
import type { Call, Member, Operation } from "../contract/driver.js";
import { NodeGroupsError } from "../contract/errors.js";
import type { V1NodeLike } from "../contract/provider.js";
import { finder } from "../gate/state.js";
import type { Change } from "./lag.js";
import type { AcceptedWrite, Observer } from "./observer.js";
import type { Observation } from "./target.js";

/** A write that is on its way is never cancelled: its reply says what there is to clear away. */
const NEVER_ABORTED = new AbortController().signal;

type Reply = Operation & { readonly member?: Member };

export interface WriteRequest extends Pick<AcceptedWrite, "type" | "vm" | "repeats"> {
  /** Completes "The request to …". */
  readonly what: string;
  send(call: Call, isResend: boolean): Promise<Reply>;
  shows(observation: Observation, vm: Member | undefined): boolean;
  /** It may launch a VM. */
  readonly grows: boolean;
  /** The cloud would not do it twice, so a second copy may tell what became of the first. */
  readonly resendable: boolean;
}

/** Drains the Nodes that `isOurs` picks. It throws if pods remain on one. */
export type Drain = (isOurs: (node: V1NodeLike) => boolean, signal: AbortSignal) => Promise<void>;

/** Writes through the driver, with no gate between. */
export class Writer {
  /** The first time that the cloud turned a write down because it was busy. */
  busy: { readonly what: string; readonly refusal: NodeGroupsError } | undefined;
  /** A VM may have been created whose name never came back. */
  lostCreation = false;
  /** Launches that had no reply, and that may yet land. */
  readonly #unanswered: Pick<Change, "what" | "shows">[] = [];
  readonly #observer: Observer;
  #lastSize: AcceptedWrite | undefined;
  readonly #drain: Drain | undefined;
  #drainFailure: NodeGroupsError | undefined;

  constructor(observer: Observer, drain: Drain | undefined) {
    this.#drain = drain;
    this.#observer = observer;
  }

  get hasWritten(): boolean {
    return this.#observer.writes.length > 0 || this.#unanswered.length > 0;
  }

  /** Forgets those that the last read shows, and returns the rest. */
  unanswered(): string[] {
    const open = this.#unanswered.filter(({ shows }) => !shows(this.#observer.observation));
    this.#unanswered.splice(0, this.#unanswered.length, ...open);
    return open.map(({ what }) => what);
  }

  /** Each size carries the newest ETag, so that a copy of it which arrives late is refused. */
  async setSize(size: number): Promise<AcceptedWrite> {
    const observer = this.#observer;
    const unshown = (): AcceptedWrite | undefined =>
      this.#lastSize?.change.shown ? undefined : this.#lastSize;
    await observer.until(
      "the new ETag to show",
      () => !unshown() || !!unshown()?.operation.etag || !observer.group.etag,
    );
    const etag = (): string | undefined => unshown()?.operation.etag ?? observer.group.etag;
    // A 412 on the first write is not our lag: the group is no longer as it was read.
    return this.sendWhenFree(() => this.resizeRequest(size, etag()), this.hasWritten);
  }

  resizeRequest(size: number, etag: string | undefined): WriteRequest {
    const { client, group } = this.#observer;
    const to = { size, etag, token: randomUUID() };
    const grows = size > 0 && size >= group.size;
    return {
      type: "resize",
      what: `set the size to ${size}`,
      send: (call) => client.driver.setSize(group, to, call),
      shows: (observation) =>
        grows ? observation.group.size >= size : observation.group.size <= size,
      grows,
      resendable: etag !== undefined || group.retryTokens === true,
    };
  }

  createRequest(): WriteRequest {
    const { client, group, writes } = this.#observer;
    const token = randomUUID();
    const known = new Set(writes.map(({ vm }) => vm?.key));
    return {
      type: "create",
      what: "create a VM",
      async send(call, resend) {
        if (client.driver.create) return client.driver.create(group, { token, resend }, call);
        throw new NodeGroupsError("unsupported", `The ${client.cloud} driver cannot create VMs.`);
      },
      shows: ({ members }, vm) =>
        members.some(({ key }) => (vm ? key === vm.key : !known.has(key))),
      grows: true,
      resendable: true,
    };
  }

  /** It carries no ETag, which would hide what the cloud does with a repeat. */
  deleteRequest(vm: Member, token: string = randomUUID(), direct?: boolean): WriteRequest {
    const { client, group } = this.#observer;
    return {
      type: "delete",
      vm,
      what: `delete ${vm.name ?? vm.id}`,
      send: (call) => client.driver.remove(group, { members: [vm], token, direct }, call),
      shows: ({ members }) => (finder(members)(vm)?.state ?? "deleting") === "deleting",
      grows: false,
      resendable: false,
    };
  }

  /**
   * Comes before each write that may remove a VM. It drains every VM of the group, since a cloud that
   * breaks an assumption may remove any of them. Once it has failed, it keeps failing at once.
   */
  async drain(): Promise<void> {
    const { client, observation, writes, signal } = this.#observer;
    const vms = [...observation.members, ...writes.flatMap(({ vm }) => vm ?? [])];
    const isOurs = (node: V1NodeLike): boolean => {
      const found = client.driver.identify(node);
      return found !== undefined && "key" in found && vms.some(({ key }) => key === found.key);
    };
    if (this.#drainFailure) throw this.#drainFailure;
    try {
      await this.#drain?.(isOurs, signal);
    } catch (error) {
      signal.throwIfAborted();
      const message = `The trial's VMs are kept, since they could not be drained. ${messageOf(error)}`;
      this.#drainFailure = new NodeGroupsError("conflict", message);
      throw this.#drainFailure;
    }
  }

  /** Sends it when the cloud will have it. With `rereads`, a stale ETag is a reason to wait too. */
  async sendWhenFree(request: () => WriteRequest, rereads = false): Promise<AcceptedWrite> {
    const observer = this.#observer;
    let write: AcceptedWrite | undefined;
    let behind: readonly AcceptedWrite[] = [];
    await observer.until(`the cloud to ${request().what}`, async () => {
      if (behind.some(({ outcome }) => outcome.status === "running")) return false;
      const next = request();
      if (!next.grows) await this.drain();
      try {
        write = await this.sendOnce(next);
      } catch (thrown) {
        const refusal = cloudFailure(thrown);
        if (isBusy(observer.client.driver, refusal, observer.running().length > 0)) {
          if (this.hasWritten) this.busy ??= { what: next.type, refusal };
          behind = observer.running();
        } else if (refusal.code === "throttled") {
          await sleep(Math.min(refusal.retryAfterMs ?? 1000, 60_000), observer.signal);
        } else if (!rereads || !lostRace(refusal)) throw refusal;
      }
      return write !== undefined;
    });
    return write as AcceptedWrite;
  }

  /** A lost reply throws, since what follows would prove nothing. Its write is still followed. */
  async sendOnce(request: WriteRequest): Promise<AcceptedWrite> {
    const from = performance.now();
    const sender = new Sender(this.#observer.client, NEVER_ABORTED);
    const send = (isResend: boolean): Promise<Reply> =>
      sender.send((call) => request.send(call, isResend));
    try {
      return this.#accept(request, await send(false), from);
    } catch (thrown) {
      const error = cloudFailure(thrown);
      if (!sender.inDoubt) throw error;
      const landed = (again: unknown): Reply | undefined => (lostRace(again) ? {} : undefined);
      const reply = request.resendable ? await send(true).catch(landed) : undefined;
      if (reply) this.#accept(request, reply, from);
      // The second copy began the work, so the first could create the VM again once it is deleted.
      if (reply?.poll && request.type === "create") {
        this.#unanswered.push({ what: `create ${reply.member?.id}`, shows: () => false });
      } else if (!reply && request.grows) {
        this.lostCreation ||= request.type === "create";
        this.#unanswered.push({
          what: request.what,
          shows: (observation) => request.shows(observation, undefined),
        });
      }
      const message = `The request to ${request.what} had no clear answer. ${error.message}`;
      throw amend(error, { code: "outcome-unknown", message });
    }
  }

  #accept(request: WriteRequest, operation: Reply, from: number): AcceptedWrite {
    const { client, lag, writes, group } = this.#observer;
    const { type, what, repeats, vm = operation.member } = request;
    const change = lag.expect({
      what: `a ${type}`,
      shows: (observation) => request.shows(observation, vm),
      from,
      by: performance.now(),
    });
    const outcome = { status: "running" } as const;
    const write: AcceptedWrite = { type, operation, change, vm, repeats, outcome, failedPolls: 0 };
    writes.push(write);
    if (type === "resize") this.#lastSize = write;
    const message = `accepted: ${what}${repeats ? " again" : ""}`;
    client.settings.logger.info({ cloud: client.cloud, group: group.id }, message);
    return write;
  }
}
