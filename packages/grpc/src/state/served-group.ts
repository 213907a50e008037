import type { Instance, NodeGroup } from "@nodegroups/core";
import { isPlaceholderId } from "@nodegroups/core/internal";
import { Spellings } from "./spellings.js";
import { PrefetchedTemplate } from "./template.js";

/** A write that the autoscaler was told is made, and that is still being sent. */
export type Pledge = { readonly target: number } | { readonly deleting: ReadonlySet<string> };

/** One group as the autoscaler sees it. */
export class ServedGroup {
  group: NodeGroup;
  readonly template = new PrefetchedTemplate();
  readonly spellings = new Spellings();
  readonly pledges = new Set<Pledge>();
  /** How much of the lingering target the autoscaler has withdrawn. */
  #writtenOff = 0;

  constructor(group: NodeGroup) {
    this.group = group;
  }

  targetSize(): number {
    let target = this.group.targetSize();
    if (this.#writtenOff > 0) target -= Math.min(this.#writtenOff, this.#lingering());
    if (this.pledges.size === 0) return target;
    for (const pledge of this.pledges) {
      if ("target" in pledge) target = Math.max(target, pledge.target);
    }
    const leaving = this.group.instances().filter((instance) => this.#leaving(instance));
    return Math.max(0, target - leaving.length);
  }

  /** With ids as their Nodes spell them: the autoscaler deletes an instance that matches none. */
  instances(): Instance[] {
    return this.group.instances().map((instance) => ({
      id: this.spellings.of(instance) ?? instance.id,
      state: this.#leaving(instance) ? "deleting" : instance.state,
      error: instance.error,
    }));
  }

  /** How much of the target the provider can withdraw, since no VM stands for it. */
  unmet(): number {
    const vms = this.group
      .instances()
      .filter(({ id, state }) => state !== "deleting" && !isPlaceholderId(id));
    return Math.max(0, this.group.targetSize() - vms.length - this.#lingering());
  }

  /** Takes up to `count` lingering VMs off the reported target, until they have gone. */
  writeOff(count: number): void {
    this.#writtenOff = Math.min(this.#writtenOff + count, this.#lingering());
  }

  inMotion(): boolean {
    const changing = ({ state }: Instance): boolean => state === "creating" || state === "deleting";
    return this.group.instances().some(changing) || this.unmet() > 0;
  }

  /** It is growing from zero. */
  isWaking(): boolean {
    const running = this.group.instances().some(({ state }) => state === "running");
    return this.group.targetSize() > 0 && !running && this.inMotion();
  }

  /** Drops what was kept for instances that have gone. */
  prune(): void {
    this.spellings.keep(this.group.instances());
    this.writeOff(0);
  }

  /** The VMs on their way out that the cloud's size still counts. A delete can stick for days. */
  #lingering(): number {
    const instances = this.group.instances();
    const staying = instances.filter(({ state }) => state !== "deleting").length;
    return Math.max(0, Math.min(this.group.targetSize(), instances.length) - staying);
  }

  #leaving({ id, state }: Instance): boolean {
    if (state === "deleting") return false;
    for (const pledge of this.pledges) {
      if ("deleting" in pledge && pledge.deleting.has(id)) return true;
    }
    return false;
  }
}
