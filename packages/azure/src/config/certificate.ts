import { createPrivateKey, X509Certificate } from "node:crypto";
import { readFile } from "node:fs/promises";
import { homedir } from "node:os";
import type { NodeGroupsError } from "@nodegroups/core";
import { invalidConfig, readText } from "@nodegroups/core/driver";

/** The key, then its own certificate, which `@azure/identity` takes to be the first. */
async function fromPkcs12(bytes: Buffer, password: string): Promise<string> {
  const { asn1, pkcs12, pki } = (await import("node-forge")).default;
  const file = asn1.fromDer(bytes.toString("binary"));
  let store: ReturnType<typeof pkcs12.pkcs12FromAsn1>;
  try {
    store = pkcs12.pkcs12FromAsn1(file, password);
  } catch {
    // AES takes the password in UTF-8 and the checksum in UTF-16, and the library has one for both.
    const unsummed = { ...file, value: file.value.slice(0, 2) };
    store = pkcs12.pkcs12FromAsn1(unsummed, Buffer.from(password).toString("binary"));
  }
  const bags = store.safeContents.flatMap(({ safeBags }) => safeBags);
  const [key = ""] = bags.flatMap((bag) => (bag.key ? pki.privateKeyToPem(bag.key) : []));
  const chain = bags.flatMap((bag) => (bag.cert ? pki.certificateToPem(bag.cert) : []));
  const own = chain.find((pem) => new X509Certificate(pem).checkPrivateKey(createPrivateKey(key)));
  if (!own) throw new Error("No certificate belongs to the key.");
  return [key, own, ...chain.filter((pem) => pem !== own)].join("");
}

/** A client certificate with its key, from PEM or PKCS#12, as `@azure/identity` takes it. */
export async function readCertificate(
  path: string,
  certificatePassword: string | undefined,
): Promise<{ certificate: string; certificatePassword?: string | undefined }> {
  const text = await readText(path).catch((error: NodeGroupsError) => {
    if (/is not text/.test(error.message)) return "";
    throw error;
  });
  if (text.includes("-----BEGIN")) return { certificate: text, certificatePassword };
  try {
    const bytes = await readFile(path.replace(/^~(?=[\\/])/, homedir));
    return { certificate: await fromPkcs12(bytes, certificatePassword ?? "") };
  } catch {
    throw invalidConfig(
      `The client certificate ${path} is not PEM, and does not open as PKCS#12 with an RSA key. Check aadClientCertPassword, or convert it: openssl pkcs12 -in cert.pfx -out cert.pem`,
    );
  }
}
