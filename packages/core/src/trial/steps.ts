import { randomUUID } from "node:crypto";
import { cloudFailure, hasCode } from "../calls/failures.js";
import { isBusy, lostRace } from "../client/write.js";
import type { Member } from "../contract/driver.js";
import { NodeGroupsError } from "../contract/errors.js";
import type { InstanceError } from "../contract/provider.js";
import { plural } from "../parse/text.js";
import type { Deletion, Evidence } from "./findings.js";
import type { AcceptedWrite, Observer } from "./observer.js";
import { LARGEST_SIZE, type Observation } from "./target.js";
import type { Writer } from "./writer.js";

const REFUSALS = ["permission-denied", "not-found", "invalid-argument", "unsupported"] as const;

/**
 * The experiment. It keeps within three VMs without trusting a read's size or the assumptions:
 * 1. Sizes of 1 and 2 launch two VMs, whether they are absolute or relative.
 * 2. One is deleted. A cloud that keeps its size and replaces the VM makes three.
 * 3. The next size waits until that VM is gone. It is at most 2, so it launches only where the size
 *    had dropped and the VM was not replaced: at most two more, beside the one that stayed.
 * 4. A later delete is as in 2, and the only size that follows it is a lower one.
 */
export class Steps {
  readonly evidence: Evidence = {};
  readonly #observer: Observer;
  readonly #writer: Writer;
  readonly #first: Observation;

  constructor(observer: Observer, writer: Writer) {
    this.#observer = observer;
    this.#writer = writer;
    this.#first = observer.observation;
  }

  async run(): Promise<void> {
    const { evidence } = this;
    const observer = this.#observer;
    const tokens = observer.group.retryTokens === true;
    await this.#grow();
    const deletion = await this.#deleteTwice(tokens);
    evidence.deletion = deletion;
    if (!observer.sized) return;
    await this.#resize(deletion.size === 1 ? LARGEST_SIZE : 1, (to) => this.#setUnderOldEtag(to));
    if (
      observer.group.size !== LARGEST_SIZE ||
      observer.observation.members.length !== LARGEST_SIZE
    )
      return;
    if (tokens) evidence.underNewToken = await this.#deleteTwice(false);
    else if (observer.group.relativeSize && (await this.#openGap())) {
      await this.#resize(1, (to) => this.#writer.setSize(to));
    }
  }

  /** Only a size that differs from the VMs tells relative from absolute. False if none came of it. */
  async #openGap(): Promise<boolean> {
    const [observer, writer] = [this.#observer, this.#writer];
    const [vm] = observer.observation.members as [Member];
    const write = await writer
      .sendWhenFree(() => writer.deleteRequest(vm, undefined, true))
      .catch((error: unknown) => {
        // The driver never deletes this way, so it need not be allowed to.
        if (!hasCode(error, ...REFUSALS)) throw error;
      });
    if (!write) return false;
    const stays = (): boolean => write.outcome.status !== "succeeded";
    await observer.until(
      "the VM to be gone",
      () => observer.idle && (stays() || !observer.lists(vm)),
    );
    return observer.group.size > observer.observation.members.length;
  }

  /** The second write follows the first at once, to meet a busy group. */
  async #grow(): Promise<void> {
    const [observer, writer] = [this.#observer, this.#writer];
    const launch = (size: number): Promise<AcceptedWrite> =>
      observer.sized ? writer.setSize(size) : writer.sendWhenFree(() => writer.createRequest());
    const first = await launch(1);
    await launch(LARGEST_SIZE);
    await observer.refresh();
    await this.#awaitVms(() => (first.outcome.status === "superseded" ? 1 : LARGEST_SIZE));
    // The second write may have cancelled the first, and its launch with it.
    if (observer.sized && observer.observation.members.length < LARGEST_SIZE) {
      await writer.setSize(LARGEST_SIZE);
      await this.#awaitVms(() => 1);
    }
    const { length } = observer.observation.members;
    if (length === LARGEST_SIZE) return;
    throw new NodeGroupsError(
      "unavailable",
      `The trial asked for ${LARGEST_SIZE} VMs and has ${length}, so it cannot go on.`,
    );
  }

  async #awaitVms(least: () => number): Promise<void> {
    const observer = this.#observer;
    const wait = (what: string, done: () => boolean): Promise<void> =>
      observer.until(what, () => {
        this.#checkLaunches();
        return done();
      });
    await wait("the cloud to finish", () => observer.running().length === 0);
    const now = performance.now();
    const listed = observer.lag.expect({
      what: "a launched VM",
      shows: ({ members }) => members.length >= least(),
      from: now,
      by: now,
      unsure: true,
    });
    await wait("the VMs to be up", () => listed.shown === true && observer.idle);
  }

