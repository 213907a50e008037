import { Client, credentials } from "@grpc/grpc-js";
import { stage, start } from "../processes.js";
import { median, type Result, repeat, time, timed, times } from "../report.js";
import { service } from "../service.js";
import { CLOUDS, label, nodeOf } from "../workload.js";

const DEFAULTS = { scaleDownUtilizationThreshold: 0.5, scaleDownGpuUtilizationThreshold: 0.5 };

/** Calls one at a time, as Cluster Autoscaler does. */
class Autoscaler implements Disposable {
  /** Each method's latest reply. */
  readonly replies = new Map<string, Buffer>();
  readonly #client: Client;

  constructor(port: number) {
    const options = { "grpc.enable_channelz": 0, "grpc.enable_http_proxy": 0 };
    this.#client = new Client(`127.0.0.1:${port}`, credentials.createInsecure(), options);
  }

  async loop(nodes: readonly object[]): Promise<void> {
    await this.#call("Refresh", {});
    const { nodeGroups } = await this.#call("NodeGroups", {});
    for (const node of nodes) {
      const { nodeGroup } = await this.#call("NodeGroupForNode", { node });
      if (!nodeGroup.id) throw new Error("A node has no group.");
    }
    for (const { id } of nodeGroups) {
      await this.#call("NodeGroupTargetSize", { id });
      await this.#call("NodeGroupNodes", { id });
      await this.#call("NodeGroupTemplateNodeInfo", { id });
      await this.#call("NodeGroupGetOptions", { id, defaults: DEFAULTS });
    }
  }

  [Symbol.dispose](): void {
    this.#client.close();
  }

  #call(method: string, request: object): Promise<any> {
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

export async function* grpc(): AsyncIterable<Result> {
  for (const workload of CLOUDS) {
    await using at = await stage(workload);
    const nodes = (await at.cloud.providerIds())
      .map(nodeOf)
      .map(({ metadata, spec }) => ({ ...metadata, ...spec }));
    using ours = new Autoscaler(await at.library.serve());
    await ours.loop(nodes);

    // Its constants are our replies, so that both send as many bytes.
    await using server = start("constant-server");
    const replies = [...ours.replies].map(([method, bytes]) => [method, bytes.toString("base64")]);
    using constant = new Autoscaler(await server.serve(Object.fromEntries(replies)));
    await constant.loop(nodes);

    const rounds = await repeat(5, async () => ({
      ours: await timed(() => ours.loop(nodes)),
      constant: await timed(() => constant.loop(nodes)),
    }));
    const mine = median(rounds.map((round) => round.ours));
    const theirs = median(rounds.map((round) => round.constant));
    yield {
      what: label(workload),
      measured: `${time(mine)} against ${time(theirs)}: ${times(mine / theirs)}`,
      target: "1.25x",
      met: mine / theirs <= 1.25,
    };
  }
}
