import { once } from "node:events";
import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { pipeline, Readable } from "node:stream";
import { inspect } from "node:util";
import { configMapJournal, drain, uncordon } from "@nodegroups/kubernetes";
import { Client, loadKubeconfig } from "@nodegroups/kubernetes/internal";
import { afterAll, describe, expect, onTestFinished, test } from "vitest";
import { stringify } from "yaml";

const OBJECT = '{"metadata":{}}';

const root = await mkdtemp(join(tmpdir(), "nodegroups-kubeconfig-"));
afterAll(() => rm(root, { recursive: true }));

async function save(name: string, content: unknown) {
  const path = join(root, name);
  await mkdir(dirname(path), { recursive: true });
  await writeFile(path, typeof content === "string" ? content : stringify(content));
  return path;
}

function config(name: string, server: string, user = {}, cluster = {}) {
  return {
    clusters: [{ name, cluster: { server, ...cluster } }],
    users: [{ name, user }],
    contexts: [{ name, context: { cluster: name, user: name } }],
    "current-context": name,
  };
}

async function serve(handler) {
  const server = createServer(handler);
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return { server, url: `http://127.0.0.1:${(server.address() as any).port}` };
}

function clusterAt(server: string, applyToHTTPSOptions = async (_options) => {}) {
  return { getCurrentCluster: () => ({ server }), applyToHTTPSOptions };
}

