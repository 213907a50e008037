// The one table of rights. The checks read it, and a test holds the manual to it.

export interface Right {
  readonly verbs: readonly string[];
  /** As kubectl writes it: `resource.group/subresource`. */
  readonly resource: string;
  /** Default: every namespace. */
  readonly namespace?: string;
  readonly name?: string;
  /** A command, and the flag that calls for the right if only that does. */
  readonly commands: readonly string[];
  /** What happens without it, if that is less than a refusal. */
  readonly without?: string;
}

/** These stand for the two parts of `--journal configmap:NAMESPACE/NAME`. */
export const JOURNAL = { namespace: "NAMESPACE", name: "NAME" } as const;

/** Ends a command whose right is checked only if parking is on. */
export const PARK = " --park";

const REMOVES = ["delete-nodes", "replace-nodes"];
const DRAINS = ["drain", ...REMOVES, "termination-handler"];
const DETACHES = [...REMOVES, "termination-handler --approve"];
const FENCES = ["fence", "fence-controller", "unfence"];
const WRITERS = ["scale", ...REMOVES, "serve"];

// biome-ignore format: a table
export const RIGHTS: readonly Right[] = [
  { verbs: ["get"], resource: "nodes", commands: [...DRAINS, "uncordon", ...FENCES, "safe-time"] },
  { verbs: ["patch"], resource: "nodes", commands: [...DRAINS, "uncordon", ...FENCES] },
  { verbs: ["list"], resource: "nodes", commands: ["resolve", "nodes", "doctor", ...REMOVES, "safe-time", "fence-controller", "drain --selector", "uncordon --selector", "fence --assume-rebooted"] },
  { verbs: ["watch"], resource: "nodes", commands: ["fence-controller"] },
  { verbs: ["get", "list", "delete"], resource: "nodes", commands: WRITERS.map((command) => command + PARK) },
  { verbs: ["watch"], resource: "nodes", commands: ["replace-nodes"], without: "It lists the Nodes once a second while a new one is awaited" },
  { verbs: ["get", "list"], resource: "pods", commands: DRAINS },
  { verbs: ["watch"], resource: "pods", commands: DRAINS, without: "A drain lists the node's pods once a second" },
  { verbs: ["create"], resource: "pods/eviction", commands: DRAINS },
  { verbs: ["delete"], resource: "pods", commands: ["drain --disable-eviction", "delete-nodes --disable-eviction", "replace-nodes --disable-eviction"] },
  { verbs: ["list", "delete"], resource: "pods", commands: ["fence-controller"], without: "A fenced node's pods go up to 20 s later" },
  { verbs: ["list"], resource: "pods", commands: ["unfence"], without: "It waits the whole --timeout" },
  { verbs: ["get"], resource: "daemonsets.apps", commands: DRAINS },
  { verbs: ["get", "list"], resource: "volumeattachments.storage.k8s.io", commands: DETACHES, without: "It waits for every volume that the Node lists, even a DaemonSet's" },
  { verbs: ["get"], resource: "persistentvolumeclaims", commands: DETACHES, without: "It waits for the volumes of pods that stay, too" },
  { verbs: ["get"], resource: "persistentvolumes", commands: ["replace-nodes"], without: "Every volume is taken to be tied to its node's zone" },
  { verbs: ["get"], resource: "infrastructures.config.openshift.io", name: "cluster", commands: DRAINS, without: "On OpenShift, only an annotation shows a single-node control plane" },
  { verbs: ["create"], resource: "events", namespace: "default", commands: [...REMOVES, "serve", "termination-handler", ...FENCES], without: "No Events are recorded" },
  { verbs: ["get"], resource: "leases.coordination.k8s.io", namespace: "kube-node-lease", commands: ["fence --assume-rebooted"] },
  { verbs: ["get", "patch"], resource: "configmaps", ...JOURNAL, commands: WRITERS },
  { verbs: ["create"], resource: "configmaps", namespace: JOURNAL.namespace, commands: WRITERS },
];
