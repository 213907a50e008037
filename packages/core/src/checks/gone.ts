import pLimit from "p-limit";
import { cloudFailure } from "../calls/failures.js";
import type { NodeGroupsError } from "../contract/errors.js";
import type { NodeGroupProvider, V1NodeLike } from "../contract/provider.js";

/** A Ready Node has a VM, unless that went in the last minute. So few are worth a read each. */
const MOST_READY_NODES = 100;
const PARALLEL_READS = 16;

interface Node extends V1NodeLike {
  readonly status?: {
    readonly conditions?: readonly { readonly type: string; readonly status: string }[];
  };
}

const isReady = ({ status }: Node): boolean =>
  status?.conditions?.some((one) => one.type === "Ready" && one.status === "True") === true;

/**
 * Asks the cloud which Nodes' VMs are gone, as opposed to merely in no group. `unknown` has the
 * Nodes that it got no answer for, except those that are Ready.
 */
export async function findGoneVms<N extends Node>(
  provider: NodeGroupProvider,
  nodes: readonly N[],
  signal: AbortSignal | undefined,
): Promise<{ gone: N[]; unknown: Map<N, NodeGroupsError> }> {
  const ready = nodes.filter(isReady).slice(0, MOST_READY_NODES);
  const asked = [...nodes.filter((node) => !isReady(node)), ...ready];
  const answers = new Map<N, string | NodeGroupsError>();
  let throttled: NodeGroupsError | undefined;
  const ask = async ({ metadata, spec }: N): Promise<string | NodeGroupsError> => {
    // Without its age, since the provider would not call the VM of a young Node gone.
    const ageless = { metadata: { ...metadata, creationTimestamp: undefined }, spec };
    try {
      return throttled ?? (await provider.instanceStatus(ageless, { signal }));
    } catch (thrown) {
      signal?.throwIfAborted();
      const error = cloudFailure(thrown);
      // More reads would use up the rate limit that the autoscaler needs too.
      if (error.code === "throttled") throttled = error;
      return error;
    }
  };
  await pLimit(PARALLEL_READS).map(asked, async (node) => answers.set(node, await ask(node)));
  const failures = asked.flatMap((node) => {
    const answer = answers.get(node);
    return typeof answer === "object" && !isReady(node) ? [[node, answer] as const] : [];
  });
  return { gone: asked.filter((node) => answers.get(node) === "gone"), unknown: new Map(failures) };
}
