import { NodeGroupsError } from "@nodegroups/core";
import { cloudFailure, hasCode } from "@nodegroups/core/driver";
import type { Client, RequestOptions } from "../api/client.js";
import type { Metadata } from "../api/objects.js";
import { flagOf, type PodSpec, serveOf } from "./arguments.js";
import { type ReportedGroup, reportedGroups } from "./status.js";

const DEFAULT_NAMESPACE = "kube-system";
const LEASE = "cluster-autoscaler";
const STATUS = "cluster-autoscaler-status";
const LAST_UPDATED = "cluster-autoscaler.kubernetes.io/last-updated";
/** A leader renews its Lease every 2 s by default. The rest allows for clocks that differ. */
const LEASE_FRESH_MS = 60_000;
/** The status is written once in each loop, and a loop can be slow. */
const STATUS_FRESH_MS = 5 * 60_000;

type Options = Pick<RequestOptions, "signal" | "timeoutMs">;

interface Namespaced {
  readonly metadata: Metadata & { readonly namespace: string };
}

interface Lease extends Namespaced {
  readonly spec?: {
    readonly holderIdentity?: string;
    readonly renewTime?: string;
    readonly leaseDurationSeconds?: number;
  };
}

interface ConfigMap extends Namespaced {
  readonly data?: { readonly status?: string };
}

/** A Cluster Autoscaler that is at work. */
export interface Autoscaler {
  /** Its `--namespace`, which holds its Lease and its status. */
  readonly namespace: string;
  /** Who holds the Lease. Absent if it runs with no election. */
  readonly leader: string | undefined;
  /** Its `--cloud-provider`, or `serve` if that is its sidecar. Absent if its pod was not found. */
  readonly provider: string | undefined;
  readonly groups: readonly ReportedGroup[] | NodeGroupsError;
}

/** Finds autoscalers by the default names of their Lease and their status ConfigMap. */
export async function findAutoscalers(client: Client, options: Options): Promise<Autoscaler[]> {
  const [leases, statuses] = await Promise.all([
    named<Lease>(client, "/apis/coordination.k8s.io/v1", "leases", LEASE, options),
    named<ConfigMap>(client, "/api/v1", "configmaps", STATUS, options).catch(cloudFailure),
  ]);
  const readable = statuses instanceof NodeGroupsError ? [] : statuses;
  const namespaces = new Set([...leases, ...readable].map(({ metadata }) => metadata.namespace));
  const found: Autoscaler[] = [];
  for (const namespace of namespaces) {
    const here = ({ metadata }: Namespaced): boolean => metadata.namespace === namespace;
    const lease = leases.find(here)?.spec;
    const status = readable.find(here);
    const renewedAt = Date.parse(lease?.renewTime ?? "") || 0;
    const writtenAt = writtenAtOf(status);
    const heldMs = Math.max(LEASE_FRESH_MS, (lease?.leaseDurationSeconds ?? 0) * 1000);
    const leader = (Date.now() - renewedAt < heldMs && lease?.holderIdentity) || undefined;
    const fresh = Date.now() - writtenAt < STATUS_FRESH_MS;
    // A leader that was killed leaves a status, but none that is much newer than its Lease.
    const unelected = fresh && writtenAt - renewedAt > LEASE_FRESH_MS;
    if (!leader && !unelected) continue;
    found.push({
      namespace,
      leader,
      provider: leader && (await providerOf(client, leader, namespace, options)),
      groups: statuses instanceof NodeGroupsError ? statuses : await groupsOf(status, fresh),
    });
  }
  return found;
}

/** The objects of one name in every namespace, or in `fallback` for a user who may not list them. */
async function named<T>(
  client: Client,
  api: string,
  resource: string,
  name: string,
  options: Options,
  fallback = DEFAULT_NAMESPACE,
): Promise<T[]> {
  const query = { fieldSelector: `metadata.name=${name}` };
  try {
    return (await client.list<T>(`${api}/${resource}`, { ...options, query })).items;
  } catch (error) {
    if (!hasCode(error, "permission-denied")) throw error;
    const path = `${api}/namespaces/${fallback}/${resource}/${encodeURIComponent(name)}`;
    const object = await client.find<T>(path, options);
    // It may be in a namespace that this user cannot see.
    if (!object) throw error;
    return [object];
  }
}

/** The annotation is in Go's form: `2006-01-02 15:04:05.999999999 -0700 MST`. */
function writtenAtOf(status: ConfigMap | undefined): number {
  const text = status?.metadata.annotations?.[LAST_UPDATED] ?? "";
  return Date.parse(text.replace(/^(\S+) ([\d:]+)\S* ([+-]\d\d)(\d\d).*/, "$1T$2$3:$4")) || 0;
}

async function groupsOf(
  status: ConfigMap | undefined,
  fresh: boolean,
): Promise<Autoscaler["groups"]> {
  if (!status) return new NodeGroupsError("not-found", `It has written no ConfigMap ${STATUS}.`);
  if (!fresh && writtenAtOf(status) > 0) {
    return new NodeGroupsError("not-ready", "Its status is over 5 minutes old.");
  }
  return reportedGroups(status.data?.status ?? "").catch(cloudFailure);
}

/** The autoscaler holds its Lease under its host name, which is its pod's name. */
async function providerOf(
  client: Client,
  leader: string,
  namespace: string,
  options: Options,
): Promise<string | undefined> {
  const pods = await named<{ spec?: PodSpec }>(
    client,
    "/api/v1",
    "pods",
    leader,
    options,
    namespace,
  ).catch(cloudFailure);
  const pod = pods instanceof NodeGroupsError ? undefined : pods[0]?.spec;
  const [provider] = pod?.containers?.flatMap((each) => flagOf(each, "cloud-provider") ?? []) ?? [];
  return provider === "externalgrpc" && serveOf(pod) ? "serve" : provider;
}
