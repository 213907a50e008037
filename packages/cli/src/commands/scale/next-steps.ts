import type { Group, Instance, Provider } from "@nodegroups/core";
import { argumentFor, isPlaceholderId, plural } from "@nodegroups/core/internal";
import type { Context } from "../../command.js";
import type { ClusterFlags } from "../../flags/common.js";
import { type Block, suggestion } from "../../output/layout.js";
import { clusterIfAny } from "../../wiring/cluster.js";

/** The commands that clear away the launches that failed. */
export async function cleanUp(
  context: Context,
  flags: ClusterFlags & { readonly demo?: boolean },
  { provider, group }: { readonly provider: Provider; readonly group: Group },
  instances: readonly Instance[],
): Promise<Block[]> {
  const failed = instances.filter(({ error }) => error).map(({ id }) => id);
  const vms = failed.filter((id) => !isPlaceholderId(id));
  const unmet = failed.length - vms.length;
  const steps: [purpose: string, words: string[]][] = [];
  if (unmet > 0) {
    const words = ["scale", argumentFor(provider, group), "--by", `-${unmet}`];
    steps.push([`withdraw ${plural(unmet, "unmet node")}`, words]);
  }
  if (vms.length > 0) {
    // A VM can fail after it has joined, so it is drained wherever there is a cluster to ask.
    const lacksCluster = !flags.demo && !(await clusterIfAny(context, flags).catch(() => true));
    const drain = lacksCluster ? ["--no-drain"] : [];
    steps.push([`remove ${plural(vms.length, "failed VM")}`, ["delete-nodes", ...drain, ...vms]]);
  }
  return steps.map(([purpose, words]) =>
    flags.demo
      ? `The demo keeps nothing between runs. On a real cloud, ${words.join(" ")} would ${purpose}.`
      : suggestion(`To ${purpose}:`, context.suggest.command(...words)),
  );
}
