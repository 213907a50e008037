import { generateKeyPair, type KeyObject, verify } from "node:crypto";
import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { HttpError, type Request } from "../http/exchange.js";
import { ocid, REGION, TENANCY } from "./tenancy.js";
import type { OciSimulator } from "./types.js";

const USER = ocid("user", "simulated", "");
const FINGERPRINT = Array(16).fill("5a").join(":");
const KEY_ID = `${TENANCY}/${USER}/${FINGERPRINT}`;

export interface ApiKey {
  readonly publicKey: KeyObject;
  readonly pem: string;
}

let shared: Promise<ApiKey> | undefined;

/** One for the whole process, since making it is slow. */
export function apiKey(): Promise<ApiKey> {
  shared ??= promisify(generateKeyPair)("rsa", { modulusLength: 2048 }).then((pair) => ({
    publicKey: pair.publicKey,
    pem: pair.privateKey.export({ type: "pkcs1", format: "pem" }).toString(),
  }));
  return shared;
}

export function authProvider({ pem }: ApiKey): OciSimulator["options"]["auth"] {
  return { getKeyId: async () => KEY_ID, getPrivateKey: () => pem, getPassphrase: () => null };
}

/** A request must be signed. A signature by the simulator's own key must also be right. */
export function checkSignature(key: ApiKey, { method, target, headers }: Request): void {
  const field = (name: string): string | undefined =>
    new RegExp(`\\b${name}="([^"]*)"`).exec(headers.authorization ?? "")?.[1];
  const signature = field("signature");
  if (signature && field("keyId") !== KEY_ID) return;
  const signed = (field("headers") ?? "")
    .toLowerCase()
    .split(" ")
    .map(
      (name) =>
        `${name}: ${name === "(request-target)" ? `${method.toLowerCase()} ${target}` : headers[name]}`,
    )
    .join("\n");
  if (
    signature &&
    verify("sha256", Buffer.from(signed), key.publicKey, Buffer.from(signature, "base64"))
  )
    return;
  throw new HttpError(401, "NotAuthenticated", "The request's signature is missing or wrong.");
}

/** `HOME` moves too, because `~/.oci/config` would win over `OCI_CONFIG_FILE`. */
export async function environment(
  key: ApiKey,
  url: string,
  directory: string,
): Promise<Record<string, string>> {
  const folder = join(directory, ".oci");
  const [config, keyFile] = [join(folder, "config"), join(folder, "key.pem")];
  const profile = {
    user: USER,
    tenancy: TENANCY,
    fingerprint: FINGERPRINT,
    key_file: keyFile,
    region: REGION,
  };
  const lines = Object.entries(profile).map(([name, value]) => `${name}=${value}\n`);
  await mkdir(folder, { recursive: true });
  await writeFile(keyFile, key.pem, { mode: 0o600 });
  await writeFile(config, `[DEFAULT]\n${lines.join("")}`, { mode: 0o600 });
  return {
    HOME: directory,
    OCI_CONFIG_FILE: config,
    OKE_HOST_OVERRIDE: url,
    OCI_COMPUTE_HOST_OVERRIDE: url,
    OCI_PRICES_HOST_OVERRIDE: url,
    OCI_LIMITS_HOST_OVERRIDE: url,
    OCI_AUTOSCALING_HOST_OVERRIDE: url,
  };
}
