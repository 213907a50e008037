import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:https";
import { text } from "node:stream/consumers";
import { KubeConfig } from "@kubernetes/client-node";
import { uncordon } from "@nodegroups/kubernetes";
import { Client, loadKubeconfig } from "@nodegroups/kubernetes/internal";
import { expect, onTestFinished, test, vi } from "vitest";
import { listen } from "../../azure/setup.js";
import { file, run, spawnCli, start } from "../../cli/run.js";
import { issue } from "../../grpc/support/certificates.js";
import { type ControlPlane, until } from "../../support/control-plane.js";
import { startProxy } from "../../support/proxy.js";
import { newSite, proxied, results, WEB } from "./site.js";

const V1 = "client.authentication.k8s.io/v1";
const HOST = "api.example.test";

function kubeconfig(cluster: object, user: object) {
  return file("kubeconfig", {
    clusters: [{ name: "c", cluster }],
    users: [{ name: "u", user }],
    contexts: [{ name: "c", context: { cluster: "c", user: "u" } }],
    "current-context": "c",
  });
}

/** A plugin that logs each run, and prints the status that `body` returns. `n` counts its runs. */
function plugin(body = "return { token: 'token-' + n }", more = {}) {
  const log = file("runs", "");
  const script = `
    const fs = require("fs");
    const info = JSON.parse(process.env.KUBERNETES_EXEC_INFO);
    const run = { info, pid: process.pid, extra: process.env.EXTRA };
    fs.appendFileSync(process.argv[1], JSON.stringify(run) + "\\n");
    const n = fs.readFileSync(process.argv[1], "utf8").split("\\n").length - 1;
    const { kind, apiVersion } = info;
    (async () => { ${body} })().then((status) => console.log(JSON.stringify({ kind, apiVersion, status })));`;
  const command = { command: process.execPath, args: ["-e", script, log] };
  return {
    exec: { apiVersion: V1, interactiveMode: "IfAvailable", ...command, ...more },
    runs: () =>
      readFileSync(log, "utf8")
        .split("\n")
        .flatMap((line) => (line ? JSON.parse(line) : [])),
  };
}

