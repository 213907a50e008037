import { type CallOptions, NodeGroupsError } from "@nodegroups/core";
import { lingering, quote, sleep } from "@nodegroups/core/internal";
import { type Client, isTransient, retryDelayMs } from "./client.js";
import type { Condition, Node, NodeTaint } from "./objects.js";

const PATCH_ATTEMPTS = 6;
/** How long an abort waits for a write's reply, and then for the read that stands in for it. */
const LINGER_MS = 2000;

/** A JSON merge patch: `null` removes a key, and `taints` replaces the whole list. */
export interface NodePatch {
  readonly metadata?: {
    readonly annotations?: Readonly<Record<string, string | null>>;
    readonly labels?: Readonly<Record<string, string | null>>;
  };
  readonly spec?: {
    readonly unschedulable?: boolean | null;
    readonly taints?: readonly NodeTaint[] | null;
  };
}

interface PatchOptions extends CallOptions {
  /** The server checks the patch and stores nothing. */
  readonly dryRun?: boolean;
  readonly fieldManager?: string;
}

export function isNodeName(name: unknown): boolean {
  return typeof name === "string" && /^[a-z0-9][a-z0-9.-]{0,252}$/.test(name);
}

export function nodePath(name: string): string {
  // The name goes into paths and field selectors, so it must be nothing more than a name.
  if (!isNodeName(name)) {
    throw new NodeGroupsError(
      "invalid-argument",
      `${quote(String(name))} is not a Node name: use lower-case letters, digits, "-" and ".".`,
    );
  }
  return `/api/v1/nodes/${name}`;
}

/** Throws `not-found` if there is no such Node. */
export async function getNode(
  client: Client,
  name: string,
  { signal }: CallOptions = {},
): Promise<Node> {
  const node = await client.find<Node>(nodePath(name), { signal });
  if (node?.metadata?.name === name) return node;
  if (node) throw strayReply(client, "GET", name);
  throw new NodeGroupsError(
    "not-found",
    `The cluster has no Node ${quote(name)}. Check the name and the kubeconfig's context.`,
    { status: 404 },
  );
}

export async function listNodes(
  client: Client,
  { labelSelector, signal }: CallOptions & { readonly labelSelector?: string | undefined } = {},
): Promise<Node[]> {
  return (await client.list<Node>("/api/v1/nodes", { query: { labelSelector }, signal })).items;
}

/**
 * Reads the Node and writes the patch that `change` makes of it, pinned to the UID and
 * resourceVersion read. After a conflict or a lost reply it reads and asks again, so `change`
 * must return undefined once there is nothing left to do. `changed` is whether this call wrote.
 * An abort stops any further write, but one already sent is still reported if it landed.
 */
export async function patchNode(
  client: Client,
  name: string,
  change: (node: Node) => NodePatch | undefined | Promise<NodePatch | undefined>,
  { signal, dryRun, fieldManager }: PatchOptions = {},
): Promise<{ node: Node; changed: boolean }> {
  const query = { fieldManager, dryRun: dryRun ? "All" : undefined };
  const read = (until?: AbortSignal): Promise<Node> => getNode(client, name, { signal: until });
  let replyLost = false;
  for (let attempt = 1; ; attempt++) {
    const node = await (replyLost ? lingering(signal, LINGER_MS, read) : read(signal));
    const patch = await change(node);
    if (!patch) return { node, changed: replyLost };
    signal?.throwIfAborted();
    const { uid, resourceVersion } = node.metadata;
    const body = { ...patch, metadata: { ...patch.metadata, uid, resourceVersion } };
    const write = async (late: AbortSignal): Promise<Node> => {
      const options = { body, query, signal: late, retry: false };
      const written = await client.request<Node>("PATCH", nodePath(name), options);
      if (written.metadata?.name === name) return written;
      throw strayReply(client, "PATCH", name);
    };
    try {
      return { node: await lingering(signal, LINGER_MS, write), changed: true };
    } catch (error) {
      if (signal?.aborted && error === signal.reason) {
        replyLost = true;
        continue;
      }
      if (!(error instanceof NodeGroupsError) || attempt === PATCH_ATTEMPTS) throw error;
      const { code } = error;
      if (code !== "conflict" && !isTransient(error)) throw error;
      replyLost ||= code === "outcome-unknown";
      if (attempt === 1 && code === "conflict") continue;
      // The next read decides what an abort means.
      await sleep(retryDelayMs(error, attempt), signal).catch(() => {});
    }
  }
}

/** For a success that does not hold the Node. */
function strayReply(client: Client, method: "GET" | "PATCH", name: string): NodeGroupsError {
  return client.refusal(method, nodePath(name), { status: 200, body: {}, retryAfterMs: undefined });
}

export function isReady(node: Node): boolean {
  return readyCondition(node)?.status === "True";
}

export function readyCondition(node: Node): Condition | undefined {
  return node.status?.conditions?.find((condition) => condition.type === "Ready");
}
