import type { CallOptions } from "@nodegroups/core";
import { checkOptions } from "@nodegroups/core/internal";
import { Client } from "../api/client.js";
import type { Cluster } from "../api/cluster.js";
import { type NodePatch, patchNode } from "../api/nodes.js";
import type { Node } from "../api/objects.js";
import { cordonOwner, takeCordon } from "../marks/cordon.js";
import { DRAIN_RULES, dryRunMode } from "./options.js";
import type { DrainOptions } from "./types.js";

/** Lets pods be scheduled on the node again. `changed` is false if it had no cordon. */
export async function uncordon(
  cluster: Cluster,
  nodeName: string,
  options: CallOptions & Pick<DrainOptions, "dryRun"> = {},
): Promise<{ changed: boolean }> {
  checkOptions(options, "uncordon", { dryRun: DRAIN_RULES.dryRun, signal: DRAIN_RULES.signal });
  const { changed } = await setCordon(new Client(cluster), nodeName, false, options);
  return { changed };
}

/** In a dry run, `changed` says whether it would have. */
export async function setCordon(
  client: Client,
  name: string,
  wanted: boolean,
  options: DrainOptions,
): Promise<{ node: Node; changed: boolean }> {
  const mode = dryRunMode(options);
  const differs = (node: Node): boolean =>
    Boolean(node.spec?.unschedulable) !== wanted || cordonOwner(node) === "termination";
  const patch = (node: Node): NodePatch =>
    wanted ? takeCordon(node) : { spec: { unschedulable: null } };
  const result = await patchNode(
    client,
    name,
    (node) => (differs(node) && mode !== "client" ? patch(node) : undefined),
    { signal: options.signal, dryRun: mode === "server" },
  );
  return mode === "client" ? { ...result, changed: differs(result.node) } : result;
}
