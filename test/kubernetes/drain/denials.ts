import { once } from "node:events";
import { createServer } from "node:https";
import { json } from "node:stream/consumers";
import { expect, onTestFinished, test, vi } from "vitest";
import { issue } from "../../grpc/support/certificates.js";
import { type ControlPlane, until } from "../../support/control-plane.js";
import { newSite, results } from "./site.js";

const HOOKS = "/apis/admissionregistration.k8s.io/v1/validatingwebhookconfigurations";

export function denials(plane: ControlPlane) {
  let authority;
  let certificate;

  /** A pod whose eviction a real admission webhook denies, while `hook.denying`. */
  async function guarded(code: number) {
    authority ??= issue("authority");
    certificate ??= issue("hook", authority);
    const hook = { denying: true, calls: 0 };
    const server = createServer(certificate, async (incoming, response) => {
      const { apiVersion, kind, request }: any = await json(incoming);
      hook.calls++;
      const status = { code, message: "the operator is moving it" };
      const verdict = { uid: request.uid, allowed: !hook.denying, status };
      response.setHeader("content-type", "application/json");
      response.end(JSON.stringify({ apiVersion, kind, response: verdict }));
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => server.close().closeAllConnections());
    const site = await newSite(plane);
    await site.pod("app");
    const url = `https://127.0.0.1:${(server.address() as any).port}`;
    const rule = { operations: ["CREATE"], apiGroups: [""], apiVersions: ["v1"] };
    const webhook = {
      name: "guard.example.test",
      admissionReviewVersions: ["v1"],
      sideEffects: "None",
      clientConfig: { url, caBundle: btoa(authority.cert) },
      namespaceSelector: { matchLabels: { "kubernetes.io/metadata.name": site.node } },
      rules: [{ ...rule, resources: ["pods/eviction"] }],
    };
    await plane.api.post(HOOKS, { metadata: { name: site.node }, webhooks: [webhook] });
    await until("the webhook", async () => {
      return (await site.drain({ dryRun: "server" })).outcome === "blocked";
    });
    return { site, hook };
  }

  test.for([
    [500, undefined],
    [403, 300_000],
  ])("a denial with code %i is waited for longer than an outage", async ([code, timeoutMs]) => {
    const { site, hook } = await guarded(code);
    const draining = site.drain({ timeoutMs });
    expect((await site.event("waiting", "app")).reason).toContain("the operator is moving it");
    const now = Date.now;
    const clock = vi.spyOn(Date, "now").mockImplementation(() => now() + 45_000);
    onTestFinished(() => clock.mockRestore());
    const { calls } = hook;
    await until("two more tries", () => hook.calls >= calls + 2, 10_000);
    hook.denying = false;
    expect(results(await draining)).toEqual({ app: "evicted" });
  });

  test("a policy's denial ends a drain that has no timeout", async () => {
    const { site } = await guarded(403);
    expect((await site.drain()).reason).toContain("denied the request");
  });
}
