import { randomUUID } from "node:crypto";
import { sleep } from "../calls/abort.js";
import { amend, cloudFailure } from "../calls/failures.js";
import { isBusy, mayHaveLanded } from "../client/write.js";
import type { Call, Member, Operation } from "../contract/driver.js";
import { NodeGroupsError } from "../contract/errors.js";
import { finder } from "../gate/state.js";
import type { Change } from "./lag.js";
import type { Sight } from "./target.js";
import type { Watch, Write } from "./watch.js";

/** A write that is on its way is never cancelled: its reply says what there is to clear away. */
const UNSTOPPED = new AbortController().signal;

type Reply = Operation & { readonly member?: Member };

export interface Request extends Pick<Write, "type" | "vm" | "repeats"> {
  /** Completes "The request to …". */
  readonly what: string;
  send(call: Call, isResend: boolean): Promise<Reply>;
  shows(sight: Sight, vm: Member | undefined): boolean;
  /** It may launch a VM. */
  readonly grows: boolean;
  /** The cloud would not do it twice, so a second copy may tell what became of the first. */
  readonly resendable: boolean;
}

/** Writes through the driver, with no gate between. */
export class Writer {
  /** The first time that the cloud turned a write down because it was busy. */
  busy: { readonly what: string; readonly refusal: NodeGroupsError } | undefined;
  /** A VM may have been created whose name never came back. */
  lostCreation = false;
  /** Launches that had no reply, and that may yet land. */
  readonly #doubts: Pick<Change, "what" | "shows">[] = [];
  readonly #watch: Watch;
  #lastSize: Write | undefined;

  constructor(watch: Watch) {
    this.#watch = watch;
  }

  get hasWritten(): boolean {
    return this.#watch.writes.length > 0 || this.#doubts.length > 0;
  }

  /** Forgets those that the last read shows, and returns the rest. */
  doubts(): string[] {
    const open = this.#doubts.filter(({ shows }) => !shows(this.#watch.sight));
    this.#doubts.splice(0, this.#doubts.length, ...open);
    return open.map(({ what }) => what);
  }

  /** Each size carries the newest ETag, so that a copy of it which arrives late is refused. */
  async setSize(size: number): Promise<Write> {
    const watch = this.#watch;
    const unshown = (): Write | undefined =>
      this.#lastSize?.change.shown ? undefined : this.#lastSize;
    await watch.until(
      "the new ETag to show",
      () => !unshown() || !!unshown()?.operation.etag || !watch.group.etag,
    );
    const etag = (): string | undefined => unshown()?.operation.etag ?? watch.group.etag;
    // A 412 on the first write is not our lag: the group is no longer as it was read.
    return this.inTurn(() => this.resize(size, etag()), this.hasWritten);
  }

  resize(size: number, etag: string | undefined): Request {
    const { client, group } = this.#watch;
    const to = { size, etag, token: randomUUID() };
    const grows = size > 0 && size >= group.size;
    return {
      type: "resize",
      what: `set the size to ${size}`,
      send: (call) => client.driver.setSize(group, to, call),
      shows: (sight) => (grows ? sight.group.size >= size : sight.group.size <= size),
      grows,
      resendable: etag !== undefined || group.retryTokens === true,
    };
  }

  creation(): Request {
    const { client, group, writes } = this.#watch;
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
  removal(vm: Member, token: string = randomUUID(), direct?: boolean): Request {
    const { client, group } = this.#watch;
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

  /** Sends it when the cloud will have it. With `rereads`, a stale ETag is a reason to wait too. */
  async inTurn(request: () => Request, rereads = false): Promise<Write> {
    const watch = this.#watch;
    let write: Write | undefined;
    let behind: readonly Write[] = [];
    await watch.until(`the cloud to ${request().what}`, async () => {
      if (behind.some(({ outcome }) => outcome.status === "running")) return false;
      const next = request();
      try {
        write = await this.once(next);
      } catch (thrown) {
        const refusal = cloudFailure(thrown);
        if (isBusy(watch.client.driver, refusal, watch.running().length > 0)) {
          if (this.hasWritten) this.busy ??= { what: next.type, refusal };
          behind = watch.running();
        } else if (refusal.code === "throttled") {
          await sleep(Math.min(refusal.retryAfterMs ?? 1000, 60_000), watch.signal);
        } else if (!rereads || refusal.status !== 412) throw refusal;
      }
      return write !== undefined;
    });
    return write as Write;
  }

  /** A lost reply throws, since what follows would prove nothing. Its write is still followed. */
  async once(request: Request): Promise<Write> {
    const from = performance.now();
    const send = (isResend: boolean): Promise<Reply> =>
      request.send(this.#watch.client.call("write", UNSTOPPED), isResend);
    try {
      return this.#accept(request, await send(false), from);
    } catch (thrown) {
      const error = cloudFailure(thrown);
      if (!mayHaveLanded(error)) throw error;
      const landed = (again: unknown): Reply | undefined =>
        cloudFailure(again).status === 412 ? {} : undefined;
      const reply = request.resendable ? await send(true).catch(landed) : undefined;
      if (reply) this.#accept(request, reply, from);
      // The second copy began the work, so the first could create the VM again once it is deleted.
      if (reply?.poll && request.type === "create") {
        this.#doubts.push({ what: `create ${reply.member?.id}`, shows: () => false });
      } else if (!reply && request.grows) {
        this.lostCreation ||= request.type === "create";
        this.#doubts.push({
          what: request.what,
          shows: (sight) => request.shows(sight, undefined),
        });
      }
      const message = `The request to ${request.what} had no clear answer. ${error.message}`;
      throw amend(error, { code: "outcome-unknown", message });
    }
  }

  #accept(request: Request, operation: Reply, from: number): Write {
    const { client, lag, writes, group } = this.#watch;
    const { type, what, repeats, vm = operation.member } = request;
    const change = lag.expect({
      what: `a ${type}`,
      shows: (sight) => request.shows(sight, vm),
      from,
      by: performance.now(),
    });
    const outcome = { status: "running" } as const;
    const write: Write = { type, operation, change, vm, repeats, outcome, failedPolls: 0 };
    writes.push(write);
    if (type === "resize") this.#lastSize = write;
    const message = `accepted: ${what}${repeats ? " again" : ""}`;
    client.settings.logger.info({ cloud: client.cloud, group: group.id }, message);
    return write;
  }
}
