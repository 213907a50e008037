import { once } from "node:events";
import { createServer } from "node:https";
import { sendRequest } from "@nodegroups/core/internal";
import { Client } from "@nodegroups/kubernetes/internal";
import { afterAll, describe, expect, test } from "vitest";
import { issue } from "./grpc/support/certificates.js";
import { startProxy } from "./support/proxy.js";

const root = issue("root");
const intermediate = issue("intermediate", root, []);
const leaf = issue("leaf", intermediate, ["127.0.0.1", "a.test"]);
const sibling = issue("sibling", root, []);

const server = createServer({ key: leaf.key, cert: leaf.cert + intermediate.cert }, (_, response) =>
  response.end('{"metadata":{}}'),
);
await once(server.listen(0, "127.0.0.1"), "listening");
afterAll(() => server.close().closeAllConnections());
const url = `https://127.0.0.1:${(server.address() as any).port}`;

const GET = { method: "GET", headers: {}, signal: undefined, env: {} };
const cluster = (ca) => ({
  getCurrentCluster: () => ({ server: url }),
  applyToHTTPSOptions: async (options) => void Object.assign(options, { ca }),
});

describe.each([
  ["the API server", (ca) => new Client(cluster(ca)).send("GET", "/")],
  ["OCI or an OIDC issuer", (ca) => sendRequest(new URL(url), { ...GET, ca })],
  [
    "a server behind a proxy",
    async (ca) => {
      const { env } = await startProxy({ "a.test": url });
      return sendRequest(new URL("https://a.test"), { ...GET, env, ca });
    },
  ],
])("a request to %s", (_, get) => {
  test.each(Object.entries({ root, intermediate, leaf }))(
    "trusts a bundle with the %s",
    async (_, one) => {
      expect((await get(sibling.cert + one.cert)).status).toBe(200);
    },
  );

  test("does not trust another intermediate of the same root", async () => {
    await expect(get(sibling.cert)).rejects.toThrow("UNABLE_TO_GET_ISSUER_CERT");
  });
});
