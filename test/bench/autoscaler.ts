import { Client, credentials } from "@grpc/grpc-js";
import { service } from "./service.js";

const DEFAULTS = { scaleDownUtilizationThreshold: 0.5, scaleDownGpuUtilizationThreshold: 0.5 };

/** Calls one at a time, as Cluster Autoscaler does. */
export class Autoscaler implements Disposable {
  /** Each method's latest reply. */
  readonly replies = new Map<string, Buffer>();
  readonly #client: Client;

  constructor(port: number) {
    const options = { "grpc.enable_channelz": 0, "grpc.enable_http_proxy": 0 };
    this.#client = new Client(`127.0.0.1:${port}`, credentials.createInsecure(), options);
  }

  async loop(nodes: readonly object[]): Promise<void> {
    await this.call("Refresh", {});
    const { nodeGroups } = await this.call("NodeGroups", {});
    for (const node of nodes) {
      const { nodeGroup } = await this.call("NodeGroupForNode", { node });
      if (!nodeGroup.id) throw new Error("A node has no group.");
    }
    for (const { id } of nodeGroups) {
      await this.call("NodeGroupTargetSize", { id });
      await this.call("NodeGroupNodes", { id });
      await this.call("NodeGroupTemplateNodeInfo", { id });
      await this.call("NodeGroupGetOptions", { id, defaults: DEFAULTS });
    }
  }

  [Symbol.dispose](): void {
    this.#client.close();
  }

  call(method: string, request: object): Promise<any> {
    const { path, requestSerialize, responseDeserialize } = service[method]!;
    const decode = (bytes: Buffer): unknown => {
      this.replies.set(method, bytes);
      return responseDeserialize(bytes);
    };
    return new Promise((resolve, reject) => {
      this.#client.makeUnaryRequest(path, requestSerialize, decode, request, (error, reply) =>
        error ? reject(error) : resolve(reply),
      );
    });
  }
}
