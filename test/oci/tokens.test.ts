import { createPublicKey, verify } from "node:crypto";
import { once } from "node:events";
import { writeFile } from "node:fs/promises";
import http from "node:http";
import https from "node:https";
import { createRequire } from "node:module";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { inspect } from "node:util";
import { oci } from "@nodegroups/oci";
import * as common from "oci-common";
import { afterEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { startProxy } from "../support/proxy.js";
import { folder, KINDS, provide, simulator, spec } from "./support.js";

// The SDK's own dependency, and the one way to make a certificate with Node alone.
const sshpk = createRequire(createRequire(import.meta.url).resolve("oci-common"))("sshpk");
const HOUR = 3_600_000;

afterEach(() => {
  vi.restoreAllMocks();
  vi.useRealTimers();
  vi.unstubAllEnvs();
});

async function certificate(subject) {
  const key = (await simulator()).options.auth.getPrivateKey();
  const identity = subject.includes("=")
    ? sshpk.identityFromDN(subject)
    : sshpk.identityForHost(subject);
  const cert = sshpk.createSelfSignedCertificate(identity, sshpk.parsePrivateKey(key));
  return { key, cert: cert.toString("pem") };
}

async function listen(server, answer) {
  server.on("request", async (request, response) => {
    const [status, body] = await answer(request, await text(request));
    response.writeHead(status).end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return server.address().port;
}

/** Issues tokens for public keys, and an API that takes only requests signed to match. */
async function tokenIssuer() {
  const keys = new Map();
  const revoked = { below: 0 };
  const port = await listen(http.createServer(), ({ headers, url }) => {
    const field = (name) => new RegExp(`${name}="([^"]*)"`).exec(headers.authorization)![1]!;
    const signed = `x-date: ${headers["x-date"]}\n(request-target): get ${url}\nhost: ${headers.host}`;
    const signature = Buffer.from(field("signature"), "base64");
    const good = verify("sha256", Buffer.from(signed), keys.get(field("keyId")), signature);
    const live = [...keys.keys()].indexOf(field("keyId")) >= revoked.below;
    return good && live ? [200, "[]"] : [401, '{"code":"NotAuthenticated"}'];
  });
  const url = `http://127.0.0.1:${port}`;
  return {
    keys,
    revoked,
    issue(publicKey) {
      const parts = [
        { alg: "RS256", typ: "JWT" },
        { exp: (Date.now() + HOUR) / 1000, n: keys.size },
        0,
      ];
      const jwt = parts
        .map((part) => Buffer.from(JSON.stringify(part)).toString("base64url"))
        .join(".");
      const key = Buffer.from(publicKey, "base64");
      keys.set(`ST$${jwt}`, createPublicKey({ key, format: "der", type: "spki" }));
      return jwt;
    },
    connect: (env, options = {}, auth?) =>
      provide(oci({ env, auth, endpoints: { containerEngine: url, compute: url } }), {
        autoDiscovery: KINDS.map((kind) => spec(kind)),
        ...options,
      }),
  };
}

describe("workload identity", () => {
  async function cluster() {
    const issuer = await tokenIssuer();
    const tls = await certificate("localhost");
    const proxy = { status: 200, bearers: [] as string[], held: undefined as any };
    const port = await listen(https.createServer(tls), async ({ headers }, body) => {
      proxy.bearers.push(headers.authorization);
      await proxy.held;
      return [proxy.status, btoa(`{"token":"ST$${issuer.issue(JSON.parse(body).podKey)}"}`)];
    });
    const home = await folder();
    const [ca, token] = [join(home, "ca.crt"), join(home, "token")];
    await Promise.all([writeFile(ca, tls.cert), writeFile(token, "SECRET-1\n")]);
    const env = {
      OCI_USE_WORKLOAD_IDENTITY: "true",
      KUBERNETES_SERVICE_HOST: "localhost",
      KUBERNETES_SERVICE_PORT_PROXYMUX: String(port),
      OCI_KUBERNETES_SERVICE_ACCOUNT_CERT_PATH: ca,
      OCI_KUBERNETES_SERVICE_ACCOUNT_TOKEN_PATH: token,
    };
    return {
      ...issuer,
      proxy,
      ca,
      token,
      env,
      connect: (options?) => issuer.connect(env, options),
    };
  }

  test("trusts the cluster's CA, shares a session, and renews it with the rotated token", async () => {
    const { proxy, token, connect } = await cluster();
    const { provider } = connect();
    expect((await provider.refresh()).problems).toEqual([]);
    await writeFile(token, "SECRET-2");
    await provider.refresh();
    expect(proxy.bearers).toEqual(["Bearer SECRET-1"]);
    vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 0.6 * HOUR });
    expect((await provider.refresh()).problems).toEqual([]);
    expect(proxy.bearers).toEqual(["Bearer SECRET-1", "Bearer SECRET-2"]);
  });

  test("asks on port 12250 if no variable names one, through the proxy that applies", async () => {
    const { env, connect } = await cluster();
    const company = await startProxy({});
    Object.assign(env, company.env, {
      KUBERNETES_SERVICE_HOST: "kubernetes.test",
      KUBERNETES_SERVICE_PORT_PROXYMUX: undefined,
    });
    const { problems } = await connect().provider.refresh();
    expect(company.requests[0]).toBe("CONNECT kubernetes.test:12250");
    expect(problems[0]?.message).toMatch(/NO_PROXY/);
  });

  test("outlives a failed renewal, until its token ends", async () => {
    const { proxy, connect } = await cluster();
    const { provider } = connect();
    await provider.refresh();
    proxy.status = 403;
    vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 0.6 * HOUR });
    await provider.refresh();
    expect([(await provider.refresh()).problems, proxy.bearers.length]).toEqual([[], 2]);
    vi.setSystemTime(Date.now() + 0.5 * HOUR);
    expect((await provider.refresh()).problems[0]?.code).toBe("permission-denied");
  });

  test("is renewed on a 401, but not again and again", async () => {
    const { keys, revoked, connect } = await cluster();
    const { provider } = connect();
    await provider.refresh();
    revoked.below = 1;
    expect([(await provider.refresh()).problems, keys.size]).toEqual([[], 2]);
    revoked.below = Infinity;
    await provider.refresh();
    const { problems } = await provider.refresh();
    expect([problems[0]?.code, keys.size]).toEqual(["permission-denied", 3]);
  });

  test("gives its token to no server that the CA does not vouch for", async () => {
    const { proxy, ca, connect } = await cluster();
    await writeFile(ca, (await certificate("other")).cert);
    const { problems } = await connect().provider.refresh();
    expect([problems.length, proxy.bearers]).toEqual([2, []]);
  });

  test("reports a refusal without the token", async () => {
    const { proxy, connect } = await cluster();
    proxy.status = 403;
    const { provider, logs } = connect();
    const { problems } = await provider.refresh();
    expect(problems[0]).toMatchObject({
      code: "permission-denied",
      message: expect.stringMatching(/403.*enhanced cluster/),
    });
    expect(inspect([problems, logs], { depth: 9 })).not.toContain("SECRET");
  });

  test("recovers from a token request that was never answered", async () => {
    const { proxy, connect } = await cluster();
    proxy.held = new Promise(() => {});
    const { provider } = connect();
    const stop = new AbortController();
    const refresh = provider.refresh({ signal: stop.signal });
    await vi.waitUntil(() => proxy.bearers.length > 0, { timeout: 20_000 });
    stop.abort();
    await expect(refresh).rejects.toThrow();
    proxy.held = undefined;
    expect((await provider.refresh()).problems).toEqual([]);
  });
});

