import { once } from "node:events";
import https from "node:https";
import { oci } from "@nodegroups/oci";
import { describe, expect, onTestFinished, test } from "vitest";
import { issue, writeTlsFiles } from "../grpc/support/certificates.js";
import { startProxy } from "../support/proxy.js";
import { folder, KINDS, onePool, provide, simulator, spec } from "./support.js";

const PAGE = "<html>Sign in SECRET</html>";

describe.each(KINDS)("a %s", (kind) => {
  test("is found, grown and shrunk through HTTPS_PROXY", async () => {
    const sim = await simulator([{ name: "pool", kind, size: 2 }]);
    const proxy = await startProxy({ "oke.test": sim.url, "vm.test": sim.url }, { login: "u:p" });
    const env = { https_proxy: proxy.url, OCI_DEFAULT_CERTS_PATH: proxy.caFile };
    const endpoints = { containerEngine: "oke.test", compute: "vm.test" };
    const driver = oci({ ...sim.options, endpoints, env });
    const { provider } = provide(driver, { autoDiscovery: [spec(kind)] });
    expect((await provider.refresh()).problems).toEqual([]);
    const [group] = provider.nodeGroups();
    await group!.deleteNodes([sim.vms()[0]!.providerID]);
    sim.finish();
    await provider.refresh();
    await group!.increaseSize(2);
    expect(sim.group("pool").size).toBe(3);
    expect(sim.calls.filter(({ headers }) => !headers.host!.endsWith(".test"))).toEqual([]);
  });

  test.each([
    { status: 200, body: PAGE },
    { status: 202, body: PAGE, headers: { "opc-work-request-id": "w" } },
    { status: 200, body: "" },
    { status: 200, body: { status: "ok" } },
    { status: 302, body: PAGE },
    { status: 404, body: PAGE },
    { status: 503, body: PAGE },
  ])("takes no %j for the answer to a write", async (fault) => {
    const unknown = { code: "outcome-unknown", message: expect.not.stringContaining("SECRET") };
    for (const write of ["grow", "delete", "power off"]) {
      const { sim, group, provider } = await onePool({ kind, size: 2 });
      sim.inject({ method: "write", ...fault });
      const vm = sim.vms()[0]!.providerID;
      const sent = {
        grow: () => group.increaseSize(1),
        delete: () => group.deleteNodes([vm]),
        "power off": () => provider.powerOff(vm),
      }[write]!();
      await expect(sent, write).rejects.toMatchObject(unknown);
    }
  });

  test.each([
    { status: 200, body: PAGE },
    { status: 200, body: "" },
    { status: 200, body: { message: "SUCCEEDED" } },
    { status: 404, body: PAGE },
  ])("takes no %j for the end of a delete", async (fault) => {
    const sim = await simulator([{ name: "pool", kind, size: 2 }]);
    const driver = oci({ ...sim.options, env: {} });
    const { remove } = driver;
    let poll: any;
    driver.remove = async (group, what, call) => {
      const operation = await remove(group, what, call);
      poll = () => operation.poll!(call);
      return operation;
    };
    const { provider } = provide(driver, { autoDiscovery: [spec(kind)] });
    await provider.refresh();
    await provider.nodeGroups()[0]!.deleteNodes([sim.vms()[0]!.providerID]);
    sim.finish();
    const lift = sim.inject({ path: "/workRequests/", ...fault });
    const outcome = await poll().catch((error) => error);
    expect(outcome.code ?? outcome.status).toMatch(/^(unavailable|running)$/);
    lift();
    expect(await poll()).toEqual({ status: "succeeded" });
  });
});

test("a reply past the limit is dropped, and leaves a write in doubt", async () => {
  const { sim, provider } = await onePool({ size: 1 });
  sim.inject({ method: "POST", body: " ".repeat(65 * 1024 ** 2) });
  await expect(provider.powerOff(sim.vms()[0]!.providerID)).rejects.toMatchObject({
    code: "outcome-unknown",
    message: expect.stringContaining("limit of 64 MiB"),
  });
});

test("a write that meets a 401 is sent once more, if there is a newer token", async () => {
  const sim = await simulator([{ name: "pool" }]);
  let tokens = 0;
  const auth = {
    ...sim.options.auth,
    getKeyId: async () => `ST$${tokens}`,
    refresh: () => ++tokens,
  };
  const { provider } = provide(oci({ ...sim.options, auth, env: {} }), {
    autoDiscovery: [spec("node-pool")],
  });
  await provider.refresh();
  sim.inject({ method: "PUT", status: 401, times: 1 });
  await provider.nodeGroups()[0]!.increaseSize(1);
  expect([sim.writes().map(({ status }) => status), tokens]).toEqual([[401, 202], 1]);
});

test("the Go SDK's variables name an authority and a client certificate", async () => {
  const authority = issue("authority");
  const both = issue("both", authority);
  const files = await writeTlsFiles(await folder(), "client", both, authority);
  const tls = { ...both, ca: authority.cert, requestCert: true };
  const server = https.createServer(tls, (_, response) => response.end("[]"));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const env = {
    OKE_HOST_OVERRIDE: `127.0.0.1:${(server.address() as any).port}`,
    OCI_DEFAULT_CERTS_PATH: files.cacert,
    OCI_DEFAULT_CLIENT_CERTS_PATH: files.cert,
    OCI_DEFAULT_CLIENT_CERTS_PRIVATE_KEY_PATH: files.key,
  };
  const { auth } = (await simulator()).options;
  const { provider } = provide(oci({ auth, env }), { autoDiscovery: [spec("node-pool")] });
  expect((await provider.refresh()).problems).toEqual([]);
});
