import { once } from "node:events";
import http from "node:http";
import net from "node:net";
import { pipeline, Readable } from "node:stream";
import { createGzip, gzipSync } from "node:zlib";
import {
  checkEndpoint,
  fetchRequest,
  LARGEST_REPLY,
  proxyFor,
  sendRequest,
} from "@nodegroups/core/internal";
import { describe, expect, onTestFinished, test } from "vitest";
import { startProxy } from "./support/proxy.js";

async function listen(server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections?.());
  return `http://127.0.0.1:${server.address().port}`;
}

const serve = (handler) => listen(http.createServer(handler));
const echo = () => serve(({ url, headers }, response) => response.end(`${headers.host}${url}`));
const GET = { method: "GET", headers: {}, signal: undefined, env: {} };
const get = (url, request) => sendRequest(new URL(url), { ...GET, ...request });

test("an endpoint is a base URL, and plain http leaves the machine only where it is allowed", () => {
  const check = (text, plainHttp: any = "refuse") =>
    checkEndpoint(text, "endpoint", { example: "https://example.test", plainHttp });
  expect(check("https://API.example.test/base//")).toBe("https://api.example.test/base");
  expect(check("http://[::1]:80/")).toBe("http://[::1]");
  expect(check("http://example.test", "allow")).toBe("http://example.test");
  expect(() => check("http://example.test")).toThrow(/loopback only/);
  for (const bad of ["example.test", "ftp://a", "https://u:SECRET@a", "https://a?SECRET"]) {
    expect(() => check(bad)).toThrow(/^endpoint must be a base URL(?!.*SECRET)/);
  }
});

describe("choosing a proxy", () => {
  const chosen = (url, env) => proxyFor(new URL(url), env)?.href;

  test.each([
    ["https://a.test", { HTTPS_PROXY: "upper:1", https_proxy: "lower:1" }, "http://upper:1/"],
    ["https://a.test", { HTTPS_PROXY: "", https_proxy: "https://lower" }, "https://lower/"],
    ["https://a.test", { HTTP_PROXY: "plain:1", ALL_PROXY: "all:1" }, undefined],
    ["http://a.test", { http_proxy: "socks5://s:1", HTTPS_PROXY: "no:1" }, "socks5://s:1"],
    ["https://a.test", { HTTPS_PROXY: "p:1", no_proxy: "a.test" }, undefined],
  ])("%s with %j", (url, env, proxy) => expect(chosen(url, env)).toBe(proxy));

  test.each([
    ["*", "a.test", true],
    ["x, A.test ,", "b.a.test", true],
    ["a.test", "a.test", true],
    ["a.test", "ba.test", false],
    [".a.test", "a.test", false],
    ["*.a.test", "b.a.test", true],
    ["a.test:443", "a.test", true],
    ["a.test:443", "a.test:6443", false],
    ["bücher.test", "xn--bcher-kva.test", true],
    ["192.0.2.0/24", "192.0.2.9:6443", true],
    ["192.0.2.0/29", "192.0.2.9", false],
    ["192.0.2.0/99,/,:,.,[", "192.0.2.9", false],
    ["192.0.2.9:443", "192.0.2.9", true],
    ["2.9", "192.0.2.9", false],
    ["2001:db8::/32", "[2001:db8::1]", true],
    ["2001:db8:0::1", "[2001:db8::1]", true],
    ["[2001:db8::1]:80", "[2001:db8::1]", false],
    ["", "localhost", true],
    ["", "127.0.0.2", true],
    ["", "169.254.169.254", true],
    ["", "[fd00:c1::a9fe:a9fe]", true],
  ])("NO_PROXY=%s and %s: direct is %s", (NO_PROXY, host, direct) => {
    expect(chosen(`https://${host}`, { HTTPS_PROXY: "p:1", NO_PROXY }) === undefined).toBe(direct);
  });

  test.each(["ftp://u:SECRET@p", "http://u:SECRET#@p", "u:SECRET%@p"])("refuses %s", (value) => {
    expect(() => chosen("https://a.test", { https_proxy: value })).toThrow(
      /^https_proxy must be(?!.*SECRET)/,
    );
  });
});

