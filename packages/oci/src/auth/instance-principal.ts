import { NodeGroupsError } from "@nodegroups/core";
import { proxyFor, readError, withProcessProxies, withTimeLimit } from "@nodegroups/core/driver";
import type { AuthenticationDetailsProvider, HttpRequest, RequestSigner } from "oci-common";
import { tokenRefused } from "../api/errors.js";
import type { Network } from "../api/network.js";
import type { Settings } from "../config/settings.js";

const PEER = "OCI's token service";
const REQUEST_MS = 20_000;

type TokenReply = Pick<Response, "status" | "json">;

/** The private part of the SDK's provider that trades the instance's certificate for a token. */
interface Federation {
  federationEndpoint: string;
  httpClient: { readonly signer: RequestSigner; send(request: HttpRequest): Promise<TokenReply> };
}

/** The SDK's provider, with its token requests sent our way. It reads metadata directly. */
export async function instancePrincipal({
  metadata,
  tokenService,
  network,
}: Settings): Promise<AuthenticationDetailsProvider> {
  const { InstancePrincipalsAuthenticationDetailsProviderBuilder } = await import("oci-common");
  const builder = new InstancePrincipalsAuthenticationDetailsProviderBuilder();
  if (metadata) builder.metadataBaseUrl = metadata;
  const provider = await builder.build().catch(() => {
    throw new NodeGroupsError(
      "unavailable",
      "The instance metadata service gave no instance principal. That works only on an OCI instance; elsewhere use a config file.",
    );
  });
  const client = federationOf(provider);
  if (!client) return provider;
  client.federationEndpoint = tokenService ?? client.federationEndpoint;
  reroute(client, network);
  return provider;
}

/**
 * Has an instance principal that the program built ask for its tokens through the proxy, which the
 * SDK would ignore. The provider is the program's, so it is left alone where no proxy applies.
 */
export function followProxy(
  provider: AuthenticationDetailsProvider,
  { env, network }: Settings,
): void {
  const client = federationOf(provider);
  if (!client || !URL.canParse(client.federationEndpoint)) return;
  if (proxyFor(new URL(client.federationEndpoint), withProcessProxies(env)))
    reroute(client, network);
}

function federationOf(provider: AuthenticationDetailsProvider): Federation | undefined {
  const client = (provider as { federationClient?: Federation }).federationClient;
  return client?.httpClient?.signer ? client : undefined;
}

function reroute(client: Federation, network: Network): void {
  const { signer } = client.httpClient;
  // The SDK prints each failed token request, and retries it. It reads the body of a 200 outside
  // that loop, so a failure that is thrown from there passes in silence.
  client.httpClient.send = async (request) => ({
    status: 200,
    json: () => requestToken(request, signer, network),
  });
}

async function requestToken(
  request: HttpRequest,
  signer: RequestSigner,
  network: Network,
): Promise<{ token: string }> {
  try {
    await signer.signHttpRequest(request, false);
    const { method, uri, body } = request;
    const headers = Object.fromEntries(request.headers);
    const { status, text } = await withTimeLimit(undefined, REQUEST_MS, (signal) =>
      network(new URL(uri), { method, headers, body, signal, peer: PEER }),
    );
    if (status !== 200) {
      throw tokenRefused(PEER, status, "Check that the instance is in a dynamic group.");
    }
    const { token } = JSON.parse(text);
    if (typeof token === "string") return { token };
    throw new NodeGroupsError("unavailable", `${PEER} gave no token.`);
  } catch (error) {
    throw readError(error, PEER);
  }
}
