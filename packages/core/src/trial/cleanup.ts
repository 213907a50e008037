import { messageOf } from "../calls/failures.js";
import type { Member } from "../contract/driver.js";
import { finder } from "../gate/state.js";
import type { Observer } from "./observer.js";
import { LARGEST_SIZE } from "./target.js";
import type { Writer } from "./writer.js";

const MOST_TRIES = 3;
const SIZE = "size";

/** Empties the group from whatever state the trial stopped in. */
export class Cleanup {
  readonly #observer: Observer;
  readonly #writer: Writer;
  readonly #deleteLowersSize: boolean;
  readonly #tries = new Map<string, number>();
  #zeroed = false;

  constructor(observer: Observer, writer: Writer, deleteLowersSize: boolean) {
    this.#deleteLowersSize = deleteLowersSize;
    this.#observer = observer;
    this.#writer = writer;
  }

  /** Returns what is left. It takes no notice of the trial's signal, and never throws. */
  async run(): Promise<string[]> {
    const observer = this.#observer;
    observer.signal = new AbortController().signal;
    try {
      for (let ended = observer.usedByOthers; !ended; ) {
        // The time limit starts again with each write.
        const { length } = observer.writes;
        await observer.refresh();
        await observer.until("the group to be empty", async () => {
          ended = await this.#step();
          return ended || observer.writes.length > length;
        });
      }
    } catch (error) {
      this.#warn(error);
      if (!observer.usedByOthers) await this.#emptyWithoutReading();
    }
    return this.#left();
  }

  /** True when nothing is left, or nothing more can be done. */
  async #step(): Promise<boolean> {
    const [observer, writer] = [this.#observer, this.#writer];
    writer.unanswered();
    // Until then an empty group may be the one from before the trial.
    if (!observer.showsGrowth) return false;
    const ours = observer.observation.members.filter((vm) => this.#isOurs(vm));
    const hasSize = observer.sized && observer.group.size > 0;
    if (ours.length === 0 && !hasSize)
      return observer.running().length === 0 && !observer.observation.launching;

    if (this.#zeroed && (observer.running("resize").length > 0 || !observer.caughtUp)) return false;

    const staying = ours.filter((vm) => vm.state !== "deleting" && !this.#isDeleted(vm));
    const untried = staying.filter((vm) => this.#triesOf(nameOf(vm)) < MOST_TRIES);
    // A cloud that keeps its size may replace each VM, so those go singly, and only the first two.
    const mayBeReplaced = hasSize && !this.#deleteLowersSize;
    if (mayBeReplaced && staying.length < ours.length) return false;
    const isFirst = (vm: Member): boolean =>
      this.#tries.has(nameOf(vm)) || this.#tries.size < LARGEST_SIZE;
    const due = mayBeReplaced ? untried.filter(isFirst).slice(0, 1) : untried;
    for (const vm of due) {
      // One delete may cancel another, so a second try goes alone.
      const alone = mayBeReplaced || this.#tries.has(nameOf(vm));
      if (alone && observer.running("delete").length > 0) continue;
      await this.#try(nameOf(vm), () => writer.sendWhenFree(() => writer.deleteRequest(vm)));
    }
    if (due.length > 0 || observer.running("delete").length > 0 || !observer.caughtUp) return false;

    // What could not be deleted by name goes with the size.
    if (!hasSize) return staying.length > 0 && !this.#zeroed;
    if (this.#triesOf(SIZE) >= MOST_TRIES) return true;
    this.#zeroed = await this.#try(SIZE, () => writer.setSize(0));
    return false;
  }

  /** Reads no longer help, so this asks once for all that may be there. */
  async #emptyWithoutReading(): Promise<void> {
    const [observer, writer] = [this.#observer, this.#writer];
    const requests = observer.sized
      ? [writer.resizeRequest(0, undefined)]
      : this.#created()
          .filter((vm) => !this.#isDeleted(vm))
          .map((vm) => writer.deleteRequest(vm));
    for (const request of requests) {
      await writer
        .drain()
        .then(() => writer.sendOnce(request))
        .catch((error) => this.#warn(error));
    }
    await observer.refresh().catch(() => {});
  }

  #left(): string[] {
    const { observation, sized, group, showsGrowth, writes } = this.#observer;
    const unlisted = writes.flatMap(({ type, vm, change }) =>
      type === "create" && vm && !change.shown ? vm : [],
    );
    const left = [...observation.members, ...unlisted].map(({ id, state }) => `${id} (${state})`);
    if (sized && group.size > 0) left.push(`a size of ${group.size}`);
    if (sized && !showsGrowth) left.push("perhaps VMs that reads have not shown yet");
    else if (left.length === 0 && observation.launching)
      left.push("an operation that has not ended");
    const unanswered = this.#writer.unanswered();
    return [
      ...left,
      ...unanswered.map((what) => `a request to ${what}, which may yet take effect`),
    ];
  }

  /** Where the trial names its VMs, it deletes no other. */
  #isOurs({ key }: Member): boolean {
    const created = this.#created();
    return (
      this.#observer.sized || this.#writer.lostCreation || created.some((vm) => vm.key === key)
    );
  }

  #created(): Member[] {
    return this.#observer.writes.flatMap(({ type, vm }) => (type === "create" && vm) || []);
  }

  #isDeleted(member: Member): boolean {
    const deleted = this.#observer.writes.flatMap(({ type, vm, outcome: { status } }) =>
      type === "delete" && vm && (status === "running" || status === "succeeded") ? vm : [],
    );
    return finder(deleted)(member) !== undefined;
  }

  #triesOf(key: string): number {
    return this.#tries.get(key) ?? 0;
  }

  async #try(key: string, write: () => Promise<unknown>): Promise<boolean> {
    this.#tries.set(key, this.#triesOf(key) + 1);
    try {
      await write();
      return true;
    } catch (error) {
      if (this.#observer.usedByOthers) throw error;
      this.#warn(error);
      return false;
    }
  }

  #warn(error: unknown): void {
    const { client, group } = this.#observer;
    client.settings.logger.warn(
      { group: group.id },
      `While emptying ${group.id}: ${messageOf(error)}`,
    );
  }
}

/** A new VM may have the id of one that was deleted. */
function nameOf({ key, uid }: Member): string {
  return `${key} ${uid}`;
}
