import type { Check } from "@nodegroups/core";
import { type Call, cloudFailure } from "@nodegroups/core/driver";
import { groupBy, shell, untested } from "@nodegroups/core/internal";
import type { Api } from "../api/api.js";
import { containerEngine } from "../api/services.js";
import { keyOf } from "../ids/ocid.js";
import type { OciGroup } from "../pools/group.js";

const ADD_ON = "ClusterAutoscaler";

/** The pools of one cluster that its autoscaler add-on is set to size. */
async function addOnHazards(
  api: Api,
  clusterId: string,
  pools: readonly string[],
  call: Call,
): Promise<Check[]> {
  // A 404 for the add-on alone could also mean no permission.
  const addOns = await api.pages(call, containerEngine, "ListAddons", (client, page) =>
    client.listAddons({ clusterId, page }),
  );
  if (!addOns.some(({ name, lifecycleState }) => name === ADD_ON && lifecycleState !== "DELETED"))
    return [];
  const { addon } = await api.read(call, containerEngine, "GetAddon", (client) =>
    client.getAddon({ clusterId, addonName: ADD_ON }),
  );
  const setting = (name: string): string =>
    addon.configurations?.find(({ key }) => key === name)?.value ?? "";
  const named = setting("nodes")
    .toLowerCase()
    .split(/[\s,:]+/);
  return pools
    .filter((id) => named.includes(keyOf(id)) || setting("nodeGroupAutoDiscovery") !== "")
    .map((id) => ({
      id: "hazard",
      subject: id,
      status: "warn",
      message: `OKE's Cluster Autoscaler add-on ${named.includes(keyOf(id)) ? "sizes it too" : "finds pools by tag, and may size it too"}. The two will undo each other's sizes.`,
      fix: shell`oci ce cluster disable-addon --cluster-id ${clusterId} --addon-name ${ADD_ON} --is-remove-existing-add-on true`,
    }));
}

async function nodePoolHazards(
  api: Api,
  pools: readonly [OciGroup, ...OciGroup[]],
  call: Call,
): Promise<Check[]> {
  const [{ compartmentId }] = pools;
  const unknown = (subject: string) => (error: unknown) => [
    untested(
      { id: "hazard", subject },
      "whether OKE's Cluster Autoscaler add-on sizes these pools too",
      cloudFailure(error),
      'Grant "read clusters", or look at the add-ons of the cluster yourself.',
    ),
  ];
  const byCluster = async (): Promise<Check[]> => {
    const listed = await api.pages(call, containerEngine, "ListNodePools", (client, page) =>
      client.listNodePools({ compartmentId: encodeURIComponent(compartmentId), limit: 1000, page }),
    );
    const clusters = new Map(listed.map(({ id = "", clusterId }) => [keyOf(id), clusterId]));
    const found = groupBy(pools, ({ key }) => clusters.get(key) ?? "").map((all) => {
      const clusterId = clusters.get(all[0].key);
      const ids = all.map(({ id }) => id);
      return clusterId ? addOnHazards(api, clusterId, ids, call).catch(unknown(clusterId)) : [];
    });
    return (await Promise.all(found)).flat();
  };
  return byCluster().catch(unknown(compartmentId));
}

/** Another autoscaler on a pool. */
export async function hazardChecks(
  api: Api,
  groups: readonly OciGroup[],
  call: Call,
): Promise<Check[]> {
  const places = groupBy(groups, ({ kind, compartmentId }) => `${kind} ${keyOf(compartmentId)}`);
  const found = places.map((pools): Check[] | Promise<Check[]> => {
    const [{ kind, compartmentId }] = pools;
    if (kind === "node-pool") return nodePoolHazards(api, pools, call);
    return [
      {
        id: "hazard",
        subject: compartmentId,
        status: "unknown",
        message:
          "Autoscaling configurations are not read. One on an instance pool would undo its sizes, and remove VMs undrained.",
        fix: shell`oci autoscaling configuration list --compartment-id ${compartmentId} --all`,
      },
    ];
  });
  return (await Promise.all(found)).flat();
}
