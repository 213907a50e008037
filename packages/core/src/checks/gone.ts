import pLimit from "p-limit";
import type { NodeGroupProvider, V1NodeLike } from "../contract/provider.js";

const MOST_STATUS_READS = 100;
const PARALLEL_READS = 16;

/**
 * Those whose VM is gone, as opposed to merely in no group. It asks the cloud about each of the
 * first hundred, and leaves out any that it gets no answer for.
 */
export async function withGoneVms<N extends V1NodeLike>(
  provider: NodeGroupProvider,
  nodes: readonly N[],
  signal: AbortSignal | undefined,
): Promise<N[]> {
  const asked = nodes.slice(0, MOST_STATUS_READS);
  const gone = new Set<N>();
  await pLimit(PARALLEL_READS).map(asked, async (node) => {
    // Without its age, since the provider would not call the VM of a young Node gone.
    const metadata = { ...node.metadata, creationTimestamp: undefined };
    const status = await provider
      .instanceStatus({ metadata, spec: node.spec }, { signal })
      .catch(() => signal?.throwIfAborted());
    if (status === "gone") gone.add(node);
  });
  return asked.filter((node) => gone.has(node));
}
