import { plural } from "@nodegroups/core/internal";
import type { Client } from "../api/client.js";
import type { Node } from "../api/objects.js";
import { listPods } from "../drain/observers.js";
import type { DrainOptions } from "../drain/types.js";

const SCALE_DOWN_DISABLED = "cluster-autoscaler.kubernetes.io/scale-down-disabled";
const SAFE_TO_EVICT = "cluster-autoscaler.kubernetes.io/safe-to-evict";

/** What would keep Cluster Autoscaler from removing the node. Whoever named it overrules them. */
export async function protections(
  client: Client,
  { metadata: { name, annotations } }: Node,
  options: DrainOptions,
): Promise<string[]> {
  const { items } = await listPods(client, name, options);
  const [first, ...others] = items
    .filter(({ status }) => status?.phase !== "Succeeded" && status?.phase !== "Failed")
    .filter(({ metadata }) => metadata.annotations?.[SAFE_TO_EVICT] === "false")
    .map(({ metadata }) => `${metadata.namespace}/${metadata.name}`);
  const more = others.length > 0 ? ` and ${plural(others.length, "more pod")}` : "";
  return [
    ...(annotations?.[SCALE_DOWN_DISABLED] === "true"
      ? [`${name} is marked ${SCALE_DOWN_DISABLED}=true.`]
      : []),
    ...(first ? [`${name} runs ${first}${more}, marked ${SAFE_TO_EVICT}=false.`] : []),
  ];
}