describe("the client", () => {
  test("signs in once, and once more on a 401, and keeps the server's path prefix", async () => {
    const seen: string[] = [];
    const { url } = await serve((request, response) => {
      seen.push(`${request.url} ${request.headers.authorization}`);
      response.writeHead([2, 4, 5].includes(seen.length) ? 401 : 200).end(OBJECT);
    });
    let signIns = 0;
    const client = new Client(
      clusterAt(`${url}/k8s/c-1/`, async (options) => {
        options.headers = { authorization: `token-${++signIns}` };
      }),
    );
    await client.request("GET", "/a", { query: { selector: "a=b&c" } });
    await client.request("PATCH", "/b");
    await expect(client.request("GET", "/c")).rejects.toMatchObject({ code: "permission-denied" });
    expect(seen).toEqual([
      "/k8s/c-1/a?selector=a%3Db%26c token-1",
      "/k8s/c-1/b token-1",
      "/k8s/c-1/b token-2",
      "/k8s/c-1/c token-2",
      "/k8s/c-1/c token-3",
    ]);
  });

  test("keeps one connection", async () => {
    const { server, url } = await serve((_, response) => response.end(OBJECT));
    let connections = 0;
    server.on("connection", () => connections++);
    for (const path of ["/a", "/b"]) await new Client(clusterAt(url)).request("GET", path);
    expect(connections).toBe(1);
  });

  test.each([
    [200, "<html>Sign in</html>", "outcome-unknown"],
    [200, '{"ok":true}', "outcome-unknown"],
    [204, "", "outcome-unknown"],
    [302, "", "outcome-unknown"],
    [200, '{"kind":"Status","status":"Failure"}', "outcome-unknown"],
    [404, "<html>No such site</html>", "unsupported"],
    [404, '{"kind":"Status","reason":"NotFound"}', "not-found"],
  ])("a write answered by %i %s is %s", async (status, body, code) => {
    const { url } = await serve((_, response) => response.writeHead(status).end(body));
    await expect(new Client(clusterAt(url)).request("POST", "/")).rejects.toMatchObject({ code });
  });

  test.each(["list", "watch"])("hangs up on a %s that passes the size limit", async (call) => {
    const { url } = await serve((_, response) => {
      pipeline(Readable.from(Array(200).fill(Buffer.alloc(2 ** 20, "x"))), response, () => {});
    });
    const client = new Client(clusterAt(url));
    const reading = call === "list" ? client.send("GET", "/") : client.watch("/", {}, () => {});
    await expect(reading).rejects.toThrow("limit of 64 MiB");
  });

  test.each([
    ['{"type":"BOOKMARK","object":{"metadata":{"resourceVersion":"7"}}}\n', "7"],
    ["", "5"],
    ['{"type":"ERROR","object":{"code":410}}\n', undefined],
    ['{"type":"ERROR","object":{"code":500}}\n', "unavailable"],
    ['{"type":"ERROR","object":{"code":429}}\n', "throttled"],
    ['{"type":"ERROR"}\n', "unavailable"],
    ["<html>", "unavailable"],
    ['{"type":"DELETED"}\n', "unavailable"],
  ])("a watch that sends %j ends with %s", async (body, end) => {
    const client = new Client(clusterAt((await serve((_, response) => response.end(body))).url));
    const watching = client.watch("/", { query: { resourceVersion: 5 } }, expect.unreachable);
    expect(await watching.catch(({ code }) => code)).toBe(end);
  });

  test("retries a read but not a write", async () => {
    let calls = 0;
    const { url } = await serve((_, response) =>
      ++calls === 3 ? response.end(OBJECT) : response.writeHead(502).end("<html>"),
    );
    const client = new Client(clusterAt(url));
    expect(await client.request("GET", "/")).toEqual({ metadata: {} });
    await expect(client.request("POST", "/")).rejects.toMatchObject({ code: "outcome-unknown" });
    expect(calls).toBe(4);
  });

  test.each(["GET", "POST", "PATCH", "DELETE"] as const)(
    "repeats a %s after a 429",
    async (verb) => {
      let calls = 0;
      const { url } = await serve((_, r) => r.writeHead(++calls < 3 ? 429 : 200).end(OBJECT));
      expect(await new Client(clusterAt(url)).request(verb, "/")).toEqual({ metadata: {} });
      expect(calls).toBe(3);
    },
  );

  test("does not repeat a write whose Retry-After is past its time limit", async () => {
    let calls = 0;
    const { url } = await serve((_, r) => r.writeHead(429, { "retry-after": ++calls * 9 }).end());
    const writing = new Client(clusterAt(url)).request("POST", "/", { timeoutMs: 8000 });
    await expect(writing).rejects.toMatchObject({ code: "throttled", retryAfterMs: 9000 });
    expect(calls).toBe(1);
  });

  test("saves a journal through a 429", async () => {
    const statuses = [429, 201];
    const { url } = await serve(({ method }, response) =>
      response.writeHead(method === "GET" ? 404 : statuses.shift()).end(OBJECT),
    );
    const journal = configMapJournal(clusterAt(url), { namespace: "a", name: "b" });
    expect([await journal.save("group", "{}", undefined), statuses]).toEqual([true, []]);
  });

  test.each([
    ["never answers", () => {}, undefined],
    ["stalls in its reply", (_, response) => response.write("{"), undefined],
    ["needs credentials that never come", () => {}, () => new Promise<void>(() => {})],
  ])("gives up on a server that %s", async (_, handler, signIn) => {
    const client = new Client(clusterAt((await serve(handler)).url, signIn));
    await expect(client.send("GET", "/", { timeoutMs: 100 })).rejects.toMatchObject({
      code: "unavailable",
      message: expect.stringContaining("ETIMEDOUT"),
    });
  });

  test("gives up on a list that pages for ever", async () => {
    const { url } = await serve((_, r) => r.end('{"items":[],"metadata":{"continue":"more"}}'));
    await expect(new Client(clusterAt(url)).list("/pods")).rejects.toThrow("no complete list");
  });

  test("a drain's timeout also covers a server that never answers", async () => {
    const { url } = await serve(() => {});
    expect(await drain(clusterAt(url), "a", { timeoutMs: 100 })).toMatchObject({
      outcome: "blocked",
      reason: expect.stringContaining("timeout"),
    });
  });

  test.each([
    async () => Promise.reject(new Error("plugin printed s3cret")),
    async (options) => void Object.assign(options, { headers: { authorization: "s3cret\nx" } }),
  ])("keeps credentials out of errors (%#)", async (signIn) => {
    const client = new Client(clusterAt((await serve(() => {})).url, signIn));
    const error = await client.send("GET", "/").catch((thrown) => thrown);
    expect(error.name).toBe("NodeGroupsError");
    expect(inspect([error, client], { depth: 9, showHidden: true })).not.toContain("s3cret");
  });
});

