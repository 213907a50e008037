import type { V1NodeLike } from "@nodegroups/core";

export type Kind = "vmss-uniform" | "vmss-flexible" | "node-pool" | "instance-pool";

export interface Workload {
  readonly kind: Kind;
  /** Name each group in a `min:max:name` spec, in place of discovery by tag. */
  readonly named?: boolean;
  readonly groups?: number;
  readonly size?: number;
  readonly latencyMs?: number;
  /** Azure's published buckets, or 16 calls a second on OCI. */
  readonly limiter?: "token bucket" | "fixed window";
}

/** What another process needs to reach a simulated cloud. */
export interface Access {
  readonly kind: Kind;
  readonly specs: { readonly nodes?: string[]; readonly autoDiscovery?: string[] };
  readonly url: string;
  readonly azure?: { readonly subscriptionId: string; readonly resourceGroup: string };
  readonly oci?: {
    readonly keyId: string;
    readonly privateKey: string;
    readonly region: string;
    readonly compartmentId: string;
    readonly clusterId: string;
  };
}

export const GROUPS = 100;
export const SIZE = 50;

/** The usual kind of each cloud. */
export const CLOUDS: readonly Workload[] = [{ kind: "vmss-uniform" }, { kind: "node-pool" }];

export const KINDS: readonly Workload[] = [
  { kind: "vmss-uniform" },
  { kind: "vmss-flexible" },
  { kind: "node-pool" },
  { kind: "instance-pool" },
];

export const NAMED: readonly Workload[] = [
  { kind: "vmss-uniform", named: true },
  { kind: "node-pool", named: true },
  { kind: "instance-pool", named: true },
];

export function onAzure(kind: Kind): boolean {
  return kind.startsWith("vmss");
}

export function label({ kind, named, limiter }: Workload): string {
  return [kind, named && "by name", limiter].filter(Boolean).join(", ");
}

export const credential = {
  getToken: async () => ({ token: "simulated", expiresOnTimestamp: Date.now() + 86_400_000 }),
};

/** A Node with the marks that a kubelet and a cloud controller give it. */
export function nodeOf(providerID: string, index: number): V1NodeLike {
  const name = `worker-${index}`;
  const labels = {
    "beta.kubernetes.io/arch": "amd64",
    "beta.kubernetes.io/os": "linux",
    "kubernetes.io/arch": "amd64",
    "kubernetes.io/hostname": name,
    "kubernetes.io/os": "linux",
    "node-role.kubernetes.io/worker": "",
    "node.kubernetes.io/instance-type": "general-purpose",
    "topology.kubernetes.io/region": "region",
    "topology.kubernetes.io/zone": `zone-${index % 3}`,
  };
  const annotations = {
    "node.alpha.kubernetes.io/ttl": "0",
    "volumes.kubernetes.io/controller-managed-attach-detach": "true",
  };
  return { metadata: { name, labels, annotations }, spec: { providerID } };
}
