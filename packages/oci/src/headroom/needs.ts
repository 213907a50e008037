import {
  type Call,
  type Charge,
  cloudFailure,
  type Needs,
  type Offering,
} from "@nodegroups/core/driver";
import type { models } from "oci-core";
import type { OciGroup } from "../pools/group.js";
import {
  type Blueprint,
  baselineOf,
  isFlexible,
  optionsOf,
  positive,
  zoneOf,
} from "../templates/blueprint.js";
import { machineOf, type ShapeLookup } from "../templates/template.js";
import { type Limits, limitOf } from "./limits.js";

interface Sources {
  readonly limits: Limits;
  readonly shapes: ShapeLookup;
  readonly call: Call;
}

/** An offering for each kind of node that the pool may launch, in each of its availability domains. */
export async function needsOf(group: OciGroup, blueprint: Blueprint, via: Sources): Promise<Needs> {
  const options = optionsOf(blueprint);
  if (options.some(({ shape }) => !shape)) {
    return { offerings: [], unknown: ["The pool names no shape."] };
  }
  const own = options.find(({ launchesOn }) => launchesOn)?.launchesOn;
  if (own) {
    const what = own === "reservation" ? "a capacity reservation" : "a dedicated host";
    return { offerings: [], unknown: [`It draws on ${what}, whose room is not read.`] };
  }
  const unknown = new Set<string>();
  const domains = group.domains.length > 0 ? group.domains : [undefined];
  const offerings = options.flatMap((option) =>
    domains.map(async (domain): Promise<Offering> => {
      const title = `${describe(option)} in ${zoneOf(domain) ?? group.name}`;
      const charges = await chargesOf(group, option, domain, via, unknown).catch(
        (error: unknown) => {
          unknown.add(
            `The limits of ${option.shape} could not be read: ${cloudFailure(error).message}`,
          );
          return [];
        },
      );
      return { key: title, title, charges };
    }),
  );
  return { offerings: await Promise.all(offerings), unknown: [...unknown] };
}

/** A pool may state the size of a fixed shape or leave it out, so only a flexible one's is given. */
function describe({ shape = "", ocpus, vcpus, memoryGiB, preemptible }: Blueprint): string {
  const cpus = ocpus ? `${ocpus} OCPUs` : vcpus && `${vcpus} vCPUs`;
  const size = isFlexible(shape) ? [cpus, memoryGiB && `${memoryGiB} GB`] : [];
  const stated = size.filter(Boolean).join(" and ");
  return `${preemptible ? "Preemptible " : ""}${shape}${stated && ` with ${stated}`}`;
}

/** What cannot be known is added to `unknown`, and holds nothing back. */
async function chargesOf(
  group: OciGroup,
  blueprint: Blueprint,
  domain: string | undefined,
  { limits, shapes, call }: Sources,
  unknown: Set<string>,
): Promise<Charge[]> {
  const { compartmentId } = group;
  await limits.checkReachable(call);
  const { name: shape, ocpus, memoryGiB } = await machineOf(group, blueprint, shapes);
  if (/\.Generic$/i.test(shape)) {
    unknown.add(`OCI launches ${shape} on one of several series, whose limits are not read.`);
    return [];
  }
  const size = { ocpus: ocpus * baselineOf(blueprint), memoryGiB };
  const amounts = amountsOf(await shapes(shape, compartmentId), size, unknown);
  return amounts.flatMap(({ name, amount }) => {
    const source = limitOf(name, group, domain);
    if (source) return { source, quota: source.quota, title: `the limit ${source.quota}`, amount };
    unknown.add(`OCI cannot be asked what is left of ${name}.`);
    return [];
  });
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
  // `default-shape` is no limit.
  const names = [...new Set(listed)].filter((name) => !/reserv|^dvh-|^default-shape$/.test(name));
  if (names.length === 0) unknown.add(`OCI names no limit for ${shape.shape}.`);
  return names.flatMap((name) => {
    const amount = /^[\w-]+$/.test(name) && units.find(([unit]) => unit.test(name))?.[1];
    if (!amount) unknown.add(`What a node takes of ${name} is not known.`);
    return amount ? { name, amount } : [];
  });
}
