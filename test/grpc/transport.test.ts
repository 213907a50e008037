import { once } from "node:events";
import { copyFile, mkdtemp, rm, writeFile } from "node:fs/promises";
import { connect } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { credentials, status } from "@grpc/grpc-js";
import { createProvider } from "@nodegroups/core";
import { serve } from "@nodegroups/grpc";
import { oci } from "@nodegroups/oci";
import { afterAll, expect, it } from "vitest";
import { type Issued, issue, writeTlsFiles } from "./support/certificates.js";
import { AutoscalerClient } from "./support/client.js";
import { served, until } from "./support/served.js";

const dir = await mkdtemp(join(tmpdir(), "nodegroups-tls-"));
afterAll(() => rm(dir, { recursive: true }));

const [first, second] = ["first", "second"].map((name) => {
  const authority = issue(name);
  return { authority, server: issue("server", authority), client: issue("client", authority) };
});

async function listWith(port: number, authority: Issued, own?: Issued) {
  const pems = [authority.cert, own?.key, own?.cert].map((pem) => pem && Buffer.from(pem));
  const client = new AutoscalerClient(port, "new", credentials.createSsl(...(pems as any)));
  return client.groupIds().finally(() => client.close());
}

/** With no specs it never calls a cloud. */
const idle = (options = {}) => createProvider({ clouds: [oci({ env: {} })], ...options });
const refused = { code: status.UNAVAILABLE };

it("lets in only a client with a certificate from the authority", async (test) => {
  const tls = await writeTlsFiles(dir, "strict", first.server, first.authority);
  const { server, client, logged } = await served(test, [{ name: "web" }], { serve: { tls } });
  await expect(client.groupIds()).rejects.toMatchObject(refused);
  await expect(listWith(server.port, first.authority)).rejects.toMatchObject(refused);
  await expect(listWith(server.port, first.authority, second.client)).rejects.toMatchObject(
    refused,
  );
  expect(await listWith(server.port, first.authority, first.client)).toEqual(["web"]);
  await until("three warnings", () => logged("warn", "Refused a connection").length >= 3);
});

it("takes an intermediate alone as the authority, also after a renewal", async (test) => {
  const [one, other] = ["one", "other"].map((name) => {
    const authority = issue(name, first.authority, []);
    const { cert, key } = issue("client", authority);
    return { authority, client: { cert: cert + authority.cert, key } };
  });
  const tls = await writeTlsFiles(dir, "intermediate", first.server, one.authority);
  const { server } = await served(test, [{ name: "web" }], { serve: { tls } });
  const list = (own?: Issued) => listWith(server.port, first.authority, own);
  expect(await list(one.client)).toEqual(["web"]);
  for (const own of [other.client, first.client, undefined]) {
    await expect(list(own)).rejects.toMatchObject(refused);
  }
  await writeFile(tls.cacert, other.authority.cert);
  expect(await list(other.client)).toEqual(["web"]);
  await expect(list(one.client)).rejects.toMatchObject(refused);
});

it.for([String, Buffer.from])("takes PEM contents through %o, and logs none", async (as, test) => {
  const { cert, key } = first.server;
  const tls = { cert: as(cert), key: as(key), cacert: as(first.authority.cert) };
  const { server, logged } = await served(test, [{ name: "web" }], { serve: { tls } });
  expect(await listWith(server.port, first.authority, first.client)).toEqual(["web"]);
  await expect(listWith(server.port, first.authority)).rejects.toMatchObject(refused);
  await until("the warning", () => logged("warn", "signed by tls.cacert.").length);
});

it("picks up renewed files, and keeps the old ones through half a renewal", async (test) => {
  const tls = await writeTlsFiles(dir, "renewed", first.server, first.authority);
  const { server, logged } = await served(test, [{ name: "web" }], { serve: { tls } });
  const { port } = server;

  await writeFile(tls.cert, second.server.cert);
  expect(await listWith(port, first.authority, first.client)).toEqual(["web"]);
  expect(logged("warn", "The earlier certificates stay in use")).toHaveLength(1);
  await rm(tls.key);
  expect(await listWith(port, first.authority, first.client)).toEqual(["web"]);

  await writeTlsFiles(dir, "renewed", second.server, second.authority);
  expect(await listWith(port, second.authority, second.client)).toEqual(["web"]);
  await expect(listWith(port, second.authority, first.client)).rejects.toMatchObject(refused);
});

it("names the TLS file that is wrong, and quotes none", async () => {
  const good = await writeTlsFiles(dir, "good", first.server, first.authority);
  const other = await writeTlsFiles(dir, "other", second.server, second.authority);
  const [empty, swapped] = [join(dir, "empty"), join(dir, "swapped")];
  await writeFile(empty, "");
  await copyFile(good.key, swapped);
  const cases = [
    [{ cacert: undefined }, /Give cacert/],
    [{ cert: join(dir, "absent") }, /absent/],
    [{ cert: swapped }, /swapped holds no certificate/],
    [{ cacert: empty }, /empty/],
    [{ key: empty }, /empty/],
    [{ key: good.cert }, /good.crt cannot be used as a key/],
    [{ key: second.server.key }, /^tls.key is not the key of .*good.crt/],
    [{ cert: Buffer.from(first.server.key) }, /^tls.cert holds no certificate/],
    [{ key: first.server.key.replaceAll(/\s+/g, " ") }, /^tls.key cannot be used/],
    [{ key: other.key }, /other.key is not the key of .*good.crt/],
  ] as const;
  for (const [change, message] of cases) {
    const tls: any = { ...good, ...change };
    const error = await serve(idle(), { address: "127.0.0.1:0", tls }).catch((error) => error);
    expect(error).toMatchObject({
      code: "invalid-config",
      message: expect.stringMatching(message),
    });
    expect(error.message).not.toContain("-----");
  }
});

it.each([
  [{ address: "8086" }, /not host:port/],
  [{ address: "127.0.0.1:65536" }, /not host:port/],
  [{ address: "http://127.0.0.1:8086" }, /not host:port/],
  [{ refreshIntervalMs: 0 }, /refreshIntervalMs/],
  [{ refreshIntervalMs: Number.NaN }, /refreshIntervalMs/],
  [{ refreshIntervalMs: 2 ** 31 }, /refreshIntervalMs/],
  [{ gpuTypes: "a10" }, /gpuTypes/],
])("refuses %o", async (options: any, message) => {
  await expect(serve(idle(), { address: "127.0.0.1:0", ...options })).rejects.toMatchObject({
    code: "invalid-config",
    message: expect.stringMatching(message),
  });
});

it("refuses a dry run", async () => {
  await expect(serve(idle({ dryRun: true }), { address: "127.0.0.1:0" })).rejects.toThrow(
    /would drain nodes/,
  );
});

it("says when the port is taken, and frees it though a peer stays connected", async () => {
  const server = await serve(idle(), { address: "localhost:0" });
  const address = `127.0.0.1:${server.port}`;
  await expect(serve(idle(), { address })).rejects.toThrow(/EADDRINUSE/);
  const peer = connect(server.port, "127.0.0.1").on("error", () => {});
  await once(peer, "data");
  await Promise.all([server.close(), server.close()]);
  peer.destroy();
  await (await serve(idle(), { address })).close();
});

it("carries on after a peer that does not speak gRPC", async (test) => {
  const { server, client } = await served(test, [{ name: "web" }]);
  const peer = connect(server.port, "127.0.0.1").on("error", () => {});
  await new Promise((closed) => peer.on("close", closed).end("GET / HTTP/1.1\r\n\r\n").resume());
  expect(await client.groupIds()).toEqual(["web"]);
});
