import type { Instance, Logger, NodeGroupProvider, V1NodeLike } from "@nodegroups/core";
import { hostNames, quote } from "@nodegroups/core/internal";

/** The autoscaler shows us every Node in each loop, so one not seen for this long has gone. */
const GONE_MS = 5 * 60_000;

interface Stray {
  readonly node: V1NodeLike;
  readonly seenAt: number;
}

/** The real Nodes that the autoscaler has shown us. It takes a VM with none for unregistered. */
export class KnownNodes {
  readonly #provider: NodeGroupProvider;
  readonly #logger: Logger;
  /** By instance id: how its Node spells it. */
  readonly #spellings = new Map<string, string>();
  /** Nodes whose providerID may not name their VM, under everything that may tie them to one. */
  readonly #strays = new Map<string, Stray>();
  readonly #warned = new Set<string>();

  constructor(provider: NodeGroupProvider, logger: Logger) {
    this.#provider = provider;
    this.#logger = logger;
  }

  learn(node: V1NodeLike): void {
    const { providerID = "" } = node.spec ?? {};
    const found = providerID ? this.#instance(node) : undefined;
    if (found) {
      // The usual spelling shares the instance's own string.
      this.#spellings.set(found.id, found.id === providerID ? found.id : providerID);
      if (found.name === node.metadata?.name) return;
    }
    // Even a providerID that names a VM may name another than the one that the Node runs on.
    const marked = this.#instance({ metadata: node.metadata })?.id ?? "";
    const stray = { node, seenAt: Date.now() };
    for (const key of [found ? "" : providerID, marked, ...hostNames(node)]) {
      if (key) this.#strays.set(key.toLowerCase(), stray);
    }
  }

  /** The providerID of its Node, which may have registered before the VM was listed. */
  spelling({ id }: Instance): string | undefined {
    const known = this.#spellings.get(id);
    if (known || this.#strays.size === 0) return known;
    const early = this.#strays.get(id.toLowerCase())?.node.spec?.providerID;
    return early?.toLowerCase() === id.toLowerCase() ? early : undefined;
  }

  /** Why the VM is not unregistered, if a Node runs on it whose providerID does not say so. */
  mismatch(instance: Instance): string | undefined {
    if (this.#strays.size === 0 || this.spelling(instance)) return undefined;
    const { id, name, hostName } = instance;
    const stray = [id, name, hostName]
      .map((key = "") => this.#strays.get(key.toLowerCase()))
      .find(Boolean);
    if (!stray) return undefined;
    const { metadata, spec } = stray.node;
    const has = spec?.providerID ? `the providerID ${quote(spec.providerID)}` : "no providerID";
    const why = `Node ${quote(metadata?.name ?? "")} runs on it, but has ${has}`;
    if (!this.#warned.has(id)) {
      this.#warned.add(id);
      this.#logger.warn(
        { node: metadata?.name, instance: id },
        `The autoscaler takes ${id} for unregistered, and is kept from deleting it: ${why}. Have the Node register with --provider-id=${id}`,
      );
    }
    return why;
  }

  /** Forgets all but these instances, and the Nodes that may still get one. */
  keep(instances: readonly Instance[]): void {
    const present = new Set(instances.map(({ id }) => id));
    for (const known of [this.#spellings, this.#warned]) {
      for (const id of known.keys()) if (!present.has(id)) known.delete(id);
    }
    for (const [key, { seenAt }] of this.#strays) {
      if (Date.now() - seenAt > GONE_MS) this.#strays.delete(key);
    }
    for (const instance of this.#strays.size > 0 ? instances : []) this.mismatch(instance);
  }

  #instance(node: V1NodeLike): Instance | undefined {
    const found = this.#provider.resolve(node);
    return found.group && found.instance;
  }
}
