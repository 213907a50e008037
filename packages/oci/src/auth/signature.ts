import { createHash, createPrivateKey, type KeyObject, sign } from "node:crypto";
import { promisify } from "node:util";
import { invalidConfig } from "@nodegroups/core/driver";

export interface SigningKey {
  readonly keyId: string;
  readonly key: KeyObject;
  readonly delegationToken?: string | undefined;
}

export interface Credential {
  readonly region: string | undefined;
  /**
   * May fetch a token, and does if it can replace one that OCI has `rejected`. It rejects only with
   * a `NodeGroupsError`.
   */
  signingKey(signal: AbortSignal, rejected?: SigningKey): Promise<SigningKey>;
}

const signInBackground = promisify(sign);

export function isSame(one: SigningKey, other: SigningKey | undefined): boolean {
  return one.keyId === other?.keyId && one.key.equals(other.key);
}

/** A session's key id is `ST$<jwt>`. Any other has no claims. */
export function claimsOf({ keyId }: SigningKey): Readonly<Record<string, unknown>> {
  try {
    return { ...JSON.parse(Buffer.from(keyId.split(".")[1] ?? "", "base64").toString()) };
  } catch {
    return {};
  }
}

/** A user's key id is `<tenancy>/<user>/<fingerprint>`. */
export function tenancyOf(key: SigningKey): string | undefined {
  const { res_tenant, tenant } = claimsOf(key);
  return /^ocid1\.tenancy\.[\w.-]+/.exec(String(res_tenant ?? tenant ?? key.keyId))?.[0];
}

export function parseKey(pem: string, passphrase: string | undefined, source: string): KeyObject {
  try {
    const key = createPrivateKey({ key: pem, passphrase: passphrase ?? "" });
    if (key.asymmetricKeyType === "rsa") return key;
  } catch {
    // Reported below, without OpenSSL's words.
  }
  throw invalidConfig(`${source} is not an RSA private key in PEM, or its pass phrase is wrong.`);
}

/**
 * Adds OCI's request signature. The SDK's signer parses the key again for each request, which
 * costs several times as much as signing and would bound the speed of a refresh.
 */
export async function signRequest(
  request: { method: string; url: URL; headers: Headers; body: string | undefined },
  { keyId, key, delegationToken }: SigningKey,
): Promise<void> {
  const { method, url, headers, body = "" } = request;
  const signed = new Map([
    ["x-date", new Date().toUTCString()],
    ["(request-target)", `${method.toLowerCase()} ${url.pathname}${url.search}`],
    ["host", url.host],
  ]);
  if (delegationToken) signed.set("opc-obo-token", delegationToken);
  if (method === "POST" || method === "PUT") {
    signed.set("content-type", "application/json");
    signed.set("content-length", String(Buffer.byteLength(body)));
    signed.set("x-content-sha256", createHash("sha256").update(body).digest("base64"));
  }
  const text = [...signed].map(([name, value]) => `${name}: ${value}`).join("\n");
  const signature = (await signInBackground("sha256", Buffer.from(text), key)).toString("base64");
  for (const [name, value] of signed) if (name !== "(request-target)") headers.set(name, value);
  headers.set(
    "authorization",
    `Signature version="1",keyId="${keyId}",algorithm="rsa-sha256",` +
      `headers="${[...signed.keys()].join(" ")}",signature="${signature}"`,
  );
}
