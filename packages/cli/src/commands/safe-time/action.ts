import { Client, getNode, nodeRebootTime } from "@nodegroups/kubernetes/internal";
import type { Context, ExitStatus } from "../../command.js";
import type { ClusterFlags } from "../../flags/common.js";
import { type RebootFlags, rebootSettings } from "../../flags/reboot.js";
import { loadCluster } from "../../wiring/cluster.js";

export async function run(
  context: Context,
  flags: ClusterFlags & RebootFlags,
  [name]: [string],
): Promise<ExitStatus> {
  const { signal, logger } = context;
  const client = new Client(await loadCluster(context, flags));
  const node = await getNode(client, name, { signal });
  const time = await nodeRebootTime(client, node, rebootSettings(flags), { signal });
  const seconds = (value: number | undefined): string =>
    value === undefined ? "none" : `${value} s`;
  context.print({ node: name, ...time }, () => [
    {
      rows: [
        ["Node", name],
        ["Workers", String(time.workers)],
        ["Watchdog", seconds(time.watchdogSeconds)],
        ["Calculated", seconds(time.calculatedSeconds)],
        ["Configured", seconds(time.configuredSeconds)],
        ["Safe time", seconds(time.effectiveSeconds)],
      ],
    },
  ]);
  for (const warning of [time.warning, ...time.caveats]) if (warning) logger.warn({}, warning);
  return 0;
}
