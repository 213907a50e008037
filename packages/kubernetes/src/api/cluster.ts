import type { RequestOptions } from "node:https";

/** A `KubeConfig` of `@kubernetes/client-node` 1.x or 2.x, with its current context set. */
export interface Cluster {
  getCurrentCluster(): { readonly server: string; readonly proxyUrl?: string | undefined } | null;
  applyToHTTPSOptions(options: RequestOptions): Promise<void>;
}