describe("arguments", () => {
  const unused = clusterAt("http://127.0.0.1", () => expect.unreachable("no request is made"));

  test.each([
    [{ dryrun: true }, "Did you mean dryRun?"],
    [{ ignoreDaemonsets: true }, "Did you mean ignoreDaemonSets?"],
    [{ timeout: 5 }, "Did you mean timeoutMs?"],
    [{ dryRun: "yes" }, "dryRun must be"],
    [{ force: "false" }, "force must be true or false"],
    [{ timeoutMs: Number.NaN }, "timeoutMs must be"],
    [{ gracePeriodSeconds: 1.5 }, "whole number"],
    [{ deadline: new Date("soon") }, "valid Date"],
    [null, "must be an object"],
  ])("drain refuses %j", async (options: any, message) => {
    await expect(drain(unused, "a", options)).rejects.toMatchObject({
      code: "invalid-argument",
      message: expect.stringContaining(message),
    });
  });

  test.each(["", "..", "a/../b", "a,spec.nodeName!=b", undefined])(
    "%j is no node",
    async (name) => {
      await expect(drain(unused, name!)).rejects.toThrow("is not a Node name");
      await expect(uncordon(unused, name!)).rejects.toThrow("is not a Node name");
    },
  );

  test("the cluster must be a loaded KubeConfig", async () => {
    await expect(drain({} as any, "a")).rejects.toThrow("must be a KubeConfig");
    const empty = { ...unused, getCurrentCluster: () => null };
    await expect(drain(empty, "a")).rejects.toThrow("no current cluster");
  });
});

describe("loading a kubeconfig", () => {
  async function load(options) {
    const cluster = await loadKubeconfig({ env: { HOME: root }, ...options });
    const request: any = {};
    await cluster.applyToHTTPSOptions(request);
    return { server: cluster.getCurrentCluster()!.server, ...request };
  }

  test("the first of several files wins, and a missing one is passed over", async () => {
    const files = [
      join(root, "absent"),
      await save("one", config("one", "https://one.test")),
      await save("two", config("two", "https://two.test")),
      await save("again", config("one", "https://again.test")),
    ];
    const env = { KUBECONFIG: files.join(delimiter) };
    expect((await load({ env })).server).toBe("https://one.test");
    expect((await load({ env, context: "two" })).server).toBe("https://two.test");
    expect((await load({ env, kubeconfig: files[3] })).server).toBe("https://again.test");
    await expect(load({ env, context: "tow" })).rejects.toThrow('Did you mean "two"?');
  });

  test("paths start from the file's folder", async () => {
    await Promise.all(["ca", "cert", "token"].map((name) => save(`home/.kube/${name}`, name)));
    const user = { tokenFile: "token", "client-certificate": "cert", "client-key-data": "a2V5" };
    const cluster = { "certificate-authority": "ca", "tls-server-name": "api" };
    await save("home/.kube/config", config("c", "https://c.test", { ...user, as: "x" }, cluster));
    expect(await load({ env: { HOME: join(root, "home") } })).toEqual({
      server: "https://c.test",
      ca: Buffer.from("ca"),
      cert: Buffer.from("cert"),
      key: Buffer.from("key"),
      servername: "api",
      headers: { authorization: "Bearer token", "impersonate-user": "x" },
    });
  });

  test.for([
    ["http://c.test", undefined],
    ["http://127.0.0.1.c.test", undefined],
    ["http://127.0.0.1:8001", "Bearer s3cret"],
    ["http://localhost:8001", "Bearer s3cret"],
    ["http://[::1]:8001", "Bearer s3cret"],
  ])("sends a token over plain HTTP only on loopback: %s", async ([server, sent]) => {
    const kubeconfig = await save("plain", config("c", server, { token: "s3cret" }));
    expect((await load({ kubeconfig })).headers?.authorization).toBe(sent);
  });

  test("falls back to the pod's service account, and never to a default address", async () => {
    const env = { HOME: root, KUBERNETES_SERVICE_HOST: "::1", KUBERNETES_SERVICE_PORT: "6443" };
    expect((await loadKubeconfig({ env })).getCurrentCluster()!.server).toBe("https://[::1]:6443");
    await save("blank/.kube/config", "contexts: null");
    const blank = await loadKubeconfig({ env: { ...env, HOME: join(root, "blank") } });
    expect(blank.getCurrentCluster()!.server).toBe("https://[::1]:6443");
    await expect(load({})).rejects.toThrow("There is no kubeconfig");
    const misspelt = { ...env, KUBECONFIG: join(root, "absent") };
    await expect(load({ env: misspelt })).rejects.toThrow("There is no kubeconfig");
  });

  test.each([
    ["", "sets no current-context. Check that it is a whole kubeconfig"],
    ["contexts: [{ name: c }]", "sets no current-context. Pass --context"],
    ["- a list", "is not a kubeconfig"],
    ["current-context: c", 'has no context "c"'],
    [config("c", undefined!), "has no server"],
  ])("says what is wrong with %j", async (content, message) => {
    await expect(load({ kubeconfig: await save("bad", content) })).rejects.toMatchObject({
      code: "invalid-config",
      message: expect.stringContaining(message),
    });
  });
});
