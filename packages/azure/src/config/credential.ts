import type { TokenCredential } from "@azure/identity";
import { NodeGroupsError } from "@nodegroups/core";
import { invalidConfig, type ProxyEnv, readError } from "@nodegroups/core/driver";
import { type Transport, transport } from "../arm/transport.js";
import { checkAzureUrl } from "../options.js";
import { readCertificate } from "./certificate.js";
import { isKnownAuthority } from "./clouds.js";
import type { Settings } from "./settings.js";

export interface SignIn {
  readonly credential: TokenCredential;
  /** What to check when it yields no token. */
  readonly advice: string;
  /** Why the token service gave no answer, if it gave none. */
  readonly outage?: () => NodeGroupsError | undefined;
}

/** Without the one that was meant, `@azure/identity` would ask instance metadata instead. */
const MANAGED_IDENTITY_ADDRESSES = [
  "IDENTITY_ENDPOINT",
  "MSI_ENDPOINT",
  "AZURE_POD_IDENTITY_AUTHORITY_HOST",
];

/**
 * `@azure/identity` hides why a request failed, and takes an outage for a refusal. So this keeps
 * the cause of the last exchange, if that was no answer from the token service.
 */
async function watched(
  env: ProxyEnv,
): Promise<{ options: Transport; outage: NonNullable<SignIn["outage"]> }> {
  const { httpClient, proxyOptions } = await transport(env);
  let outage: NodeGroupsError | undefined;
  const sendRequest: typeof httpClient.sendRequest = async (request) => {
    const { host } = new URL(request.url);
    const response = await httpClient.sendRequest(request).catch((error: unknown) => {
      outage = readError(error, host);
      throw error;
    });
    const { status, bodyAsText } = response;
    const answered = status < 500 && status !== 429 && /^\s*\{/.test(bodyAsText ?? "");
    const message = `${host} answered ${status} with no token. Check it, and any proxy in front of it.`;
    outage = answered ? undefined : new NodeGroupsError("unavailable", message);
    return response;
  };
  return { options: { httpClient: { sendRequest }, proxyOptions }, outage: () => outage };
}

/** Without one, the Azure CLI signs in. */
export function hasIdentity(settings: Settings): boolean {
  const texts = ["tokenFile", "clientSecret", "certificatePath"] as const;
  const flagged = settings.flag("workloadIdentity") || settings.flag("managedIdentity");
  return flagged || texts.some((name) => settings.text(name));
}

async function choose(settings: Settings, cloudAuthority: string): Promise<SignIn> {
  const workload = settings.flag("workloadIdentity");
  const managed = settings.flag("managedIdentity");
  if (workload && managed) {
    throw invalidConfig(
      "useManagedIdentityExtension and useWorkloadIdentityExtension are both on. Turn one off.",
    );
  }
  const identity = await import("@azure/identity");
  const override = settings.text("authorityHost");
  const authority = override ? checkAzureUrl(override, "AZURE_AUTHORITY_HOST") : cloudAuthority;
  // Azure Stack without Entra ID has one tenant, which its authority may already name.
  const authorityHost = authority.replace(/\/adfs$/i, "");
  const adfs = authorityHost !== authority || /^adfs$/i.test(settings.text("identitySystem") ?? "");
  const byMetadata = managed && !settings.text("tokenFile");
  const { options: network, outage } = await watched(byMetadata ? {} : settings.proxyEnv());
  // Discovery would ask the public cloud about an authority that it does not know.
  const disableInstanceDiscovery = !isKnownAuthority(authorityHost);
  const options = { ...network, authorityHost, disableInstanceDiscovery };
  const application = (method: string): [tenantId: string, clientId: string] => [
    adfs ? "adfs" : settings.required("tenantId", `${method} needs a tenant`),
    settings.required("clientId", `${method} needs a client id`),
  ];

  if (workload || settings.text("tokenFile")) {
    const [tenantId, clientId] = application("Workload identity");
    const tokenFilePath = settings.required("tokenFile", "Workload identity needs its token file");
    return {
      credential: new identity.WorkloadIdentityCredential({
        ...options,
        tenantId,
        clientId,
        tokenFilePath,
      }),
      advice: "Check the workload identity's token file and its federated credential.",
      outage,
    };
  }
  if (managed) {
    settings.requireInProcess(MANAGED_IDENTITY_ADDRESSES);
    const id = settings.text("userAssignedIdentity");
    return {
      credential:
        id && /\/subscriptions\//i.test(id)
          ? new identity.ManagedIdentityCredential({ ...network, resourceId: id })
          : new identity.ManagedIdentityCredential({ ...network, clientId: id }),
      advice: "Check that this VM has the managed identity, and userAssignedIdentityID.",
      outage,
    };
  }
  const secret = settings.text("clientSecret");
  if (secret) {
    const ids = application("A client secret");
    return {
      credential: new identity.ClientSecretCredential(...ids, secret, options),
      advice: "Check tenantId, aadClientId and aadClientSecret, which may have expired.",
      outage,
    };
  }
  const path = settings.text("certificatePath");
  if (path) {
    const ids = application("A client certificate");
    const pem = await readCertificate(path, settings.text("certificatePassword"));
    return {
      credential: new identity.ClientCertificateCredential(...ids, pem, {
        ...options,
        sendCertificateChain: true,
      }),
      advice: "Check tenantId, aadClientId, and the certificate with its key and password.",
      outage,
    };
  }
  return {
    credential: new identity.AzureCliCredential({ tenantId: settings.text("tenantId") }),
    advice:
      "No identity is configured, so the Azure CLI was asked: run az login, or configure one.",
  };
}

/** In Cluster Autoscaler's order, and last the developer's own `az login`. */
export async function signInOf(settings: Settings, cloudAuthority: string): Promise<SignIn> {
  try {
    return await choose(settings, cloudAuthority);
  } catch (error) {
    if (error instanceof NodeGroupsError) throw error;
    throw invalidConfig(
      "The Azure identity settings were refused. Check tenantId, aadClientId and userAssignedIdentityID.",
    );
  }
}
