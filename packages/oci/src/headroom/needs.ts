import { type Call, type Charge, cloudFailure, type Needs } from "@nodegroups/core/driver";
import type { models } from "oci-core";
import type { OciGroup } from "../pools/group.js";
import { type Blueprint, baselineOf, positive, zoneOf } from "../templates/blueprint.js";
import { machineOf, type ShapeLookup } from "../templates/template.js";
import { type Limits, limitOf } from "./limits.js";

type Charges = (domain: string | undefined) => Charge[];

/** An offering for each of the pool's availability domains. */
export async function needsOf(
  group: OciGroup,
  blueprint: Blueprint,
  via: { readonly limits: Limits; readonly shapes: ShapeLookup; readonly call: Call },
): Promise<Needs> {
  const { shape, ocpus, vcpus, memoryGiB, preemptible, reserved } = blueprint;
  if (!shape) return { offerings: [], unknown: ["The pool names no shape."] };
  if (reserved) {
    const why = "It draws on a capacity reservation or a dedicated host, whose room is not read.";
    return { offerings: [], unknown: [why] };
  }
  const unknown = new Set<string>();
  let charges: Charges = () => [];
  try {
    const scopeOf = await via.limits.scopes(group.compartmentId, via.call);
    const size = await machineOf(group, blueprint, via.shapes);
    const amounts = amountsOf(
      await via.shapes(shape, group.compartmentId),
      { ocpus: size.ocpus * baselineOf(blueprint), memoryGiB: size.memoryGiB },
      unknown,
    );
    charges = (domain) =>
      amounts.flatMap(({ name, amount }) => {
        const scope = scopeOf(name);
        if (scope === "unreadable" || (scope === "domain" && !domain)) {
          unknown.add(`OCI cannot be asked what is left of ${name}.`);
          return [];
        }
        const source = limitOf(name, group.compartmentId, scope === "domain" ? domain : undefined);
        return { source, quota: source.quota, title: `the limit ${source.quota}`, amount };
      });
  } catch (error) {
    unknown.add(`The limits of ${shape} could not be read: ${cloudFailure(error).message}`);
  }
  // A pool may state the size of a fixed shape, or leave it out.
  const cpus = ocpus ? `${ocpus} OCPUs` : vcpus && `${vcpus} vCPUs`;
  const size = /\.(Flex|Generic)$/i.test(shape) ? [cpus, memoryGiB && `${memoryGiB} GB`] : [];
  const stated = size.filter(Boolean).join(" and ");
  const what = `${preemptible ? "Preemptible " : ""}${shape}${stated && ` with ${stated}`}`;
  const offerings = (group.domains.length > 0 ? group.domains : [undefined]).map((domain) => {
    const title = `${what} in ${zoneOf(domain) ?? group.name}`;
    return { key: title, title, charges: charges(domain) };
  });
  return { offerings, unknown: [...unknown] };
}

/** Pools of one configuration still fail alike. */
export function withoutBlueprint(group: OciGroup, error: unknown): Needs {
  const unknown = [
    `Its configuration, and so its limits, could not be read: ${cloudFailure(error).message}`,
  ];
  const launches = (group.kind === "instance-pool" && group.configurationId) || group.id;
  const offerings = group.domains.map((domain) => ({
    key: `${launches} ${domain}`,
    title: `${group.instanceType ?? "Its shape"} in ${zoneOf(domain)}`,
    charges: [],
  }));
  return { offerings, unknown };
}

/** What one instance takes of each of its shape's limits. Only a limit's name gives its unit. */
function amountsOf(
  shape: models.Shape,
  { ocpus, memoryGiB }: { readonly ocpus: number; readonly memoryGiB: number },
  unknown: Set<string>,
): { readonly name: string; readonly amount: number }[] {
  const units: readonly (readonly [RegExp, number | undefined])[] = [
    [/-core-/, ocpus],
    [/-memory-/, memoryGiB],
    [/^(vm|bm)-/, 1],
    [/^gpu/, positive(shape.gpus)],
  ];
  const listed = Array.isArray(shape.quotaNames) ? shape.quotaNames.map(String) : [];
  // Reservations and dedicated hosts have limits of their own, which other launches leave alone.
  const names = [...new Set(listed)].filter((name) => !/reserv|^dvh-/.test(name));
  if (names.length === 0) unknown.add(`OCI names no limit for ${shape.shape}.`);
  return names.flatMap((name) => {
    const amount = /^[\w-]+$/.test(name) && units.find(([unit]) => unit.test(name))?.[1];
    if (!amount) unknown.add(`What a node takes of ${name} is not known.`);
    return amount ? { name, amount } : [];
  });
}