  #checkLaunches(): void {
    const error = this.#launchError();
    if (!error) return;
    throw new NodeGroupsError(
      error.outOfResources ? "out-of-resources" : "unavailable",
      `A launch failed (${error.code}), so the trial cannot go on: ${error.message}`,
    );
  }

  #launchError(): InstanceError | undefined {
    const { writes, observation } = this.#observer;
    for (const { type, outcome } of writes) {
      if (type !== "delete" && outcome.status === "failed") return outcome.error;
    }
    // A failure from before the trial stays in some reads until a launch succeeds.
    const old = this.#first.failure;
    if (observation.failure && (!old || observation.failure.id !== old.id))
      return observation.failure.error;
    const failed = observation.members.find((member) => member.failed)?.failed;
    const unexplained = { code: "Failed", message: "A VM did not start.", outOfResources: false };
    return failed === true ? unexplained : failed;
  }

  /** Of two VMs, deletes one, and asks again while that runs. */
  async #deleteTwice(sameToken: boolean): Promise<Deletion> {
    const [observer, writer] = [this.#observer, this.#writer];
    const [vm, other] = observer.observation.members as [Member, Member];
    const token = randomUUID();
    const first = await writer.sendWhenFree(() => writer.deleteRequest(vm, token));
    const before = observer.group;
    const deletes = [first];
    let refusal: NodeGroupsError | undefined;
    try {
      const again = writer.deleteRequest(vm, sameToken ? token : undefined);
      deletes.push(await writer.sendOnce({ ...again, repeats: true }));
    } catch (error) {
      refusal = cloudFailure(error);
      if (refusal.code === "outcome-unknown") throw refusal;
    }
    await observer.refresh();
    const during = observer.group;
    const { status } = first.outcome;
    const asked = refusal?.code !== "throttled" || isBusy(observer.client.driver, refusal, true);
    const overlapped = asked && (status === "running" || status === "superseded");

    const ended = (): Promise<void> =>
      observer.until("the delete to end", () => observer.running().length === 0);
    const worked = (): boolean => deletes.some(({ outcome }) => outcome.status === "succeeded");
    await ended();
    // The repeat may have cancelled the first, and then found nothing to do.
    if (!worked() && first.outcome.status === "superseded") {
      deletes.push(await writer.sendWhenFree(() => writer.deleteRequest(vm)));
      await ended();
    }
    if (!worked()) throw notDeleted(vm, deletes);
    await observer.until("the VM to be gone", () => !observer.lists(vm) && observer.idle);
    const { size, etag } = observer.group;
    return {
      size,
      otherStayed: observer.lists(other),
      refusal,
      overlapped,
      sameToken,
      etagChanged: etag !== before.etag,
      etagChangedFirst: during.etag !== before.etag && during.size === before.size,
    };
  }

  async #resize(to: number, send: (to: number) => Promise<unknown>): Promise<void> {
    const observer = this.#observer;
    const from = { size: observer.group.size, vms: observer.observation.members.length };
    await send(to);
    await this.#awaitVms(() => (to > from.size ? Math.min(from.vms + 1, to) : 0));
    this.evidence.resize = { from, to, vms: observer.observation.members.length };
  }

  /** It goes first under the ETag that the group had before the trial. */
  async #setUnderOldEtag(to: number): Promise<void> {
    const [observer, writer] = [this.#observer, this.#writer];
    const stale = this.#first.group.etag;
    if (stale !== undefined && stale === observer.group.etag) this.evidence.etag = "unchanged";
    else if (stale !== undefined) {
      try {
        await writer.sendWhenFree(() => ({
          ...writer.resizeRequest(to, stale),
          resendable: false,
        }));
        this.evidence.etag = "ignored";
      } catch (error) {
        if (!lostRace(error)) throw error;
        this.evidence.etag = "enforced";
      }
    }
    if (this.evidence.etag !== "ignored") await writer.setSize(to);
  }
}

function notDeleted(vm: Member, deletes: readonly AcceptedWrite[]): NodeGroupsError {
  const [error] = deletes.flatMap(({ outcome }) =>
    outcome.status === "failed" ? outcome.error : [],
  );
  const cause = error ? `${error.code}: ${error.message}` : "It was cancelled.";
  return new NodeGroupsError(
    "unavailable",
    `${vm.name ?? vm.id} was not deleted after ${plural(deletes.length, "request")}, so the trial cannot go on. ${cause}`,
  );
}
