// Real credentials of `@azure/identity`, against a token service behind a proxy.
import https from "node:https";
import { text } from "node:stream/consumers";
import forge from "node-forge";
import { afterEach, describe, expect, test, vi } from "vitest";
import { issue } from "../grpc/support/certificates.js";
import { startProxy } from "../support/proxy.js";
import { connect, listen, simulate, start, TAGS, tempFile } from "./setup.js";

const workers = { groups: [{ name: "workers", size: 2, tags: TAGS }] };

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
});

/** A cloud whose two hosts only the proxy can find. */
async function behindProxy(identity: Record<string, string>) {
  const sim = await simulate(workers);
  const service = { asked: [] as URLSearchParams[], down: false };
  const login = await listen(async (request, response) => {
    if (service.down) return void response.end("<html>Maintenance</html>");
    const base = "https://login.example.test/tenant";
    if (request.method === "POST") service.asked.push(new URLSearchParams(await text(request)));
    const body = {
      token_endpoint: `${base}/oauth2/v2.0/token`,
      authorization_endpoint: `${base}/oauth2/v2.0/authorize`,
      issuer: `${base}/v2.0`,
      jwks_uri: `${base}/keys`,
      access_token: `token-${service.asked.length}`,
      expires_in: 3600,
    };
    response.setHeader("content-type", "application/json").end(JSON.stringify(body));
  });
  const proxy = await startProxy({ "arm.example.test": sim.url, "login.example.test": login });
  proxy.trust();
  const env = {
    HTTPS_PROXY: proxy.url,
    AZURE_AUTHORITY_HOST: "https://login.example.test",
    ARM_TENANT_ID: "tenant",
    ARM_CLIENT_ID: "client",
    ...identity,
  };
  const azure = { credential: undefined, endpoint: "https://arm.example.test", env };
  return { sim, proxy, service, env, ...connect(sim, { azure, requestTimeoutMs: 20_000 }) };
}

const SECRET = { ARM_CLIENT_SECRET: "secret" };

describe("behind a proxy", () => {
  test.each(["secret", "workload identity"])("a %s signs in and finds groups", async (kind) => {
    const tokenFile = { AZURE_FEDERATED_TOKEN_FILE: await tempFile("assertion", "token") };
    const { provider, proxy } = await behindProxy(kind === "secret" ? SECRET : tokenFile);
    expect(await provider.refresh()).toMatchObject({ problems: [], groups: [{ targetSize: 2 }] });
    expect(new Set(proxy.requests)).toEqual(
      new Set(["CONNECT login.example.test:443", "CONNECT arm.example.test:443"]),
    );
  });

  test("the process's variables count too, also with no scheme, and so does NO_PROXY", async () => {
    const { sim, proxy } = await behindProxy({});
    vi.stubEnv("HTTPS_PROXY", new URL(proxy.url).host);
    vi.stubEnv("NO_PROXY", "10.0.0.0/8");
    const status = (env: Record<string, string>) =>
      connect(sim, {
        azure: { endpoint: "https://arm.example.test", env },
      }).provider.instanceStatus(sim.vms()[0]!.providerID);
    expect(await status({})).toBe("running");
    const direct = vi.spyOn(https.Agent.prototype, "createConnection").mockImplementation(() => {
      throw new Error("No connection is made.");
    });
    await expect(status({ no_proxy: "example.test" })).rejects.toMatchObject({
      code: "unavailable",
    });
    expect(direct.mock.calls[0]?.[0]).toMatchObject({ host: "arm.example.test" });
    expect(sim.calls).toHaveLength(1);
  });

  test("a managed identity never asks the proxy for its token", async () => {
    const { sim, proxy, provider } = await behindProxy({
      ARM_USE_MANAGED_IDENTITY_EXTENSION: "true",
    });
    vi.stubEnv("HTTP_PROXY", proxy.url);
    vi.stubEnv("HTTPS_PROXY", proxy.url);
    vi.stubEnv("NO_PROXY", "");
    vi.stubEnv("IDENTITY_ENDPOINT", `${sim.url}/identity/token`);
    vi.stubEnv("IDENTITY_HEADER", "simulated-identity-header");
    expect((await provider.refresh()).problems).toEqual([]);
    expect(new Set(proxy.requests)).toEqual(new Set(["CONNECT arm.example.test:443"]));
  });

  test("a token service that is barred or down is an outage, and is named", async () => {
    const { provider, sim, service, env } = await behindProxy(SECRET);
    const { providerID } = sim.vms()[0]!;
    service.down = true;
    await expect(provider.instanceStatus(providerID)).rejects.toMatchObject({
      code: "unavailable",
      message: expect.stringContaining("login.example.test answered 200 with no token"),
    });
    env.AZURE_AUTHORITY_HOST = "https://barred.example.test";
    await expect(provider.instanceStatus(providerID)).rejects.toThrow(/proxy.*barred.*403/);
  });
});

test.each([
  ["3des", "password"],
  ["aes256", "password"],
  ["3des", ""],
] as const)(
  "a PKCS#12 file in %s with password %j signs in, with its chain",
  async (algorithm, password) => {
    const authority = issue("authority");
    const own = issue("client", authority);
    const { pki, pkcs12, asn1 } = forge;
    const chain = [authority, own].map(({ cert }) => pki.certificateFromPem(cert));
    const store = pkcs12.toPkcs12Asn1(pki.privateKeyFromPem(own.key), chain, password, {
      algorithm,
    });
    const { provider, service } = await behindProxy({
      ARM_CLIENT_CERT_PATH: await tempFile(
        Buffer.from(asn1.toDer(store).getBytes(), "binary"),
        "c.pfx",
      ),
      ARM_CLIENT_CERT_PASSWORD: password,
    });
    expect((await provider.refresh()).problems).toEqual([]);
    const [header = ""] = service.asked[0]!.get("client_assertion")!.split(".");
    expect(JSON.parse(Buffer.from(header, "base64url").toString()).x5c).toEqual(
      [own, authority].map(({ cert }) => cert.replace(/-----.*?-----|\s/g, "")),
    );
  },
);

describe("a token", () => {
  test("is fetched once, renewed before it expires, and kept while that fails", async () => {
    vi.useFakeTimers({ toFake: ["Date"] });
    const { provider, service } = await behindProxy(SECRET);
    const after = async (minutes: number) => {
      vi.setSystemTime(Date.now() + minutes * 60_000);
      expect((await provider.refresh()).problems).toEqual([]);
      return service.asked.length;
    };
    expect([await after(0), await after(30), await after(29)]).toEqual([1, 1, 2]);
    service.down = true;
    expect(await after(59)).toBe(2);
  });

  test("that is refused is replaced, past the credential's cache, and the request goes again", async () => {
    const { sim, provider, group, service } = await behindProxy(SECRET);
    await provider.refresh();
    sim.inject({ status: 401, times: 1 });
    expect((await provider.refresh()).problems).toEqual([]);
    sim.inject({ method: "PATCH", status: 401, times: 1 });
    await group("workers").increaseSize(1);
    expect(sim.writes().map(({ status }) => status)).toEqual([401, 200]);
    expect(service.asked).toHaveLength(3);
  });

  test("that is refused twice is a refusal, and nothing was written", async () => {
    const { sim, group } = await start(workers);
    sim.inject({ method: "write", status: 401 });
    await expect(group("workers").increaseSize(1)).rejects.toMatchObject({
      code: "permission-denied",
    });
    expect([sim.writes().length, group("workers").targetSize()]).toEqual([2, 2]);
  });
});
