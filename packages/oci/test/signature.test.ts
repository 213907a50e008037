import { generateKeyPairSync } from "node:crypto";
import { DefaultRequestSigner, SimpleAuthenticationDetailsProvider } from "oci-common";
import { afterEach, expect, test, vi } from "vitest";
import { signRequest } from "../src/auth/signature.js";

const { privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
const pem = privateKey.export({ type: "pkcs1", format: "pem" }).toString();
const auth = new SimpleAuthenticationDetailsProvider("tenancy", "user", "print", pem, null);

afterEach(() => vi.useRealTimers());

test.each([
  ["GET", undefined],
  ["POST", undefined],
  ["PUT", '{"name":"é"}'],
])("a %s is signed as the SDK signs it", async (method: any, body) => {
  vi.useFakeTimers({ toFake: ["Date"] });
  const uri = "https://iaas.example:8443/20160918/things?page=a%2Bb";
  const [ours, theirs] = [new Headers(), new Headers()];
  const key = { keyId: await auth.getKeyId(), key: privateKey };
  await signRequest({ method, url: new URL(uri), headers: ours, body }, key);
  await new DefaultRequestSigner(auth).signHttpRequest({
    method,
    uri,
    headers: theirs,
    body,
  });
  const plain = (headers) => {
    const { authorization, date: _unsigned, ...others } = Object.fromEntries(headers);
    const fields = authorization.replace(/Content-\w+/g, (name) => name.toLowerCase()).split(",");
    return [fields.sort(), others];
  };
  expect(plain(ours)).toEqual(plain(theirs));
});
