import { X509Certificate } from "node:crypto";
import { createSecureContext } from "node:tls";
import { NodeGroupsError } from "@nodegroups/core";
import { decodeText, readText } from "@nodegroups/core/input";
import type { TlsFiles } from "../options.js";

export interface Certificates {
  readonly cert: string;
  readonly key: string;
  readonly ca: string;
}

function isPath(given: string | Uint8Array): given is string {
  return typeof given === "string" && !/-----BEGIN |\n/.test(given);
}

/** What messages call it. Never its contents. */
export function nameOf(files: TlsFiles, part: keyof TlsFiles): string {
  const given = files[part];
  return isPath(given) ? given : `tls.${part}`;
}

export async function readCertificates(files: TlsFiles): Promise<Certificates> {
  const read = async (part: keyof TlsFiles): Promise<string> => {
    const given = files[part];
    return isPath(given) ? readText(given) : decodeText(Buffer.from(given), nameOf(files, part));
  };
  const [cert, key, ca] = await Promise.all([read("cert"), read("key"), read("cacert")]);
  return { cert, key, ca };
}

/** Throws `invalid-config`. OpenSSL would take an empty key or authority without complaint. */
export function checkCertificates(pems: Certificates, files: TlsFiles): void {
  const [cert, key] = [nameOf(files, "cert"), nameOf(files, "key")];
  checkCertificate(pems.cert, cert);
  checkCertificate(pems.ca, nameOf(files, "cacert"));
  try {
    createSecureContext({ ...pems, key: pems.key || "none" });
  } catch (error) {
    const { code = "" } = error as NodeJS.ErrnoException;
    throw new NodeGroupsError(
      "invalid-config",
      code.includes("MISMATCH")
        ? `${key} is not the key of ${cert}. Give the pair that was issued together.`
        : `${key} cannot be used as a key (${code}). Give a PEM private key with no passphrase.`,
    );
  }
}

function checkCertificate(pem: string, name: string): void {
  try {
    new X509Certificate(pem);
  } catch {
    throw new NodeGroupsError(
      "invalid-config",
      `${name} holds no certificate. Give a PEM file with a BEGIN CERTIFICATE block.`,
    );
  }
}
