import { type Instance, NodeGroupsError, type Provider } from "@nodegroups/core";
import { serve } from "@nodegroups/grpc";
import { sockets } from "./sockets.js";

/** Who asks for the writes. */
export interface Caller {
  increase(by: number, defer: boolean): Promise<unknown>;
  decrease(by: number, defer: boolean): Promise<unknown>;
  delete(instances: Instance[], defer: boolean): Promise<unknown>;
  /** Makes no call of its own accord for this long. */
  fallSilent(ms: number): void;
  close(): Promise<void>;
}

export function program(provider: Provider): Caller {
  const group = () => provider.nodeGroups()[0];
  return {
    increase: async (by, defer) => group()?.increaseSize(by, { defer }),
    decrease: async (by, defer) => group()?.decreaseTargetSize(-by, { defer }),
    delete: async (instances, defer) =>
      group()?.deleteNodes(
        instances.map(({ id }) => id),
        { defer },
      ),
    fallSilent() {},
    close: async () => {},
  };
}

/** The real `serve`, called as the autoscaler calls it. Only the socket is left out. */
export async function autoscaler(provider: Provider, id: string): Promise<Caller> {
  const serving = await serve(provider);
  const { handlers } = sockets.server;
  const call = (method: string, request: object) =>
    new Promise((resolve, reject) => {
      const deadline = Date.now() + 5000;
      const caller = {
        request,
        metadata: { get: () => ["grpc-go/1"] },
        getDeadline: () => deadline,
        once() {},
      };
      const { func } = handlers.get(
        `/clusterautoscaler.cloudprovider.v1.externalgrpc.CloudProvider/${method}`,
      );
      func(caller, (status: any) => {
        if (!status) resolve(undefined);
        // 13 is INTERNAL, which no fault of a cloud should cause.
        else
          reject(
            status.code === 13
              ? new Error(status.details)
              : new NodeGroupsError("unavailable", status.details),
          );
      });
    });
  const write = (method: string, request: object) => call(`NodeGroup${method}`, { id, ...request });
  const loop = () => call("Refresh", {}).catch(() => {});
  let timer: NodeJS.Timeout | undefined;
  const loopIn = (ms: number) => {
    clearTimeout(timer);
    timer = setTimeout(() => {
      void loop();
      loopIn(50_000);
    }, ms);
  };
  loopIn(1);
  const node = ({ id, name, error }: Instance) => ({
    providerID: id,
    name: error ? id : (name ?? "node"),
    labels: {},
    annotations: error ? { "k8s.io/cluster-autoscaler/fake-node-reason": "create-error" } : {},
  });
  return {
    increase: (by) => loop().then(() => write("IncreaseSize", { delta: by })),
    decrease: (by) => loop().then(() => write("DecreaseTargetSize", { delta: -by })),
    delete(instances) {
      // The loop begins at once, so that the ids still mean the VMs that the judge was told of.
      void loop();
      return write("DeleteNodes", { nodes: instances.map(node) });
    },
    fallSilent: loopIn,
    close() {
      clearTimeout(timer);
      return serving.close();
    },
  };
}