describe("an instance principal", () => {
  const Builder = common.InstancePrincipalsAuthenticationDetailsProviderBuilder;

  /** The SDK's own provider, built against stand-ins for the metadata and token services. */
  async function instance(status) {
    const issuer = await tokenIssuer();
    const { key, cert } = await certificate("CN=vm, OU=opc-tenant:ocid1.tenancy.oc1..t");
    const port = await listen(http.createServer(), ({ url, headers }, body) => {
      if (url === "/opc/v2/instance/region") return [200, "phx"];
      if (url !== "/v1/x509") return [200, url.endsWith("key.pem") ? key : cert];
      if (!headers.authorization?.includes("ocid1.tenancy.oc1..t/fed-x509/")) return [401, ""];
      return [status, JSON.stringify({ token: issuer.issue(JSON.parse(body).publicKey) })];
    });
    const url = `http://127.0.0.1:${port}`;
    // Whatever goes wrong, the real metadata address must not be tried.
    const { build } = Builder.prototype;
    vi.spyOn(Builder.prototype, "build").mockImplementation(async function (this: any) {
      expect(this.metadataBaseUrl).toBe(`${url}/opc/v2/`);
      return build.call(this);
    });
    const env = {
      OCI_USE_INSTANCE_PRINCIPAL: "true",
      OCI_METADATA_BASE_URL: `${url}/opc/v2`,
      OCI_SDK_AUTH_CLIENT_REGION_URL: url,
    };
    return { ...issuer, ...issuer.connect(env), env, url };
  }

  test("fetches one token for requests that start together, and another before it ends", async () => {
    const { provider, keys, revoked } = await instance(200);
    expect([(await provider.refresh()).problems, keys.size]).toEqual([[], 1]);
    vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 0.9 * HOUR });
    expect([(await provider.refresh()).problems, keys.size]).toEqual([[], 2]);
    revoked.below = 2;
    expect([(await provider.refresh()).problems, keys.size]).toEqual([[], 3]);
  });

  test("gets its token through the proxy", async () => {
    const { provider, env, url } = await instance(200);
    const proxy = await startProxy({ "auth.test": url });
    Object.assign(env, proxy.env, {
      OCI_SDK_AUTH_CLIENT_REGION_URL: "auth.test",
      OCI_DEFAULT_CERTS_PATH: proxy.caFile,
    });
    expect((await provider.refresh()).problems).toEqual([]);
    expect(proxy.requests).toEqual(["CONNECT auth.test:443"]);
  });

  test("that the program built gets its token through the process's proxy", async () => {
    const { connect, url } = await instance(200);
    const proxy = await startProxy({ "auth.test": url });
    const builder = Object.assign(new Builder(), { metadataBaseUrl: `${url}/opc/v2/` });
    const auth: any = await builder.build();
    auth.federationClient.federationEndpoint = "https://auth.test";
    vi.stubEnv("HTTPS_PROXY", proxy.url);
    vi.stubEnv("NO_PROXY", "other.test");
    const { provider } = connect({ OCI_DEFAULT_CERTS_PATH: proxy.caFile }, {}, auth);
    expect((await provider.refresh()).problems).toEqual([]);
    expect(proxy.requests).toEqual(["CONNECT auth.test:443"]);
  });

  test("reports a refusal, and prints nothing", async () => {
    const { provider } = await instance(401);
    const log = vi.spyOn(console, "log");
    expect((await provider.refresh()).problems[0]).toMatchObject({
      code: "permission-denied",
      message: expect.stringMatching(/401.*dynamic group/),
    });
    expect(log).not.toHaveBeenCalled();
  });

  test("says where it works when there is no metadata service", async () => {
    vi.spyOn(Builder.prototype, "build").mockRejectedValue(new Error("SECRET"));
    const { connect } = await tokenIssuer();
    const { provider } = connect({ OCI_USE_INSTANCE_PRINCIPAL: "true" });
    expect((await provider.refresh()).problems[0]?.message).toMatch(/only on an OCI instance/);
  });
});
