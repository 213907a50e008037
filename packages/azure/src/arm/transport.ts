import type { HttpClient, ProxySettings } from "@azure/core-rest-pipeline";
import { type Exchange, observed, type ProxyEnv, sendRequest } from "@nodegroups/core/driver";

export interface Transport {
  readonly httpClient: HttpClient;
  readonly proxyOptions: ProxySettings;
}

/**
 * Options that give an SDK client our proxy rules and reply limit. Its own would send requests for
 * instance metadata to the proxy, and read a reply of any size.
 */
export async function transport(
  env: ProxyEnv,
  observer?: (exchange: Exchange) => void,
): Promise<Transport> {
  const { createHttpHeaders } = await import("@azure/core-rest-pipeline");
  return {
    httpClient: {
      async sendRequest(request) {
        const url = new URL(request.url);
        const sent = {
          method: request.method,
          headers: request.headers.toJSON(),
          body: typeof request.body === "string" ? request.body : undefined,
          signal: request.abortSignal as AbortSignal | undefined,
          env,
        };
        const { status, headers, text } = await observed(observer, url, sent, () =>
          sendRequest(url, sent),
        );
        return { request, status, headers: createHttpHeaders(headers), bodyAsText: text };
      },
    },
    // Never used. Without it the SDK parses the variables, and throws on a proxy with no scheme.
    proxyOptions: { host: "http://localhost", port: 0 },
  };
}
