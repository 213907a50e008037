import { Option } from "commander";
import type { CommandDefinition } from "../../command.js";
import { clusterOptions, healthOption } from "../../flags/common.js";
import { DurationOption, repeatable } from "../../flags/values.js";

export const terminationHandler: CommandDefinition = {
  usage: "termination-handler",
  summary: "Drain this node before its cloud evicts, reboots or moves its VM",
  details:
    "Run one on each node. It reads Azure's Scheduled Events or OCI's maintenance events, as the Node's providerID says; OCI's preemption notices are left to OKE. By default Freeze is ignored; Preempt, Terminate, Reboot and Redeploy drain; any other event cordons.",
  longRunning: true,
  options: () => [
    new Option("--node <name>", "the Node that this runs on (default: $NODE_NAME)"),
    new Option(
      "--endpoint <url>",
      "on Azure, the whole Scheduled Events URL (default: the VM's own)",
    ),
    new Option("--cloud-config <file>", "on OCI, its cloud config"),
    new Option(
      "--action <type=action>",
      "drain, cordon or ignore, for one event type (repeatable)",
    ).argParser(repeatable),
    new DurationOption(
      "--lead-time <duration>",
      "how long before an event to act; a Preempt is acted on at once",
    ).default("15m"),
    new Option(
      "--force",
      "evict pods with no controller for any event, not only Preempt and Terminate",
    ),
    new Option("--delete-emptydir-data", "the same for pods with emptyDir volumes"),
    new Option(
      "--approve",
      "on Azure, let an event start once the node is drained, if it names no other VM",
    ),
    new Option("--taint <effect>", "also taint the node").choices([
      "NoSchedule",
      "PreferNoSchedule",
      "NoExecute",
    ]),
    new Option("--no-events", "record no Kubernetes Events"),
    new Option(
      "--webhook-url <url>",
      "post notices here (default: $NODEGROUPS_WEBHOOK_URL, which keeps it out of the process list)",
    ),
    new Option("--webhook-template <file>", "the webhook's body, with {{placeholders}}"),
    new Option("--webhook-content-type <type>", "its type (default: application/json)"),
    new Option(
      "--webhook-on <notice>",
      "post only this kind of notice, such as scheduled (repeatable)",
    ).argParser(repeatable),
    new DurationOption(
      "--poll-interval <duration>",
      "the longest time between polls (default: 1s on Azure; on OCI 5m, and 30s near a window)",
    ),
    new Option("--dry-run", "change nothing in the cluster, and approve nothing"),
    healthOption(),
    ...clusterOptions(),
  ],
  examples: ["nodegroups termination-handler --node worker-1 --action Freeze=cordon --dry-run"],
  action: () => import("./action.js"),
};
