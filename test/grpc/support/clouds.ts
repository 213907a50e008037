import { simulateAzure, simulateOci } from "@nodegroups/testing";

export const KINDS = [
  "vmss-uniform",
  "vmss-flexible",
  "availability-set",
  "standalone",
  "node-pool",
  "instance-pool",
] as const;

/** Both simulators with these groups, and the specs that find them with bounds 0 to 10. */
export async function startClouds(groups: readonly any[]) {
  const tagged = groups.map((group) => ({ ...group, tags: { autoscale: "true", ...group.tags } }));
  const onOci = ({ kind }: any) => kind?.endsWith("-pool");
  const azure = await simulateAzure({ groups: tagged.filter((group) => !onOci(group)) });
  const oci = await simulateOci({ groups: tagged.filter(onOci) });
  const compartment = `compartmentId:${oci.compartmentId}`;
  const specs = {
    "node-pool": `clusterId:${oci.clusterId},${compartment},nodepoolTags:autoscale=true,min:0,max:10`,
    "instance-pool": `${compartment},instancepoolTags:autoscale=true,min:0,max:10`,
  };
  const all = () => [...azure.groups(), ...oci.groups()];
  return {
    azure,
    oci,
    specs: [
      ...new Set(groups.map(({ kind }) => specs[kind] ?? "label:autoscale=true,min=0,max=10")),
    ],
    groups: all,
    group: (name: string) => all().find((group) => group.name === name)!,
    unnamedRemovals: () => [...azure.unnamedRemovals, ...oci.unnamedRemovals],
    close: () => Promise.all([azure.close(), oci.close()]),
  };
}
