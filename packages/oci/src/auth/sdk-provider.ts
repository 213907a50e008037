import type { KeyObject } from "node:crypto";
import { NodeGroupsError } from "@nodegroups/core";
import type { AuthenticationDetailsProvider, RegionProvider } from "oci-common";
import type { Settings } from "../config/settings.js";
import { instancePrincipal } from "./instance-principal.js";
import { sessions } from "./sessions.js";
import { shared } from "./shared.js";
import { type Credential, parseKey, type SigningKey } from "./signature.js";

type Provider = AuthenticationDetailsProvider &
  Partial<RegionProvider & { refresh(): Promise<unknown> }>;

/** Signs with one of the SDK's authentication providers. */
export async function providerCredential(
  provider: Provider,
  settings: Settings,
): Promise<Credential> {
  const region = provider.getRegion?.()?.regionId;
  const delegationToken = provider.getDelegationToken?.() || undefined;
  // A profile with `authentication_type` holds no key of its own.
  const delegates = provider.getAuthType?.() === "instance_principal";
  const source: Provider =
    provider.getProvider?.() ?? (delegates ? await instancePrincipal(settings) : provider);

  let last: { pem: string; key: KeyObject } | undefined;
  const load = async (): Promise<SigningKey> => {
    try {
      // Left to itself, the SDK keeps a token until its last second.
      if (last) await source.refresh?.();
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
  return { region, signingKey: source.refresh ? sessions(load) : shared(load, () => false) };
}
