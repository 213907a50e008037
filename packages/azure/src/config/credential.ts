import type { TokenCredential } from "@azure/identity";
import { NodeGroupsError } from "@nodegroups/core";
import { invalidConfig } from "@nodegroups/core/driver";
import { readText } from "@nodegroups/core/input";
import { checkEndpoint } from "../options.js";
import { isKnownAuthority } from "./clouds.js";
import type { Settings } from "./settings.js";

export interface SignIn {
  readonly credential: TokenCredential;
  /** What to check when it yields no token. */
  readonly advice: string;
}

/** Without the one that was meant, `@azure/identity` would ask instance metadata instead. */
const MANAGED_IDENTITY_ADDRESSES = [
  "IDENTITY_ENDPOINT",
  "MSI_ENDPOINT",
  "AZURE_POD_IDENTITY_AUTHORITY_HOST",
];

async function readPem(path: string): Promise<string> {
  const text = await readText(path).catch((error: NodeGroupsError) => {
    if (/is not text/.test(error.message)) return "";
    throw error;
  });
  if (text.includes("-----BEGIN")) return text;
  throw invalidConfig(
    `The client certificate ${path} is not PEM. Convert it: openssl pkcs12 -in cert.pfx -out cert.pem`,
  );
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
  const authorityHost = override ? checkEndpoint(override, "AZURE_AUTHORITY_HOST") : cloudAuthority;
  // Discovery would ask the public cloud about an authority that it does not know.
  const options = { authorityHost, disableInstanceDiscovery: !isKnownAuthority(authorityHost) };
  const application = (method: string): [tenantId: string, clientId: string] => [
    settings.required("tenantId", `${method} needs a tenant`),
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
    };
  }
  if (managed) {
    settings.requireInProcess(MANAGED_IDENTITY_ADDRESSES);
    const id = settings.text("userAssignedIdentity");
    return {
      credential:
        id && /\/subscriptions\//i.test(id)
          ? new identity.ManagedIdentityCredential({ resourceId: id })
          : new identity.ManagedIdentityCredential({ clientId: id }),
      advice: "Check that this VM has the managed identity, and userAssignedIdentityID.",
    };
  }
  const secret = settings.text("clientSecret");
  if (secret) {
    const ids = application("A client secret");
    return {
      credential: new identity.ClientSecretCredential(...ids, secret, options),
      advice: "Check tenantId, aadClientId and aadClientSecret, which may have expired.",
    };
  }
  const path = settings.text("certificatePath");
  if (path) {
    const ids = application("A client certificate");
    const certificatePassword = settings.text("certificatePassword");
    const pem = { certificate: await readPem(path), certificatePassword };
    return {
      credential: new identity.ClientCertificateCredential(...ids, pem, options),
      advice: "Check tenantId, aadClientId, and the certificate with its key and password.",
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
