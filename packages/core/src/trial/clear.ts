import { messageOf } from "../calls/failures.js";
import type { Member } from "../contract/driver.js";
import { finder } from "../gate/state.js";
import { LARGEST_SIZE } from "./target.js";
import type { Watch } from "./watch.js";
import type { Writer } from "./writer.js";

const MOST_TRIES = 3;
const SIZE = "size";

/** Empties the group from whatever state the trial stopped in. */
export class Clearing {
  readonly #watch: Watch;
  readonly #writer: Writer;
  readonly #deleteLowersSize: boolean;
  readonly #tries = new Map<string, number>();
  #zeroed = false;

  constructor(watch: Watch, writer: Writer, deleteLowersSize: boolean) {
    this.#deleteLowersSize = deleteLowersSize;
    this.#watch = watch;
    this.#writer = writer;
  }

  /** Returns what is left. It takes no notice of the trial's signal, and never throws. */
  async run(): Promise<string[]> {
    const watch = this.#watch;
    watch.signal = new AbortController().signal;
    try {
      for (let ended = watch.taken; !ended; ) {
        // The time limit starts again with each write.
        const { length } = watch.writes;
        await watch.look();
        await watch.until("the group to be empty", async () => {
          ended = await this.#step();
          return ended || watch.writes.length > length;
        });
      }
    } catch (error) {
      this.#warn(error);
      if (!watch.taken) await this.#blindly();
    }
    return this.#left();
  }

  /** True when nothing is left, or nothing more can be done. */
  async #step(): Promise<boolean> {
    const [watch, writer] = [this.#watch, this.#writer];
    writer.doubts();
    // Until then an empty group may be the one from before the trial.
    if (!watch.showsGrowth) return false;
    const ours = watch.sight.members.filter((vm) => this.#isOurs(vm));
    const hasSize = watch.sized && watch.group.size > 0;
    if (ours.length === 0 && !hasSize)
      return watch.running().length === 0 && !watch.sight.launching;

    if (this.#zeroed && (watch.running("resize").length > 0 || !watch.caughtUp)) return false;

    const staying = ours.filter((vm) => vm.state !== "deleting" && !this.#isDeleted(vm));
    const untried = staying.filter((vm) => this.#triesOf(nameOf(vm)) < MOST_TRIES);
    // A cloud that keeps its size may replace each VM, so those go singly, and only the first two.
    const wary = hasSize && !this.#deleteLowersSize;
    if (wary && staying.length < ours.length) return false;
    const isFirst = (vm: Member): boolean =>
      this.#tries.has(nameOf(vm)) || this.#tries.size < LARGEST_SIZE;
    const due = wary ? untried.filter(isFirst).slice(0, 1) : untried;
    for (const vm of due) {
      // One delete may cancel another, so a second try goes alone.
      const alone = wary || this.#tries.has(nameOf(vm));
      if (alone && watch.running("delete").length > 0) continue;
      await this.#try(nameOf(vm), () => writer.inTurn(() => writer.removal(vm)));
    }
    if (due.length > 0 || watch.running("delete").length > 0 || !watch.caughtUp) return false;

    // What could not be deleted by name goes with the size.
    if (!hasSize) return staying.length > 0 && !this.#zeroed;
    if (this.#triesOf(SIZE) >= MOST_TRIES) return true;
    this.#zeroed = await this.#try(SIZE, () => writer.setSize(0));
    return false;
  }

  /** Reads no longer help, so this asks once for all that may be there. */
  async #blindly(): Promise<void> {
    const [watch, writer] = [this.#watch, this.#writer];
    const requests = watch.sized
      ? [writer.resize(0, undefined)]
      : this.#created()
          .filter((vm) => !this.#isDeleted(vm))
          .map((vm) => writer.removal(vm));
    for (const request of requests) await writer.once(request).catch((error) => this.#warn(error));
    await watch.look().catch(() => {});
  }

  #left(): string[] {
    const { sight, sized, group, showsGrowth, writes } = this.#watch;
    const unlisted = writes.flatMap(({ type, vm, change }) =>
      type === "create" && vm && !change.shown ? vm : [],
    );
    const left = [...sight.members, ...unlisted].map(({ id, state }) => `${id} (${state})`);
    if (sized && group.size > 0) left.push(`a size of ${group.size}`);
    if (sized && !showsGrowth) left.push("perhaps VMs that reads have not shown yet");
    else if (left.length === 0 && sight.launching) left.push("an operation that has not ended");
    const doubts = this.#writer.doubts();
    return [...left, ...doubts.map((what) => `a request to ${what}, which may yet take effect`)];
  }

  /** Where the trial names its VMs, it deletes no other. */
  #isOurs({ key }: Member): boolean {
    const created = this.#created();
    return this.#watch.sized || this.#writer.lostCreation || created.some((vm) => vm.key === key);
  }

  #created(): Member[] {
    return this.#watch.writes.flatMap(({ type, vm }) => (type === "create" && vm) || []);
  }

  #isDeleted(member: Member): boolean {
    const deleted = this.#watch.writes.flatMap(({ type, vm, outcome: { status } }) =>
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
      if (this.#watch.taken) throw error;
      this.#warn(error);
      return false;
    }
  }

  #warn(error: unknown): void {
    const { client, group } = this.#watch;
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
