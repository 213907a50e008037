// The baseline of a cold refresh: the same reads, one after another, through the official SDK.
import { type Access, credential } from "../workload.js";

/** Reads every group and its members, and returns how many members there are. */
type Reader = () => Promise<number>;

export async function readAll(
  access: Access,
): Promise<{ loadMs: number; readMs: number; nodes: number }> {
  const start = performance.now();
  const load = access.azure ? scaleSets : access.kind === "node-pool" ? nodePools : instancePools;
  const read = await load(access);
  const loaded = performance.now();
  const nodes = await read();
  return { loadMs: loaded - start, readMs: performance.now() - loaded, nodes };
}

async function all<T>(pages: AsyncIterable<T>): Promise<T[]> {
  const items: T[] = [];
  for await (const item of pages) items.push(item);
  return items;
}

async function scaleSets({ kind, url, azure }: Access): Promise<Reader> {
  const { ComputeManagementClient } = await import("@azure/arm-compute");
  const { subscriptionId, resourceGroup } = azure!;
  return async () => {
    const options = { endpoint: url, allowInsecureConnection: true };
    const client = new ComputeManagementClient(credential, subscriptionId, options);
    // One refuses http://, and the other would send loopback requests to a configured proxy.
    for (const name of ["bearerTokenAuthenticationPolicy", "proxyPolicy"]) {
      client.pipeline.removePolicy({ name });
    }
    client.pipeline.addPolicy({
      name: "token",
      async sendRequest(request, next) {
        request.headers.set("authorization", `Bearer ${(await credential.getToken()).token}`);
        return next(request);
      },
    });
    const sets = await all(client.virtualMachineScaleSets.list(resourceGroup));
    await all(client.availabilitySets.list(resourceGroup));
    await client.virtualMachines.list(resourceGroup).byPage().next();
    let nodes = 0;
    for (const { id, name } of sets) {
      const expand = "instanceView";
      const filter = `'virtualMachineScaleSet/id' eq '${id}'`;
      const members: AsyncIterable<unknown> =
        kind === "vmss-uniform"
          ? client.virtualMachineScaleSetVMs.list(resourceGroup, name!, { expand })
          : client.virtualMachines.list(resourceGroup, { filter, expand });
      nodes += (await all(members)).length;
      if (kind === "vmss-flexible")
        await all(client.virtualMachines.list(resourceGroup, { filter }));
    }
    return nodes;
  };
}

function signIn({ oci }: Access): { authenticationDetailsProvider: any } {
  const authenticationDetailsProvider = {
    getKeyId: async () => oci!.keyId,
    getPrivateKey: () => oci!.privateKey,
    getPassphrase: () => null,
  };
  return { authenticationDetailsProvider };
}

async function nodePools(access: Access): Promise<Reader> {
  const { ContainerEngineClient } = await import("oci-containerengine");
  const { compartmentId, clusterId } = access.oci!;
  return async () => {
    const client = new ContainerEngineClient(signIn(access));
    client.endpoint = access.url;
    let nodes = 0;
    for (const { id } of await all(client.listAllNodePools({ compartmentId, clusterId }))) {
      nodes += (await client.getNodePool({ nodePoolId: id! })).nodePool.nodes!.length;
    }
    return nodes;
  };
}

async function instancePools(access: Access): Promise<Reader> {
  const { ComputeManagementClient } = await import("oci-core");
  const { compartmentId } = access.oci!;
  return async () => {
    const client = new ComputeManagementClient(signIn(access));
    client.endpoint = access.url;
    let nodes = 0;
    for (const { id } of await all(client.listAllInstancePools({ compartmentId }))) {
      const query = { compartmentId, instancePoolId: id };
      nodes += (await all(client.listAllInstancePoolInstances(query))).length;
    }
    return nodes;
  };
}
