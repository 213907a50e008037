import type { Instance, NodeGroup } from "@nodegroups/core";
import { isPlaceholderId } from "@nodegroups/core/driver";
import { PrefetchedTemplate } from "./template.js";

/** A write that the autoscaler was told is made, and that is still being sent. */
export type Pledge = { readonly target: number } | { readonly deleting: ReadonlySet<string> };

/** One group as the autoscaler sees it. */
export class ServedGroup {
  group: NodeGroup;
  readonly template = new PrefetchedTemplate();
  /** By instance id, the providerID that its Node carries. */
  readonly spellings = new Map<string, string>();
  readonly pledges = new Set<Pledge>();

  constructor(group: NodeGroup) {
    this.group = group;
  }

  targetSize(): number {
    let target = this.group.targetSize();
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
      id: this.spellings.get(instance.id) ?? instance.id,
      state: this.#leaving(instance) ? "deleting" : instance.state,
      error: instance.error,
    }));
  }

  /** How much of the target no VM stands for. */
  unmet(): number {
    const vms = this.group
      .instances()
      .filter(({ id, state }) => state !== "deleting" && !isPlaceholderId(id));
    return Math.max(0, this.group.targetSize() - vms.length);
  }

  inMotion(): boolean {
    const changing = ({ state }: Instance): boolean => state === "creating" || state === "deleting";
    return this.group.instances().some(changing) || this.unmet() > 0;
  }

  /** Drops the spellings of instances that have gone. */
  prune(): void {
    if (this.spellings.size === 0) return;
    const present = new Set(this.group.instances().map(({ id }) => id));
    for (const id of this.spellings.keys()) {
      if (!present.has(id)) this.spellings.delete(id);
    }
  }

  #leaving({ id, state }: Instance): boolean {
    if (state === "deleting") return false;
    for (const pledge of this.pledges) {
      if ("deleting" in pledge && pledge.deleting.has(id)) return true;
    }
    return false;
  }
}