describe("through a proxy", () => {
  test("signs in, keeps its tunnel, and checks a certificate against a name or an address", async () => {
    const server = await echo();
    const proxy = await startProxy({ "a.test": server, "192.0.2.1": server }, { login: "u:p" });
    for (const url of [
      "https://a.test/1",
      "https://a.test/2",
      "https://192.0.2.1/",
      "http://a.test/3",
    ]) {
      expect((await get(url, proxy)).text).toBe(url.split("//")[1]);
    }
    expect(proxy.requests).toEqual([
      "CONNECT a.test:443",
      "CONNECT 192.0.2.1:443",
      "GET http://a.test/3",
    ]);
    await expect(get("https://a.test", { env: proxy.env })).rejects.toThrow(/Could not connect/);
    proxy.trust();
    expect((await fetchRequest(new URL("https://a.test"), { ...GET, env: proxy.env })).status).toBe(
      200,
    );
  });

  test("a refusal is the proxy's, and nothing was sent", async () => {
    const proxy = await startProxy({ "a.test": await echo() }, { login: "u:p" });
    const wrong = { HTTPS_PROXY: proxy.url.replace("u:p", "u:SECRET") };
    await expect(get("https://a.test", { env: wrong })).rejects.toMatchObject({
      code: "unavailable",
      message: expect.stringMatching(/^The proxy at 127.*HTTP 407.*password/),
    });
    await expect(get("https://b.test", proxy)).rejects.toThrow(/b.test:443 \(HTTP 403\).*NO_PROXY/);
  });

  test("cancelling hangs up on a proxy that never answers", async () => {
    const server = net.createServer();
    const env = { HTTPS_PROXY: await listen(server) };
    const stop = new AbortController();
    const reply = get("https://a.test", { env, signal: stop.signal });
    const [socket] = await once(server, "connection");
    stop.abort();
    await Promise.all([expect(reply).rejects.toThrow(), once(socket.resume(), "close")]);
  });

  test("a SOCKS proxy is given the name to look up", async () => {
    const { port } = new URL(await echo());
    let asked = "";
    const socks = net.createServer(async (socket) => {
      await once(socket, "data");
      socket.write(Buffer.from([5, 0]));
      asked = String((await once(socket, "data"))[0].subarray(5, -2));
      socket.write(Buffer.from([5, 0, 0, 1, 0, 0, 0, 0, 0, 0]));
      pipeline(socket, net.connect(Number(port), "127.0.0.1"), socket, () => {});
    });
    const env = { HTTP_PROXY: (await listen(socks)).replace("http", "socks5") };
    expect([(await get("http://a.test/", { env })).text, asked]).toEqual(["a.test/", "a.test"]);
  });
});

describe.each([sendRequest, fetchRequest])("a reply to %o", (send) => {
  const gzip = { "content-encoding": "gzip" };

  test.each(["", "é".repeat(9)])("is decompressed: %j", async (text) => {
    const url = await serve((_, response) =>
      response.writeHead(200, gzip).end(text && gzipSync(text)),
    );
    expect((await send(new URL(url), GET)).text).toBe(text);
  });

  test.each([{}, gzip])("is cut off at the limit, with %j", async (headers) => {
    const url = await serve((_, response) => {
      const body = Readable.from(Array(520).fill(Buffer.alloc(LARGEST_REPLY / 64, " ")));
      const steps = headers === gzip ? [body, createGzip({ level: 1 })] : [body];
      pipeline([...steps, response.writeHead(200, headers)], () => {});
    });
    await expect(send(new URL(url), GET)).rejects.toMatchObject({
      code: "outcome-unknown",
      message: expect.stringContaining("limit of 64 MiB"),
    });
  });
});
