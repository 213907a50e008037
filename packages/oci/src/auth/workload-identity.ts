import { generateKeyPair } from "node:crypto";
import { isIPv6 } from "node:net";
import { rootCertificates } from "node:tls";
import { promisify } from "node:util";
import { NodeGroupsError } from "@nodegroups/core";
import {
  invalidConfig,
  readError,
  readText,
  sendRequest,
  withProcessProxies,
} from "@nodegroups/core/driver";
import { tokenRefused } from "../api/errors.js";
import { checkRegion, type Env } from "../config/options.js";
import { sessions } from "./sessions.js";
import type { Credential, SigningKey } from "./signature.js";

const SERVICE_ACCOUNT = "/var/run/secrets/kubernetes.io/serviceaccount";
const PEER = "OKE's workload identity service";
const USUAL_PORT = "12250";

/**
 * Trades the pod's service account token for an OCI session. The SDK's own provider cannot: its
 * `fetch` ignores the cluster's CA, and it never rereads the token, which the kubelet rotates.
 */
export function workloadIdentity(env: Env): Credential {
  const url = serviceUrl(env);

  const openSession = async (signal: AbortSignal): Promise<SigningKey> => {
    const [ca, token, { publicKey, privateKey }] = await Promise.all([
      readText(env.OCI_KUBERNETES_SERVICE_ACCOUNT_CERT_PATH || `${SERVICE_ACCOUNT}/ca.crt`),
      readText(env.OCI_KUBERNETES_SERVICE_ACCOUNT_TOKEN_PATH || `${SERVICE_ACCOUNT}/token`),
      promisify(generateKeyPair)("rsa", { modulusLength: 2048 }),
    ]);
    const podKey = publicKey.export({ type: "spki", format: "der" }).toString("base64");
    try {
      const { status, text } = await sendRequest(url, {
        method: "POST",
        headers: { authorization: `Bearer ${token.trim()}`, "content-type": "application/json" },
        body: JSON.stringify({ podKey }),
        ca: [...rootCertificates, ca].join("\n"),
        peer: PEER,
        env: withProcessProxies(env),
        signal,
      });
      if (status !== 200) throw tokenRefused(PEER, status, "It needs an enhanced cluster.");
      // The reply is base64 of `{ "token": "ST$<jwt>" }`.
      const keyId: unknown = JSON.parse(Buffer.from(text, "base64").toString()).token;
      if (typeof keyId === "string") return { keyId, key: privateKey };
      throw new NodeGroupsError("unavailable", `${PEER} gave no token.`);
    } catch (error) {
      throw readError(error, PEER);
    }
  };

  return {
    region: checkRegion(env.OCI_RESOURCE_PRINCIPAL_REGION, "OCI_RESOURCE_PRINCIPAL_REGION"),
    signingKey: sessions(openSession),
  };
}

function serviceUrl(env: Env): URL {
  const host = env.KUBERNETES_SERVICE_HOST ?? "";
  const port = env.KUBERNETES_SERVICE_PORT_PROXYMUX || USUAL_PORT;
  const address = `https://${isIPv6(host) ? `[${host}]` : host}:${port}`;
  if (URL.canParse(address)) return new URL("/resourcePrincipalSessionTokens", address);
  throw invalidConfig(
    "OCI_USE_WORKLOAD_IDENTITY needs KUBERNETES_SERVICE_HOST, as it is set in the pods of an enhanced " +
      "OKE cluster. KUBERNETES_SERVICE_PORT_PROXYMUX, if it is set, must be a port.",
  );
}
