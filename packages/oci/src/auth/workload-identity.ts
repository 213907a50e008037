import { generateKeyPair } from "node:crypto";
import type { IncomingMessage } from "node:http";
import { request } from "node:https";
import { text } from "node:stream/consumers";
import { rootCertificates } from "node:tls";
import { promisify } from "node:util";
import { invalidConfig, readError } from "@nodegroups/core/driver";
import { readText } from "@nodegroups/core/input";
import { tokenRefused } from "../api/errors.js";
import { checkRegion, type Env } from "../config/options.js";
import { shared } from "./shared.js";
import type { Credential, SigningKey } from "./signature.js";

const SERVICE_ACCOUNT = "/var/run/secrets/kubernetes.io/serviceaccount";
const PEER = "OKE's workload identity service";

type Session = SigningKey & { readonly renewAt: number };

/**
 * Trades the pod's service account token for an OCI session. The SDK's own provider cannot: its
 * `fetch` ignores the cluster's CA, and it never rereads the token, which the kubelet rotates.
 */
export function workloadIdentity(env: Env): Credential {
  const required = (name: string): string => {
    const value = env[name];
    if (value) return value;
    throw invalidConfig(
      `OCI_USE_WORKLOAD_IDENTITY needs ${name}, which is set in the pods of an enhanced OKE cluster.`,
    );
  };
  const host = required("KUBERNETES_SERVICE_HOST");
  const port = required("KUBERNETES_SERVICE_PORT_PROXYMUX");

  const openSession = async (signal: AbortSignal): Promise<Session> => {
    const [ca, token, { publicKey, privateKey }] = await Promise.all([
      readText(env.OCI_KUBERNETES_SERVICE_ACCOUNT_CERT_PATH || `${SERVICE_ACCOUNT}/ca.crt`),
      readText(env.OCI_KUBERNETES_SERVICE_ACCOUNT_TOKEN_PATH || `${SERVICE_ACCOUNT}/token`),
      promisify(generateKeyPair)("rsa", { modulusLength: 2048 }),
    ]);
    const podKey = publicKey.export({ type: "spki", format: "der" }).toString("base64");
    try {
      const response = await new Promise<IncomingMessage>((resolve, reject) => {
        const options = {
          host,
          port,
          method: "POST",
          path: "/resourcePrincipalSessionTokens",
          headers: { authorization: `Bearer ${token.trim()}`, "content-type": "application/json" },
          ca: [...rootCertificates, ca],
          agent: false,
          signal,
        };
        request(options, resolve).on("error", reject).end(JSON.stringify({ podKey }));
      });
      const body = await text(response);
      if (response.statusCode !== 200) {
        throw tokenRefused(PEER, response.statusCode ?? 0, "It needs an enhanced cluster.");
      }
      return { ...parseSession(body), key: privateKey };
    } catch (error) {
      throw readError(error, PEER);
    }
  };

  return {
    region: checkRegion(env.OCI_RESOURCE_PRINCIPAL_REGION, "OCI_RESOURCE_PRINCIPAL_REGION"),
    signingKey: shared(openSession, (session) => Date.now() < session.renewAt),
  };
}

/** The reply is base64 of `{ "token": "ST$<jwt>" }`. A session is renewed halfway to its end. */
function parseSession(body: string): Omit<Session, "key"> {
  const decode = (base64 = ""): Record<string, unknown> =>
    JSON.parse(Buffer.from(base64, "base64").toString());
  const keyId = String(decode(body).token);
  const expiresAt = Number(decode(keyId.split(".")[1]).exp) * 1000;
  return { keyId, renewAt: (Date.now() + expiresAt) / 2 };
}
