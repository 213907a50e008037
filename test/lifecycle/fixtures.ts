import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { KubeConfig } from "@kubernetes/client-node";
import { until } from "../support/control-plane.js";

const COMPUTE = "azure:///subscriptions/s/resourceGroups/rg/providers/Microsoft.Compute";

let count = 0;

/** A Node of its own for one test, so that tests can share a control plane and run together. */
export async function addNode(plane, options = {}) {
  const name = `node-${++count}`;
  const path = `/api/v1/nodes/${name}`;
  const providerID = `${COMPUTE}/virtualMachines/${name}`;
  await plane.kubelet.addNode(name, { providerID, ...options });
  const read = () => plane.api.get(path);
  return {
    name,
    providerID,
    path,
    read,
    patch: (body, manager = "person") => plane.api.patch(`${path}?fieldManager=${manager}`, body),
    cordoned: async () => (await read()).spec.unschedulable === true,
    taints: async () => (await read()).spec.taints ?? [],
    mark: async (key) => JSON.parse((await read()).metadata.annotations?.[key] ?? "null"),
    addPod: (pod, more = {}) => plane.kubelet.addPod(`${name}-${pod}`, { node: name, ...more }),
    /** The Kubernetes Event with this reason, once there is one. */
    event: (reason) =>
      until(`a ${reason} Event`, async () => {
        const selector = `involvedObject.name=${name},reason=${reason}`;
        return (await plane.api.get(`/api/v1/events?fieldSelector=${selector}`)).items[0];
      }),
  };
}

/** A loopback server that records its requests, until the test ends. */
export async function listen({ onTestFinished }, answer) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const { method, url, headers } = request;
    const seen = { method, url, headers, body: await text(request).catch(() => "") };
    requests.push(seen);
    await answer(seen, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}`, requests };
}

/** The API server behind a proxy. `intercept` may answer a request with a status instead. */
export async function proxied(context, plane, intercept = () => undefined) {
  const { url, requests } = await listen(context, async (request, response) => {
    const status = await intercept(request);
    if (status) return response.writeHead(status).end();
    const body = request.body ? JSON.parse(request.body) : undefined;
    const reply = await plane.api.open(request.method, request.url, body).catch(() => undefined);
    if (!reply) return response.destroy();
    response.writeHead(reply.statusCode, reply.headers).on("close", () => reply.destroy());
    reply.on("error", () => response.destroy()).pipe(response);
  });
  const cluster = new KubeConfig();
  cluster.loadFromClusterAndUser({ name: "proxy", server: url, skipTLSVerify: true }, { name: "" });
  return { cluster, requests };
}
