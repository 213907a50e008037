import { createInterface } from "node:readline";
import { Api } from "../../support/control-plane/api.js";
import { type ControlPlane, until } from "../../support/control-plane.js";

/** A client with connections of its own, since watches would use up the shared one's. */
export function ownApi({ api, cluster }: ControlPlane) {
  return new Api(api.server, atob(cluster.getCurrentCluster()!.caData!), api.token);
}

/** A Deployment on a group's nodes, whose budget lets one pod be down. */
export async function deploy(plane: ControlPlane, group: string, replicas: number, cpu = "1") {
  const { api } = plane;
  const labels = { app: group };
  const [metadata, selector] = [{ name: group }, { matchLabels: labels }];
  const containers = [{ name: "app", image: "app", resources: { requests: { cpu } } }];
  const template = { metadata: { labels }, spec: { nodeSelector: { group }, containers } };
  const budgets = "/apis/policy/v1/namespaces/default/poddisruptionbudgets";
  await api.post(budgets, { metadata, spec: { selector, minAvailable: replicas - 1 } });
  await api.post("/apis/apps/v1/namespaces/default/deployments", {
    metadata,
    spec: { replicas, selector, template },
  });
  const isUp = async () =>
    (await api.get(`${budgets}/${group}`)).status.currentHealthy === replicas;
  await until(`the pods of ${group}`, isUp);
  const pods = await watch(
    plane,
    `/api/v1/namespaces/default/pods?labelSelector=app=${group}`,
    ({ metadata }) => !metadata.deletionTimestamp,
  );
  return { ...pods, recovered: () => until(`the pods of ${group}`, () => pods.now() === replicas) };
}

/** Follows how many of a list are Ready and pass `counts`, through every change. */
export async function watch(plane: ControlPlane, path: string, counts: (one) => boolean) {
  const api = ownApi(plane);
  const ready = new Set<string>();
  const see = (one, exists = true) => {
    const isReady = one.status.conditions?.some((c) => c.type === "Ready" && c.status === "True");
    ready[exists && isReady && counts(one) ? "add" : "delete"](one.metadata.uid);
  };
  const { items, metadata } = await api.get(path);
  for (const one of items) see(one);
  let fewest = ready.size;
  const input = await api.open(
    "GET",
    `${path}&watch=1&resourceVersion=${metadata.resourceVersion}`,
  );
  const lines = createInterface({ input }).on("error", () => {});
  lines.on("line", (line) => {
    const { type, object } = JSON.parse(line);
    see(object, type !== "DELETED");
    fewest = Math.min(fewest, ready.size);
  });
  return { now: () => ready.size, fewest: () => fewest, stop: () => api.close() };
}
