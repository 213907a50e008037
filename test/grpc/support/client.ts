import { fileURLToPath } from "node:url";
import { type ChannelCredentials, Client, credentials } from "@grpc/grpc-js";
import { loadSync } from "@grpc/proto-loader";

const PACKAGE = "clusterautoscaler.cloudprovider.v1.externalgrpc";
export const [RUNNING, CREATING, DELETING] = [1, 2, 3];

const load = (schema: string): any =>
  loadSync(
    ["common", schema].map((name) => fileURLToPath(new URL(`${name}.proto`, import.meta.url))),
    { keepCase: true, defaults: true, longs: Number },
  );
const SCHEMAS = { old: load("old"), new: load("new") };

export type Schema = keyof typeof SCHEMAS;

/** Calls as Cluster Autoscaler does. It shares no code or schema with the server. */
export class AutoscalerClient {
  readonly #client: Client;
  readonly #types: any;

  constructor(
    port: number,
    schema: Schema = "new",
    security: ChannelCredentials = credentials.createInsecure(),
    userAgent = "test",
  ) {
    this.#types = SCHEMAS[schema];
    this.#client = new Client(`127.0.0.1:${port}`, security, {
      "grpc.use_local_subchannel_pool": 1,
      "grpc.enable_http_proxy": 0,
      "grpc.primary_user_agent": userAgent,
      "grpc.ssl_target_name_override": "localhost",
    });
  }

  /** A Buffer is sent as it is. */
  call(method: string, request: object = {}, { deadlineMs = 50_000 } = {}): Promise<any> {
    const codec = this.#types[`${PACKAGE}.CloudProvider`][method];
    return new Promise((resolve, reject) => {
      this.#client.makeUnaryRequest(
        `/${PACKAGE}.CloudProvider/${method}`,
        (value) => (Buffer.isBuffer(value) ? value : codec.requestSerialize(value)),
        (bytes) => codec.responseDeserialize(bytes),
        request,
        { deadline: Date.now() + deadlineMs },
        (error, reply) => (error ? reject(error) : resolve(reply)),
      );
    });
  }

  async groupIds(): Promise<string[]> {
    return (await this.call("NodeGroups")).nodeGroups.map(({ id }) => id).sort();
  }

  async groupOf(node: object): Promise<string> {
    return (await this.call("NodeGroupForNode", { node })).nodeGroup.id;
  }

  async target(id: string): Promise<number> {
    return (await this.call("NodeGroupTargetSize", { id })).targetSize;
  }

  async instances(id: string): Promise<any[]> {
    const { instances } = await this.call("NodeGroupNodes", { id });
    return instances.map(({ id, status }) => ({
      id,
      state: status.instanceState,
      error: status.errorInfo,
    }));
  }

  async template(id: string): Promise<any> {
    const { node, nodeBytes } = await this.call("NodeGroupTemplateNodeInfo", { id });
    return nodeBytes ? this.#types[`${PACKAGE}.Node`].deserialize(nodeBytes) : node;
  }

  /** For an hour, unless `seconds` is given. */
  async nodePrice(node: object, seconds = 3600): Promise<number> {
    return (await this.call("PricingNodePrice", { node, ...period(seconds) })).price;
  }

  async podPrice(pod: object, seconds = 3600): Promise<number> {
    const podBytes = this.#types[`${PACKAGE}.Pod`].serialize(pod);
    return (await this.call("PricingPodPrice", { pod, podBytes, ...period(seconds) })).price;
  }

  increase(id: string, delta: number): Promise<unknown> {
    return this.call("NodeGroupIncreaseSize", { id, delta });
  }

  decrease(id: string, delta: number): Promise<unknown> {
    return this.call("NodeGroupDecreaseTargetSize", { id, delta });
  }

  delete(id: string, nodes: object[]): Promise<unknown> {
    return this.call("NodeGroupDeleteNodes", { id, nodes });
  }

  close(): void {
    this.#client.close();
  }
}

function period(seconds: number) {
  const [start, nanos] = [1_800_000_000, 250_000_000];
  return { start: { seconds: start, nanos }, end: { seconds: start + seconds, nanos } };
}

export function realNode({ providerID, nodeName }: { providerID: string; nodeName: string }) {
  return { providerID, name: nodeName, labels: { "kubernetes.io/hostname": nodeName } };
}

/** What the autoscaler sends for an instance that has no Node. */
export function fakeNode(id: string, reason: "unregistered" | "create-error") {
  const annotations = { "k8s.io/cluster-autoscaler/fake-node-reason": reason };
  return { providerID: id, name: id, annotations };
}
