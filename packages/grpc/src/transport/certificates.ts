import { X509Certificate } from "node:crypto";
import { createSecureContext } from "node:tls";
import { NodeGroupsError } from "@nodegroups/core";
import { readText } from "@nodegroups/core/input";
import type { TlsFiles } from "../options.js";

export interface Certificates {
  readonly cert: string;
  readonly key: string;
  readonly ca: string;
}

export async function readCertificates(files: TlsFiles): Promise<Certificates> {
  const [cert, key, ca] = await Promise.all([
    readText(files.cert),
    readText(files.key),
    readText(files.cacert),
  ]);
  return { cert, key, ca };
}

/** Throws `invalid-config`. OpenSSL would take an empty key or authority without complaint. */
export function checkCertificates(pems: Certificates, files: TlsFiles): void {
  checkCertificate(pems.cert, files.cert);
  checkCertificate(pems.ca, files.cacert);
  try {
    createSecureContext({ ...pems, key: pems.key || "none" });
  } catch (error) {
    const { code = "" } = error as NodeJS.ErrnoException;
    throw new NodeGroupsError(
      "invalid-config",
      code.includes("MISMATCH")
        ? `${files.key} is not the key of ${files.cert}. Give the pair that was issued together.`
        : `${files.key} cannot be used as a key (${code}). Give a PEM private key with no passphrase.`,
    );
  }
}

function checkCertificate(pem: string, path: string): void {
  try {
    new X509Certificate(pem);
  } catch {
    throw new NodeGroupsError(
      "invalid-config",
      `${path} holds no certificate. Give a PEM file with a BEGIN CERTIFICATE block.`,
    );
  }
}
