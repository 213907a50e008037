import type { V1NodeLike } from "@nodegroups/core";
import { type Identity, type NoGroup, quote } from "@nodegroups/core/driver";
import { keyOf, parseOcid } from "./ocid.js";

type Marks = Readonly<Record<string, string>> | undefined;

/** Nearly every providerID, which is then its own key and needs no parsing. */
const USUAL = /^ocid1\.instance\.oc\d\d?\.[a-z0-9-]{1,40}\.[a-z0-9]{1,120}$/;
const SCHEME = /^oci:\/\//i;
const LOOKS_OURS = /^ocid1\./i;
const UPSTREAM_PLACEHOLDER = /^instance_placeholder(ocid1\..+)-\d+$/;

const VIRTUAL: NoGroup = {
  reason: "virtual-node",
  message: "It is an OKE virtual node, which has no VM and is in no node pool.",
};

export function isVm({ spec }: V1NodeLike, id: string): boolean {
  const written = spec?.providerID ?? "";
  if (written === id) return true;
  const lower = written.toLowerCase();
  return lower === id || (lower.startsWith("oci://") && lower.slice("oci://".length) === id);
}

/** Reads a Node's providerID, else the marks that OKE and the upstream autoscaler put on it. */
export function identify(node: V1NodeLike): Identity | NoGroup | undefined {
  const { labels, annotations } = node.metadata ?? {};
  const written =
    text(node.spec?.providerID) ??
    joined(labels?.["instance-id_prefix"], labels?.["instance-id_suffix"]) ??
    text(annotations?.["oci.oraclecloud.com/instance-id"]);
  if (written === undefined) {
    // A Node can name its pool before it has a providerID.
    const groupKey = markedPool(labels, annotations);
    const name = `node/${node.metadata?.name ?? ""}`;
    return groupKey ? { key: name, id: name, groupKey } : undefined;
  }
  if (USUAL.test(written)) {
    return { key: written, id: written, groupKey: markedPool(labels, annotations) };
  }

  const id = written.replace(SCHEME, "");
  const ocid = parseOcid(id);
  if (ocid?.kind === "instance") {
    return { key: keyOf(id), id, groupKey: markedPool(labels, annotations) };
  }
  if (ocid?.kind === "virtual-node") return VIRTUAL;

  const pool = UPSTREAM_PLACEHOLDER.exec(id)?.[1];
  if (pool) return { key: keyOf(id), id, groupKey: keyOf(pool) };
  if (id === written && !LOOKS_OURS.test(id)) return undefined;
  return {
    reason: "malformed-provider-id",
    message: `${quote(written)} is not an instance's OCID, such as ocid1.instance.oc1.phx.<id>.`,
  };
}

function markedPool(labels: Marks, annotations: Marks): string | undefined {
  const selfManaged = labels?.["oci.oraclecloud.com/node.info.byon"] === "true";
  const pool =
    (selfManaged ? undefined : text(annotations?.["oci.oraclecloud.com/node-pool-id"])) ??
    joined(labels?.["instancepool-id_prefix"], labels?.["instancepool-id_suffix"]) ??
    text(annotations?.["oci.oraclecloud.com/instancepool-id"]);
  // This also passes over upstream's `non_pool_member`, which stays after a node joins a pool.
  return pool && LOOKS_OURS.test(pool) ? keyOf(pool) : undefined;
}

/** An OCID is too long for one label, so it is split at its last dot. */
function joined(prefix: unknown, suffix: unknown): string | undefined {
  return text(prefix) && text(suffix) ? `${prefix}.${suffix}` : undefined;
}

function text(value: unknown): string | undefined {
  return (typeof value === "string" && value.trim()) || undefined;
}
