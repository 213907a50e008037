import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import type { Api } from "./api.js";

const STOP_MS = "fake-kubelet/stop-ms";
const PHASE = "fake-kubelet/phase";

type Strings = Readonly<Record<string, string>>;

export interface NodeOptions {
  providerID?: string;
  labels?: Strings;
  annotations?: Strings;
  taints?: readonly object[];
  capacity?: Strings;
  allocatable?: Strings;
  /** Merged into the Node's `spec` and `status`. */
  spec?: object;
  status?: object;
}

export interface PodOptions {
  /** Left out, the pod waits for the scheduler. */
  node?: string;
  namespace?: string;
  labels?: Strings;
  annotations?: Strings;
  /** The controller: a ReplicaSet by default, none if `null`. */
  owner?: { apiVersion?: string; kind: string; name: string; uid?: string } | null;
  phase?: "Pending" | "Running" | "Succeeded" | "Failed";
  requests?: Strings;
  /** How long it takes to stop once deleted. With `Infinity` it stays until `finish()`. */
  stopMs?: number;
  /** Merged into the Pod's `spec`. */
  spec?: object;
}

export function podPath({ metadata }: any): string {
  return `/api/v1/namespaces/${metadata.namespace}/pods/${metadata.name}`;
}

function readyCondition(status: string): object {
  const now = new Date().toISOString();
  return { type: "Ready", status, lastHeartbeatTime: now, lastTransitionTime: now };
}

/** Stands in for every kubelet: it starts the pods bound to a node and ends the deleted ones. */
export class FakeKubelet {
  /** Each deleted pod as it was last seen with a grace period, by UID. */
  readonly terminating = new Map<string, any>();
  readonly #api: Api;
  readonly #silent = new Set<string>();
  readonly #stopped = new AbortController();

  constructor(api: Api) {
    this.#api = api;
    void this.#run();
  }

  /** Registers a Ready Node. */
  addNode(name: string, options: NodeOptions = {}): Promise<any> {
    const { providerID, labels, annotations, taints, spec, status } = options;
    const { capacity = { cpu: "4", memory: "16Gi", pods: "110" }, allocatable } = options;
    this.#silent.delete(name);
    return this.#api.post("/api/v1/nodes", {
      metadata: { name, labels: { "kubernetes.io/hostname": name, ...labels }, annotations },
      spec: { providerID, taints, ...spec },
      status: { capacity, allocatable, conditions: [readyCondition("True")], ...status },
    });
  }

  /** Sets the Ready condition with a new heartbeat. While `Unknown`, the node ends no pod. */
  setReady(name: string, status: "True" | "False" | "Unknown"): Promise<any> {
    if (status === "Unknown") this.#silent.add(name);
    else this.#silent.delete(name);
    return this.#api.patch(`/api/v1/nodes/${name}/status`, {
      status: { conditions: [readyCondition(status)] },
    });
  }

  /** Creates a pod. One with a `node` is Running and Ready when this resolves. */
  async addPod(name: string, options: PodOptions = {}): Promise<any> {
    const { node, namespace = "default", labels, requests, stopMs = 0, spec } = options;
    const { phase = "Running", owner = { kind: "ReplicaSet", name: "app" } } = options;
    const annotations = { [STOP_MS]: `${stopMs}`, [PHASE]: node && phase, ...options.annotations };
    const ownerReferences = owner && [
      { apiVersion: "apps/v1", uid: `uid-${owner.name}`, controller: true, ...owner },
    ];
    const pod = await this.#api.post(`/api/v1/namespaces/${namespace}/pods`, {
      metadata: { name, labels, annotations, ownerReferences },
      spec: {
        nodeName: node,
        containers: [{ name: "app", image: "app", resources: { requests } }],
        ...spec,
      },
    });
    return node ? this.#setPhase(pod, phase) : pod;
  }

  /** Removes the pod, as a kubelet does once its containers have stopped. */
  async finish(pod: any): Promise<void> {
    const options = { gracePeriodSeconds: 0, preconditions: { uid: pod.metadata.uid } };
    await this.#api.delete(podPath(pod), options).catch((error) => {
      if (error.status !== 404 && error.status !== 409) throw error;
    });
  }

  stop(): void {
    this.#stopped.abort();
  }

  #setPhase(pod: any, phase: string): Promise<any> {
    const conditions = [{ type: "Ready", status: phase === "Running" ? "True" : "False" }];
    // The UID keeps a late patch off another pod of its name.
    const metadata = { uid: pod.metadata.uid };
    return this.#api.patch(`${podPath(pod)}/status`, { metadata, status: { phase, conditions } });
  }

  async #run(): Promise<void> {
    while (!this.#stopped.signal.aborted) {
      try {
        const input = await this.#api.open("GET", "/api/v1/pods?watch=true&resourceVersion=0");
        for await (const line of createInterface({ input })) {
          const { type, object } = JSON.parse(line);
          // The pod may be gone, or the server stopped, by the time we act.
          if (type === "ADDED" || type === "MODIFIED") this.#sync(object).catch(() => {});
        }
      } catch {
        // Watch again, unless stopped.
      }
      await sleep(100, undefined, { ref: false });
    }
  }

  async #sync(pod: any): Promise<void> {
    const { uid, annotations = {}, deletionTimestamp, deletionGracePeriodSeconds } = pod.metadata;
    const first = !this.terminating.has(uid);
    if (deletionGracePeriodSeconds) this.terminating.set(uid, pod);
    if (!pod.spec.nodeName || this.#silent.has(pod.spec.nodeName)) return;
    if (!deletionTimestamp) {
      if (pod.status.phase !== "Pending" || annotations[PHASE]) return;
      await this.#setPhase(pod, "Running");
      return;
    }
    const stopMs = Number(annotations[STOP_MS] ?? 0);
    if (!first || !deletionGracePeriodSeconds || stopMs === Infinity) return;
    await sleep(stopMs, undefined, { ref: false });
    await this.finish(pod);
  }
}
