import { generateKeyPairSync, randomInt } from "node:crypto";
import { writeFile } from "node:fs/promises";
import { isIP } from "node:net";
import { join } from "node:path";
import forge from "node-forge";

export interface Issued {
  cert: string;
  key: string;
}

/** A certificate for `hosts`. Without an `issuer`, or without hosts, it is an authority's. */
export function issue(name: string, issuer?: Issued, hosts = ["localhost", "127.0.0.1"]): Issued {
  const { pki, md } = forge;
  const { publicKey, privateKey: key } = generateKeyPairSync("rsa", {
    modulusLength: 2048,
    publicKeyEncoding: { type: "spki", format: "pem" },
    privateKeyEncoding: { type: "pkcs8", format: "pem" },
  });
  const cert = pki.createCertificate();
  cert.publicKey = pki.publicKeyFromPem(publicKey);
  cert.serialNumber = String(randomInt(10_000_000, 80_000_000));
  cert.validity.notBefore = new Date(Date.now() - 3_600_000);
  cert.validity.notAfter = new Date(Date.now() + 86_400_000);
  cert.setSubject([{ name: "commonName", value: name }]);
  cert.setIssuer((issuer ? pki.certificateFromPem(issuer.cert) : cert).subject.attributes);
  const altNames = hosts.map((host) =>
    isIP(host) ? { type: 7, ip: host } : { type: 2, value: host },
  );
  cert.setExtensions([
    issuer && hosts.length > 0
      ? { name: "subjectAltName", altNames }
      : { name: "basicConstraints", cA: true },
  ]);
  cert.sign(pki.privateKeyFromPem(issuer?.key ?? key), md.sha256.create());
  return { cert: pki.certificateToPem(cert), key };
}

/** Writes one side's three files, and returns their paths. */
export async function writeTlsFiles(dir: string, side: string, own: Issued, authority: Issued) {
  const [cert, key, cacert] = ["crt", "key", "ca"].map((end) => join(dir, `${side}.${end}`));
  await writeFile(cert, own.cert);
  await writeFile(key, own.key);
  await writeFile(cacert, authority.cert);
  return { cert, key, cacert };
}
