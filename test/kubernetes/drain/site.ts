import { once } from "node:events";
import { createServer } from "node:http";
import { PassThrough } from "node:stream";
import { text } from "node:stream/consumers";
import { KubeConfig } from "@kubernetes/client-node";
import { type DrainOptions, drain } from "@nodegroups/kubernetes";
import { runProgram } from "../../../packages/cli/src/program.js";
import type { NodeOptions, PodOptions } from "../../support/control-plane/kubelet.js";
import { type ControlPlane, podPath, until } from "../../support/control-plane.js";

let sites = 0;

/** A node and a namespace of the same name, for one test. */
export async function newSite(plane: ControlPlane, nodeOptions?: NodeOptions) {
  const { api, kubelet } = plane;
  const node = `site-${++sites}`;
  await api.post("/api/v1/namespaces", { metadata: { name: node } });
  await kubelet.addNode(node, nodeOptions);
  const budgets = `/apis/policy/v1/namespaces/${node}/poddisruptionbudgets`;
  const events: any[] = [];
  return {
    node,
    events,
    pod: (name: string, options?: PodOptions) =>
      kubelet.addPod(name, { node, namespace: node, ...options }),
    drain: (options?: DrainOptions, cluster = plane.cluster) =>
      drain(cluster, node, { onProgress: (event) => events.push(event), ...options }),
    event: (type: string, name: string) =>
      until(`${name} ${type}`, () => events.find((e) => e.type === type && e.name === name)),
    cordoned: async () => (await api.get(`/api/v1/nodes/${node}`)).spec.unschedulable === true,
    /** The pods that nobody has asked to stop. */
    async running() {
      const { items } = await api.get(`/api/v1/namespaces/${node}/pods`);
      return items.filter((p) => !p.metadata.deletionTimestamp).map((p) => p.metadata.name);
    },
    async grace(pod) {
      const seen = await until("a deletion", () => kubelet.terminating.get(pod.metadata.uid));
      return seen.metadata.deletionGracePeriodSeconds;
    },
    terminate: (pod, gracePeriodSeconds = 30) => api.delete(podPath(pod), { gracePeriodSeconds }),
    /** Covers the pods labelled `app: web`, and resolves once the controller has counted them. */
    async budget(name: string, minAvailable: number) {
      const spec = { minAvailable, selector: { matchLabels: { app: "web" } } };
      await api.post(budgets, { metadata: { name }, spec });
      await until("the budget", async () => {
        const { status } = await api.get(`${budgets}/${name}`);
        return status.observedGeneration && status.currentHealthy >= minAvailable;
      });
    },
    daemonSet: (name: string) =>
      api.post(`/apis/apps/v1/namespaces/${node}/daemonsets`, {
        metadata: { name },
        spec: {
          selector: { matchLabels: { name } },
          template: {
            metadata: { labels: { name } },
            spec: { containers: [{ name, image: name }] },
          },
        },
      }),
  };
}

export const WEB = { labels: { app: "web" } };

export function results({ pods }) {
  return Object.fromEntries(pods.map(({ name, result }) => [name, result]));
}

/**
 * The API server behind a proxy that logs requests. `intercept` returns true once it has dealt
 * with one itself; `request.forward()` sends it on and gives the reply.
 */
export async function proxied(plane: ControlPlane, { onTestFinished }, intercept?) {
  const requests: any[] = [];
  const server = createServer(async (incoming, response) => {
    const { method = "", url = "" } = incoming;
    const payload = await text(incoming);
    const body = payload ? JSON.parse(payload) : undefined;
    const forward = () => plane.api.open(method, url, body);
    const reply = (status, json, headers = {}) => {
      response.writeHead(status, headers).end(`${JSON.stringify(json)}\n`);
      return true;
    };
    const request = { method, url, body, forward, reply, response };
    requests.push(request);
    if (await intercept?.(request)) return;
    const upstream = await forward();
    upstream.on("error", () => response.destroy());
    response.on("close", () => upstream.complete || upstream.destroy());
    upstream.pipe(response.writeHead(upstream.statusCode!));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const cluster = new KubeConfig();
  const address = `http://127.0.0.1:${(server.address() as any).port}`;
  cluster.loadFromClusterAndUser(
    { name: "c", server: address, skipTLSVerify: true },
    { name: "u" },
  );
  const matching = (part: string) => requests.filter(({ url }) => url.includes(part));
  return { cluster, requests, matching };
}

/** Runs the command in this process. It uses no test hook, so concurrent tests can call it. */
export async function run(args: string[]) {
  const [stdout, stderr] = [new PassThrough(), new PassThrough()];
  const output = Promise.all([text(stdout), text(stderr)]);
  const { signal } = new AbortController();
  const status = await runProgram(args, { stdout, stderr, env: {}, signal });
  stdout.end();
  stderr.end();
  const [out, err] = await output;
  return { status, stdout: out, stderr: err };
}
