import { hasCode } from "@nodegroups/core/driver";
import type { Client, RequestOptions } from "../api/client.js";
import type { Metadata } from "../api/objects.js";
import { flagOf, type PodSpec, serveOf } from "./arguments.js";

const SELECTOR = "app.kubernetes.io/name=nodegroups,app.kubernetes.io/component=autoscaler";

/** A release of the Helm chart that runs `serve`. */
export interface Release {
  /** `NAMESPACE/NAME`. */
  readonly name: string;
  /** The `--journal` of its `serve`. */
  readonly journal: string | undefined;
}

/** A Deployment or a pod. */
interface Workload {
  readonly metadata: Metadata & { readonly namespace: string };
  readonly spec?: PodSpec & { readonly template?: { readonly spec?: PodSpec } };
}

/**
 * The chart's releases, in every namespace. Their arguments name the journal, since its ConfigMap
 * does not exist before the first write, and outlasts an uninstall.
 */
export async function chartReleases(
  client: Client,
  options: Pick<RequestOptions, "signal" | "timeoutMs">,
): Promise<Release[]> {
  const list = (path: string) =>
    client.list<Workload>(path, { ...options, query: { labelSelector: SELECTOR } });
  const { items } = await list("/apis/apps/v1/deployments").catch((error: unknown) => {
    if (!hasCode(error, "permission-denied") || error.status !== 403) throw error;
    // Whoever may drain a node may list pods.
    return list("/api/v1/pods");
  });
  return items.flatMap(({ metadata, spec }) => {
    const serve = serveOf(spec?.template?.spec ?? spec);
    const name = `${metadata.namespace}/${metadata.labels?.["app.kubernetes.io/instance"]}`;
    return serve ? { name, journal: flagOf(serve, "journal") } : [];
  });
}
