import type { Check } from "@nodegroups/core";
import { type Call, cloudFailure, groupBy, shell, untested } from "@nodegroups/core/driver";
import type { Api } from "../api/api.js";
import { autoscaling, containerEngine } from "../api/services.js";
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

/** The instance pools of one compartment that an enabled autoscaling configuration sizes. */
async function configurationHazards(
  api: Api,
  compartmentId: string,
  pools: readonly string[],
  call: Call,
): Promise<Check[]> {
  await api.checkReachable("autoscaling", call.logger);
  const listed = await api.pages(
    call,
    autoscaling,
    "ListAutoScalingConfigurations",
    (client, page) =>
      client.listAutoScalingConfigurations({
        compartmentId: encodeURIComponent(compartmentId),
        page,
      }),
  );
  return pools.flatMap((subject) =>
    listed
      .filter(
        ({ resource, isEnabled }) =>
          isEnabled !== false && keyOf(resource?.id ?? "") === keyOf(subject),
      )
      .map(({ id }) => ({
        id: "hazard",
        subject,
        status: "warn",
        message:
          "An autoscaling configuration sizes it too. It will undo our sizes, and remove VMs undrained.",
        fix: shell`oci autoscaling configuration update --auto-scaling-configuration-id ${String(id)} --is-enabled false`,
      })),
  );
}

/** How each kind of pool is checked, and what to say if that fails. */
const KINDS = {
  "node-pool": {
    check: addOnHazards,
    question: "whether OKE's Cluster Autoscaler add-on sizes these pools too",
    fix: (): string => 'Grant "read clusters", or look at the add-ons of the cluster yourself.',
  },
  "instance-pool": {
    check: configurationHazards,
    question: "whether an autoscaling configuration sizes these pools too",
    fix: (id: string): string =>
      shell`oci autoscaling configuration list --compartment-id ${id} --all`,
  },
};

/** Another autoscaler on a pool. */
export async function autoscalerChecks(
  api: Api,
  groups: readonly OciGroup[],
  call: Call,
): Promise<Check[]> {
  const placeOf = (group: OciGroup): string =>
    (group.kind === "node-pool" ? group.clusterId : group.compartmentId) ?? "";
  const found = groupBy(groups.filter(placeOf), (group) => keyOf(placeOf(group))).map((pools) => {
    const subject = placeOf(pools[0]);
    const { check, question, fix } = KINDS[pools[0].kind];
    const ids = pools.map(({ id }) => id);
    return check(api, subject, ids, call).catch((error: unknown) =>
      untested({ id: "hazard", subject }, question, cloudFailure(error), fix(subject)),
    );
  });
  return (await Promise.all(found)).flat();
}
