import type { NodeTemplate, Taint } from "../contract/provider.js";
import { formatBytes, formatCores, parseQuantity } from "../parse/numbers.js";
import type { KubeletSettings } from "./kubelet.js";

type Pairs = Readonly<Record<string, string>>;

/** What a driver knows about a group's next node. */
export interface TemplateParts {
  /** The group's name, from which a host name is made up. */
  readonly name: string;
  readonly instanceType?: string | undefined;
  readonly arch?: string | undefined;
  readonly os?: string | undefined;
  readonly region?: string | undefined;
  readonly zone?: string | undefined;
  readonly cpu: number;
  readonly memoryBytes: number;
  readonly ephemeralStorageBytes?: number | undefined;
  /** Default: the kubelet's `--max-pods`, else 110. */
  readonly pods?: number | undefined;
  /** Further resources, or overrides of the above. One that is no quantity is passed over. */
  readonly resources?: Pairs | undefined;
  /** Labels that the well-known ones beat. */
  readonly baseLabels?: Pairs | undefined;
  /** Labels that beat the well-known ones. */
  readonly labels?: Pairs | undefined;
  readonly taints?: readonly Taint[] | undefined;
  readonly kubelet?: KubeletSettings | undefined;
}

const DEFAULT_PODS = 110;

/** Adds the well-known labels, and takes the kubelet's reservations from allocatable. */
export function buildTemplate(parts: TemplateParts): NodeTemplate {
  const { kubelet, ephemeralStorageBytes } = parts;
  const capacity: Record<string, string> = {
    cpu: formatCores(parts.cpu),
    memory: formatBytes(parts.memoryBytes),
    pods: String(parts.pods ?? kubelet?.maxPods ?? DEFAULT_PODS),
  };
  if (ephemeralStorageBytes) capacity["ephemeral-storage"] = formatBytes(ephemeralStorageBytes);
  for (const [name, quantity] of Object.entries(parts.resources ?? {})) {
    if (amountOf(quantity) !== undefined) capacity[name] = quantity.trim();
  }
  const taints = [...(parts.taints ?? []), ...(kubelet?.taints ?? [])];
  return {
    labels: { ...parts.baseLabels, ...wellKnownLabels(parts), ...parts.labels, ...kubelet?.labels },
    taints: [...new Map(taints.map((taint) => [`${taint.key}:${taint.effect}`, taint])).values()],
    capacity,
    allocatable: Object.fromEntries(
      Object.entries(capacity).map(([name, total]) => [
        name,
        lessReserved(name, total, kubelet?.reserved ?? []),
      ]),
    ),
  };
}

function wellKnownLabels(parts: TemplateParts): Pairs {
  const host = parts.name.toLowerCase().replace(/[^a-z0-9]+/g, "-");
  const labels = {
    "kubernetes.io/hostname": `template-${host}`.slice(0, 63).replace(/-+$/, ""),
    "kubernetes.io/arch": parts.arch,
    "beta.kubernetes.io/arch": parts.arch,
    "kubernetes.io/os": parts.os,
    "beta.kubernetes.io/os": parts.os,
    "node.kubernetes.io/instance-type": parts.instanceType,
    "beta.kubernetes.io/instance-type": parts.instanceType,
    "topology.kubernetes.io/region": parts.region,
    "failure-domain.beta.kubernetes.io/region": parts.region,
    "topology.kubernetes.io/zone": parts.zone,
    "failure-domain.beta.kubernetes.io/zone": parts.zone,
  };
  return Object.fromEntries(
    Object.entries(labels).filter((pair): pair is [string, string] => pair[1] !== undefined),
  );
}

/** A quantity of zero or more, or undefined. */
export function amountOf(quantity: string): number | undefined {
  try {
    const amount = parseQuantity(quantity);
    return amount >= 0 ? amount : undefined;
  } catch {
    return undefined;
  }
}

function lessReserved(name: string, capacity: string, reserved: readonly Pairs[]): string {
  const total = parseQuantity(capacity);
  let held = 0;
  for (const amounts of reserved) {
    const text = Object.hasOwn(amounts, name) ? (amounts[name] ?? "") : "0";
    held += text.endsWith("%")
      ? (total * (amountOf(text.slice(0, -1)) ?? 0)) / 100
      : (amountOf(text) ?? 0);
  }
  if (held === 0) return capacity;
  return (name === "cpu" ? formatCores : formatBytes)(Math.max(0, total - held));
}
