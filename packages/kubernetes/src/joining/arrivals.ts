import type { Instance, NodeGroupProvider } from "@nodegroups/core";
import { hasCode } from "@nodegroups/core/driver";
import { isPlaceholderId } from "@nodegroups/core/internal";
import { isReady } from "../api/nodes.js";
import type { Node } from "../api/objects.js";

/** Until the cloud controller lifts this taint, a Ready Node takes no pods. */
const UNINITIALIZED = "node.cloudprovider.kubernetes.io/uninitialized";

/** Plain JSON, in the order given. `id` is an instance's, and `name` a Node's. */
export interface WaitForNodesResult {
  readonly ready: readonly { readonly id: string; readonly name: string }[];
  /** The instances that have no Ready Node. */
  readonly late: readonly string[];
}

export type AwaitedVm = Pick<Instance, "id"> & Partial<Instance>;
type Listener = (progress: WaitForNodesResult) => void;

/** Which of the awaited VMs have a Ready Node. */
export class Arrivals {
  readonly #provider: NodeGroupProvider;
  readonly #onProgress: Listener | undefined;
  /** By key. */
  readonly #awaited: ReadonlyMap<string, AwaitedVm>;
  /** The keys of the awaited VMs, by the names of their Ready Nodes. */
  readonly #ready = new Map<string, string>();
  #told: string | undefined;

  constructor(
    provider: NodeGroupProvider,
    instances: readonly AwaitedVm[],
    onProgress: Listener | undefined,
  ) {
    this.#provider = provider;
    this.#onProgress = onProgress;
    this.#awaited = new Map(instances.map((one) => [this.#keyOf(one.id), one]));
  }

  /** A VM that failed to launch, was never delivered or is being deleted is not waited for. */
  get complete(): boolean {
    const ready = new Set(this.#ready.values());
    return [...this.#awaited].every(
      ([key, { id, error, state }]) =>
        ready.has(key) || error || state === "deleting" || isPlaceholderId(id),
    );
  }

  result(): WaitForNodesResult {
    const names = new Map([...this.#ready].map(([name, key]) => [key, name]));
    const all = [...this.#awaited].map(([key, { id }]) => ({ id, name: names.get(key) }));
    return {
      ready: all.flatMap(({ id, name }) => (name ? { id, name } : [])),
      late: all.filter(({ name }) => !name).map(({ id }) => id),
    };
  }

  replace(nodes: readonly Node[]): void {
    this.#ready.clear();
    for (const node of nodes) this.#put(node, true);
    void this.#tell();
  }

  see(node: Node, exists: boolean): void {
    this.#put(node, exists);
    void this.#tell();
  }

  #put(node: Node, exists: boolean): void {
    const usable = isReady(node) && !node.spec?.taints?.some(({ key }) => key === UNINITIALIZED);
    const key = this.#keyOf(node);
    if (exists && usable && this.#awaited.has(key)) this.#ready.set(node.metadata.name, key);
    else this.#ready.delete(node.metadata.name);
  }

  /** The provider knows every spelling of a VM that it has listed. Otherwise only case may differ. */
  #keyOf(node: Node | string): string {
    let id = typeof node === "string" ? node : node.spec?.providerID;
    try {
      const found = this.#provider.resolve(node);
      if (found.group && found.instance) id = found.instance.id;
    } catch (error) {
      if (!hasCode(error, "not-ready")) throw error;
    }
    return id?.toLowerCase() ?? "";
  }

  async #tell(): Promise<void> {
    const now = JSON.stringify([...this.#ready].sort());
    if (now === this.#told) return;
    this.#told = now;
    try {
      await this.#onProgress?.(this.result());
    } catch {
      // A broken display must not end the wait.
    }
  }
}
