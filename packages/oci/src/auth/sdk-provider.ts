import type { KeyObject } from "node:crypto";
import { NodeGroupsError } from "@nodegroups/core";
import { readError } from "@nodegroups/core/driver";
import type { AuthenticationDetailsProvider, RegionProvider } from "oci-common";
import { tokenRefused } from "../api/errors.js";
import { shared } from "./shared.js";
import { type Credential, parseKey, type SigningKey } from "./signature.js";

type Provider = AuthenticationDetailsProvider & Partial<RegionProvider>;

/** Signs with one of the SDK's authentication providers. */
export async function providerCredential(provider: Provider): Promise<Credential> {
  const region = provider.getRegion?.()?.regionId;
  const delegationToken = provider.getDelegationToken?.() || undefined;
  // A profile with `authentication_type` holds no key of its own.
  const delegates = provider.getAuthType?.() === "instance_principal";
  const source = provider.getProvider?.() ?? (delegates ? await instancePrincipal() : provider);

  let last: { pem: string; key: KeyObject } | undefined;
  const load = async (): Promise<SigningKey> => {
    try {
      // In this order, because a new token comes with a new key.
      const keyId = await source.getKeyId();
      const pem = source.getPrivateKey();
      if (last?.pem !== pem) {
        last = { pem, key: parseKey(pem, source.getPassphrase() ?? undefined, "The key of auth") };
      }
      return { keyId, key: last.key, delegationToken };
    } catch (error) {
      if (error instanceof NodeGroupsError) throw error;
      throw new NodeGroupsError(
        "unavailable",
        "The OCI authentication provider gave no token. Check that it can reach its token service.",
      );
    }
  };
  // One at a time: two token refreshes at once would pair one's token with the other's key.
  return { region, signingKey: shared(load, () => false) };
}

export async function instancePrincipal(): Promise<Provider> {
  const { InstancePrincipalsAuthenticationDetailsProviderBuilder } = await import("oci-common");
  try {
    return silenced(await new InstancePrincipalsAuthenticationDetailsProviderBuilder().build());
  } catch {
    throw new NodeGroupsError(
      "unavailable",
      "The instance metadata service gave no instance principal. That works only on an OCI instance; elsewhere use a config file.",
    );
  }
}

interface Federation {
  getTokenAsync(): Promise<Pick<Response, "status" | "json">>;
}

/**
 * The SDK prints each failed token request, and retries it. It reads the body of a 200 outside that
 * loop, so a failure that is thrown from there passes in silence.
 */
function silenced(provider: Provider): Provider {
  const client = (provider as { federationClient?: Federation }).federationClient;
  const request = client?.getTokenAsync?.bind(client);
  if (!client || !request) return provider;
  const peer = "OCI's token service";
  client.getTokenAsync = async () => {
    try {
      const response = await request();
      if (response.status === 200) return response;
      throw tokenRefused(peer, response.status, "Check that the instance is in a dynamic group.");
    } catch (error) {
      return { status: 200, json: () => Promise.reject(readError(error, peer)) };
    }
  };
  return provider;
}