export function signingIn(plane: ControlPlane) {
  let pki;

  /** Serves the Node `a` over TLS, and records who each request says it is. */
  async function recorder(refuses = (_authorization?: string) => false) {
    if (!pki) {
      const ca = issue("authority");
      pki = { ca, server: issue("server", ca, ["127.0.0.1", HOST]), client: issue("ann", ca) };
    }
    const seen: any[] = [];
    const tls = { ...pki.server, ca: pki.ca.cert, requestCert: true, rejectUnauthorized: false };
    const server = createServer(tls, ({ headersDistinct, headers, socket }: any, response) => {
      const own = Object.entries(headersDistinct).filter(([name]) => /^(auth|impers)/.test(name));
      seen.push({
        ...Object.fromEntries(own),
        certificate: socket.getPeerCertificate().subject?.CN,
      });
      response.writeHead(refuses(headers.authorization) ? 401 : 200);
      response.end('{"kind":"Node","metadata":{"name":"a"}}');
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => server.close().closeAllConnections());
    const url = `https://127.0.0.1:${(server.address() as any).port}`;
    const cluster = { server: url, "certificate-authority-data": btoa(pki.ca.cert) };
    return { url, seen, cluster, tokens: () => seen.map(({ authorization }) => authorization[0]) };
  }

  const ours = (path, env = {}) => run(["uncordon", "a", "--kubeconfig", path], { env });
  const theirs = (path) => plane.kubectl("--kubeconfig", path, "get", "--raw", "/api/v1/nodes/a");
  const certificate = () => ({
    "client-certificate-data": btoa(pki.client.cert),
    "client-key-data": btoa(pki.client.key),
  });
  const AS = {
    as: "zoë",
    "as-uid": "7",
    "as-groups": ["ops", "a,b"],
    "as-user-extra": { "example.test/scope": ["a", "b"] },
  };
  const jwt = `e30.${Buffer.from('{"exp":9999999999}').toString("base64url")}.x`;
  const oidc = { "id-token": jwt, "client-id": "a", "idp-issuer-url": "https://127.0.0.1" };

  test.for(
    Object.entries({
      "a token file that ends in a newline": () => ({ tokenFile: file("token", "filed\n") }),
      "a token beside a token file": () => ({ token: "a", tokenFile: file("token", "filed") }),
      "a password": () => ({ username: "ann", password: "p:ss" }),
      "a certificate": certificate,
      "a token, with impersonation": () => ({ token: "a", ...AS }),
      "a plugin, with impersonation": () => ({ exec: plugin("return { token: 'a' }").exec, ...AS }),
      "a plugin beside a token": () => ({ exec: plugin().exec, token: "a" }),
      "a plugin beside a certificate": () => ({ exec: plugin().exec, ...certificate() }),
      "a plugin that gives a certificate": () => {
        const status = { clientCertificateData: pki.client.cert, clientKeyData: pki.client.key };
        return { exec: plugin(`return ${JSON.stringify(status)}`).exec };
      },
      "the oidc provider": () => ({ "auth-provider": { name: "oidc", config: oidc }, ...AS }),
    }),
  )("%s says what it does under kubectl", async ([, user]) => {
    const { seen, cluster } = await recorder();
    const path = kubeconfig(cluster, user());
    expect(await theirs(path)).toMatchObject({ code: 0 });
    expect(await ours(path)).toMatchObject({ status: 0 });
    expect(seen).toEqual([seen[0], seen[0]]);
    expect(seen[0].authorization ?? seen[0].certificate).toBeDefined();
  });

  test.for([
    { provideClusterInfo: true, env: [{ name: "EXTRA", value: "1" }] },
    { apiVersion: `${V1}beta1`, interactiveMode: undefined, env: null },
  ])("a plugin with %j is told what kubectl tells it", async (settings) => {
    const { cluster } = await recorder();
    const { exec, runs } = plugin(undefined, settings);
    const extensions = [
      { name: "client.authentication.k8s.io/exec", extension: { audience: "a" } },
    ];
    const more = { extensions, "tls-server-name": HOST, "disable-compression": true };
    const path = kubeconfig({ ...cluster, ...more }, { exec });
    expect([(await theirs(path)).code, (await ours(path)).status]).toEqual([0, 0]);
    const [kubectl, own] = runs().map(({ pid, ...told }) => told);
    expect(own).toEqual(kubectl);
  });

  test.for([
    [{ command: "no-such-plugin", installHint: "Get it from the wiki." }, "", "from the wiki"],
    [{ interactiveMode: "Always" }, "", "needs a terminal"],
    [{}, "console.error('No such profile'); process.exit(3)", /No such profile.*status 3/s],
    [{}, "return { secret: 's3cret' }", "printed no ExecCredential"],
    [{}, "console.log('s3cret'); return { token: 'a' }", "printed no ExecCredential"],
    [{}, "return { clientKeyData: 's3cret', token: 'a' }", "printed no ExecCredential"],
  ])("a plugin with %j that does %j fails here as under kubectl", async ([more, body, said]) => {
    const { cluster, seen } = await recorder();
    const path = kubeconfig(cluster, { exec: plugin(body, more).exec });
    expect((await theirs(path)).code).toBe(1);
    const { status, stderr } = await ours(path);
    expect([status, seen]).toEqual([2, []]);
    expect(stderr).toMatch(said);
    expect(stderr).not.toContain("s3cret");
  });

  test("a plugin's prompt is shown, and its wait is no request's", async () => {
    const { cluster, tokens } = await recorder();
    const done = file("signed-in", "");
    const { exec, runs } = plugin(`
      process.stderr.write("Enter the code ABC");
      while (!fs.readFileSync(${JSON.stringify(done)}, "utf8")) await new Promise((go) => setTimeout(go, 20));
      return { token: "a" }`);
    const warn = vi.fn();
    const logger = { debug() {}, info() {}, warn, error() {} };
    const loaded = await loadKubeconfig({ kubeconfig: kubeconfig(cluster, { exec }), logger });
    const hurried = new Client(loaded).send("GET", "/", { timeoutMs: 1000 });
    const other = uncordon(loaded, "a");
    await until("the prompt", () => warn.mock.calls.length);
    expect(warn).toHaveBeenCalledWith({}, "Enter the code ABC");
    setTimeout(() => writeFileSync(done, "yes"), 1000);
    await Promise.all([hurried, other]);
    expect([tokens(), runs().length]).toEqual([["Bearer a", "Bearer a"], 1]);
  });

  test("a timeout names the plugin that it waited for, and ends it", async () => {
    const { cluster } = await recorder();
    const { exec, runs } = plugin("await new Promise((go) => setTimeout(go, 60000))");
    const args = ["drain", "a", "--timeout=2s", "--kubeconfig", kubeconfig(cluster, { exec })];
    const { status, stdout } = await start(args).ended;
    expect([status, stdout]).toEqual([
      1,
      expect.stringContaining("waiting for the credential plugin"),
    ]);
    await vi.waitFor(() => expect(() => process.kill(runs()[0].pid, 0)).toThrow("ESRCH"), 10_000);
  });

  test("a token is renewed before it expires, and serves on if that fails", async () => {
    const { cluster, tokens } = await recorder();
    const { exec } = plugin(`
      if (n === 2) process.exit(1);
      return { token: "token-" + n, expirationTimestamp: new Date(Date.now() + n * 600000) }`);
    const loaded = await loadKubeconfig({ kubeconfig: kubeconfig(cluster, { exec }) });
    const now = Date.now;
    const clock = vi.spyOn(Date, "now");
    onTestFinished(() => clock.mockRestore());
    for (const seconds of [0, 500, 575, 601]) {
      clock.mockImplementation(() => now() + seconds * 1000);
      await uncordon(loaded, "a");
    }
    expect(tokens().map((token) => token.at(-1))).toEqual(["1", "1", "1", "3"]);

    clock.mockImplementation(() => now() + 1775_000);
    await uncordon(loaded, "a");
    expect(tokens().at(-1)).toBe("Bearer token-4");
  });

  test("a program's own KubeConfig has its plugin run the same way", async () => {
    const { cluster, tokens } = await recorder((token) => token === "Bearer token-1");
    const { exec, runs } = plugin(
      "return { token: 'token-' + n, expirationTimestamp: '2999-01-01T00:00:00Z' }",
    );
    const config = new KubeConfig();
    config.loadFromFile(kubeconfig(cluster, { exec }));
    for (const _ of [1, 2]) await uncordon(config, "a");
    expect(tokens()).toEqual(["Bearer token-1", "Bearer token-2", "Bearer token-2"]);
    expect(runs()).toHaveLength(2);
  });

  test("a drain that a budget holds outlives its token", async (context) => {
    const site = await newSite(plane);
    await site.pod("web-0", WEB);
    await site.budget("web", 1);
    let revoked = "";
    const proxy = await proxied(
      plane,
      context,
      ({ response, reply }) => response.req.headers.authorization === revoked && reply(401, {}),
    );
    const { exec, runs } = plugin();
    const path = kubeconfig({ server: proxy.cluster.getCurrentCluster()!.server }, { exec });
    const draining = site.drain({}, await loadKubeconfig({ kubeconfig: path }));
    await site.event("waiting", "web-0");
    revoked = "Bearer token-1";
    await plane.api.delete(`/apis/policy/v1/namespaces/${site.node}/poddisruptionbudgets/web`);
    expect([results(await draining), runs().length]).toEqual([{ "web-0": "evicted" }, 2]);
  });

  test.for(["HTTPS_PROXY", "https_proxy", "proxy-url"])("goes through %s", async (name) => {
    const { url, cluster, tokens } = await recorder();
    const proxy = await startProxy({ [HOST]: url }, { login: "me:s3cret" });
    const own = name === "proxy-url";
    const path = kubeconfig(
      { ...cluster, server: `https://${HOST}:6443`, ...(own && { [name]: proxy.url }) },
      { tokenFile: file("token", "filed\n") },
    );
    expect(await ours(path, own ? { NO_PROXY: "*" } : { [name]: proxy.url })).toMatchObject({
      status: 0,
    });
    expect([proxy.requests, tokens()]).toEqual([[`CONNECT ${HOST}:6443`], ["Bearer filed"]]);
  });

  /** An issuer behind a proxy. It rotates refresh tokens, and wants the client in the form. */
  async function issuer(exp: number) {
    const idToken = (n, exp = 9999999999) =>
      `e30.${Buffer.from(JSON.stringify({ n, exp })).toString("base64url")}.x`;
    let n = 0;
    const url = await listen(async (request, response) => {
      const form = Object.fromEntries(new URLSearchParams(await text(request)));
      const send = (status, body) => void response.writeHead(status).end(JSON.stringify(body));
      if (request.method === "GET") return send(200, { token_endpoint: "https://idp.test/token" });
      if (form.client_secret !== "s3cret") return send(401, { error: "invalid_client" });
      if (form.refresh_token !== `refresh-token-no-${n}`)
        return send(400, { error: "invalid_grant" });
      send(200, { id_token: idToken(++n), refresh_token: `refresh-token-no-${n}` });
    });
    const proxy = await startProxy({ "idp.test": url });
    const config = {
      "id-token": idToken(0, exp),
      "refresh-token": "refresh-token-no-0",
      "client-id": "a",
      "client-secret": "s3cret",
      "idp-issuer-url": "https://idp.test",
      "idp-certificate-authority": proxy.caFile,
    };
    const bearer = (n) => `Bearer ${idToken(n)}`;
    return { user: { "auth-provider": { name: "oidc", config } }, env: proxy.env, bearer };
  }

  test("an oidc token that has expired is renewed through the proxy, and saved", async () => {
    const { cluster, tokens } = await recorder();
    const { user, env, bearer } = await issuer(1);
    const [path, stale] = [kubeconfig(cluster, user), kubeconfig(cluster, user)];
    expect(await ours(path, env)).toMatchObject({ status: 0 });
    expect(await theirs(path)).toMatchObject({ code: 0 });
    expect(tokens()).toEqual([bearer(1), bearer(1)]);
    expect(readFileSync(path, "utf8")).toContain("refresh-token-no-1");
    expect(await ours(stale, env)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("refused by idp.test (invalid_grant)"),
    });
  });

  test("a program's own KubeConfig has its oidc token renewed after a 401", async () => {
    const { user, env, bearer } = await issuer(9999999999);
    const { cluster, tokens } = await recorder((token) => token === bearer(0));
    vi.stubEnv("HTTPS_PROXY", env.HTTPS_PROXY);
    vi.stubEnv("NO_PROXY", "other.test");
    onTestFinished(() => void vi.unstubAllEnvs());
    const config = new KubeConfig();
    config.loadFromFile(kubeconfig(cluster, user));
    for (const _ of [1, 2]) await uncordon(config, "a");
    expect(tokens()).toEqual([bearer(0), bearer(1), bearer(1)]);
  });

  test("trusts SSL_CERT_FILE where the kubeconfig names no authority", async () => {
    const { url } = await recorder();
    const args = ["uncordon", "a", "--kubeconfig", kubeconfig({ server: url }, { token: "a" })];
    const env = { SSL_CERT_FILE: file("ca.crt", pki.ca.cert) };
    expect((await spawnCli(args, { env }).ended).status).toBe(0);
    expect((await run(args)).stderr).toContain("Could not connect");
  });
}
