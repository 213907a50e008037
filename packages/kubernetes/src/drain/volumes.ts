import { hasCode } from "@nodegroups/core/driver";
import { inProse, messageOf, sleep } from "@nodegroups/core/internal";
import type { Client } from "../api/client.js";
import { getNode, isReady } from "../api/nodes.js";
import type { Metadata, Pod } from "../api/objects.js";
import { listPods } from "./observers.js";
import { isFinished } from "./pods.js";

const ATTACHMENTS = "/apis/storage.k8s.io/v1/volumeattachments";
export const DETACH_TIMEOUT_MS = 120_000;
const PAUSE_MS = 500;

interface VolumeAttachment {
  readonly metadata: Metadata;
  readonly spec: {
    readonly nodeName: string;
    readonly source: { readonly persistentVolumeName?: string };
  };
}

/**
 * Waits for drained nodes' volumes to detach. If a VM goes first, Kubernetes waits 6 minutes before
 * it attaches them elsewhere. Use one for a batch of nodes that are all cordoned already: the API
 * server cannot list attachments by node, so they are listed once.
 */
export class VolumeWait {
  readonly #client: Client;
  readonly #signal: AbortSignal | undefined;
  #listing: Promise<{ items: VolumeAttachment[] }> | undefined;

  constructor(client: Client, signal: AbortSignal | undefined) {
    this.#client = client;
    this.#signal = signal;
  }

  /** Returns a warning if it gave up. It throws only once the signal is aborted. */
  async untilDetached(
    node: string,
    timeoutMs = DETACH_TIMEOUT_MS,
    onWait?: () => void,
  ): Promise<string | undefined> {
    if (timeoutMs === 0) return undefined;
    const end = performance.now() + timeoutMs;
    try {
      const attached = await this.#watcher(node);
      for (;;) {
        const volumes = await attached();
        if (volumes.length === 0) return undefined;
        // Only a working kubelet unmounts a volume, so nothing would come of waiting.
        const ready = isReady(await getNode(this.#client, node, { signal: this.#signal }));
        if (!ready || performance.now() >= end) {
          return `${node} still had ${inProse(volumes)} attached.`;
        }
        onWait?.();
        await sleep(PAUSE_MS, this.#signal);
      }
    } catch (error) {
      this.#signal?.throwIfAborted();
      return `Could not wait for the volumes of ${node} to detach: ${messageOf(error)}`;
    }
  }

  /** Gives a function that names the volumes that have yet to detach. */
  async #watcher(node: string): Promise<() => Promise<string[]>> {
    const client = this.#client;
    const call = { signal: this.#signal };
    this.#listing ??= client.list<VolumeAttachment>(ATTACHMENTS, call);
    const listing = await this.#listing.catch((error: unknown) => {
      if (hasCode(error, "permission-denied")) return undefined;
      this.#listing = undefined;
      throw error;
    });
    // The Node's own list needs no further right, but cannot tell which pod uses a volume.
    if (!listing) {
      return async () =>
        ((await getNode(client, node, call)).status?.volumesAttached ?? []).map(({ name }) => name);
    }
    let left = listing.items.filter(({ spec }) => spec.nodeName === node);
    const inUse = left.length > 0 ? await this.#volumesInUse(node) : [];
    left = left.filter((attachment) => !inUse.includes(volumeOf(attachment)));
    return async () => {
      const found = await Promise.all(
        left.map(({ metadata }) => client.find(`${ATTACHMENTS}/${metadata.name}`, call)),
      );
      left = left.filter((_, at) => found[at]);
      return left.map(volumeOf);
    };
  }

  /** The volumes of the pods that stay on the node, such as a DaemonSet's. They never detach. */
  async #volumesInUse(node: string): Promise<(string | undefined)[]> {
    const call = { signal: this.#signal };
    const { items } = await listPods(this.#client, node, call);
    const paths = items.filter((pod) => !isFinished(pod)).flatMap(claimPaths);
    return Promise.all(
      paths.map(async (path) => {
        const claim = await this.#client
          .find<{ spec?: { volumeName?: string } }>(path, call)
          .catch(() => undefined);
        return claim?.spec?.volumeName;
      }),
    );
  }
}

function volumeOf({ metadata, spec }: VolumeAttachment): string {
  return spec.source.persistentVolumeName ?? metadata.name;
}

export function claimPaths({ metadata, spec }: Pod): string[] {
  const claims = `/api/v1/namespaces/${metadata.namespace}/persistentvolumeclaims`;
  return (spec?.volumes ?? []).flatMap(({ name, ephemeral, persistentVolumeClaim }) => {
    const claim = ephemeral ? `${metadata.name}-${name}` : persistentVolumeClaim?.claimName;
    return claim ? `${claims}/${encodeURIComponent(claim)}` : [];
  });
}
