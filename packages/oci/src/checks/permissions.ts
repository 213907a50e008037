import { type Check, NodeGroupsError } from "@nodegroups/core";
import {
  type Call,
  cloudFailure,
  groupBy,
  inProse,
  shell,
  untested,
} from "@nodegroups/core/driver";
import type { Api } from "../api/api.js";
import { isDenied } from "../api/errors.js";
import { compute, computeWorkRequests, containerEngine } from "../api/services.js";
import { keyOf, parseOcid } from "../ids/ocid.js";
import type { Place } from "../specs/parse.js";
import { needsShape } from "../templates/template.js";
import { policyCommand } from "./policy.js";
import type { CheckedPool } from "./pool.js";
import { type Read, RIGHTS, type Right } from "./rights.js";

type Pools = readonly CheckedPool[];

/** One read for each right, on one pool that stands for the rest. Undefined with nothing to read. */
function readsIn(
  api: Api,
  place: Place,
  pools: Pools,
  call: Call,
): Record<Read, () => Promise<unknown> | undefined> {
  const compartmentId = encodeURIComponent(place.compartmentId);
  const isOke = place.kind === "node-pool";
  const pool = pools[0]?.group;
  const instanceId = pools
    .flatMap(({ instances }) => instances)
    .find(({ id, state }) => state === "running" && parseOcid(id))?.id;
  const page = { compartmentId, limit: 1 };
  return {
    // A policy may allow the pools that specs name, and no listing.
    pools: () =>
      pool
        ? Promise.resolve()
        : isOke
          ? api.read(call, containerEngine, "ListNodePools", (c) =>
              c.listNodePools({ ...page, clusterId: place.clusterId }),
            )
          : api.read(call, compute, "ListInstancePools", (c) => c.listInstancePools(page)),
    members: () =>
      pool &&
      (isOke
        ? api.read(call, containerEngine, "GetNodePool", (c) =>
            c.getNodePool({ nodePoolId: pool.id }),
          )
        : api.read(call, compute, "ListInstancePoolInstances", (c) =>
            c.listInstancePoolInstances({ ...page, instancePoolId: pool.id }),
          )),
    "work requests": () => {
      const query = { ...page, resourceId: pool && encodeURIComponent(pool.id) };
      return isOke
        ? api.read(call, containerEngine, "ListWorkRequests", (c) => c.listWorkRequests(query))
        : api.read(call, computeWorkRequests, "ListWorkRequests", (c) => c.listWorkRequests(query));
    },
    shapes: () => api.read(call, compute, "ListShapes", (c) => c.listShapes(page)),
    configuration: () => {
      const id = pool?.kind === "instance-pool" ? pool.configurationId : undefined;
      if (!id) return undefined;
      return api.read(call, compute, "GetInstanceConfiguration", (c) =>
        c.getInstanceConfiguration({ instanceConfigurationId: id }),
      );
    },
    instance: () =>
      instanceId
        ? api.read(call, compute, "GetInstance", (c) => c.getInstance({ instanceId }))
        : undefined,
    maintenance: () =>
      api.read(call, compute, "ListInstanceMaintenanceEvents", (c) =>
        c.listInstanceMaintenanceEvents(page),
      ),
  };
}

const quoted = (grants: readonly string[]): string =>
  inProse(
    grants.map((grant) => `"${grant}"`),
    Number.POSITIVE_INFINITY,
  );

/** The rights of one kind of pool, less those that these pools do without. */
function rightsOf(kind: Place["kind"], pools: Pools): Right[] {
  const options = pools.flatMap((pool) => pool.options ?? []);
  const reserves = options.some(({ launchesOn }) => launchesOn === "reservation");
  return RIGHTS.filter((right) => (right.kind ?? kind) === kind)
    .filter((right) => reserves || !right.forReservations)
    .map((right) =>
      right.tried === "shapes" && !options.some(needsShape) ? { ...right, optional: true } : right,
    );
}

function findingOf(
  right: Right,
  subject: string,
  error: NodeGroupsError,
  workload: boolean,
): Check {
  const { grants, without, optional } = right;
  if (!isDenied(error)) {
    return untested(
      { id: "permission", subject },
      `whether a policy allows ${quoted(grants)}`,
      error,
    );
  }
  return {
    id: "permission",
    subject,
    status: optional ? "warn" : "fail",
    message: `${without}. It takes ${quoted(grants)} in this compartment. ${error.message}`,
    fix: policyCommand(grants, subject, workload),
  };
}

async function checkCompartment(
  api: Api,
  places: readonly [Place, ...Place[]],
  groups: Pools,
  call: Call,
): Promise<Check[]> {
  const [{ compartmentId: subject }] = places;
  const outcomes = await Promise.all(
    groupBy(places, ({ kind }) => kind).flatMap(([place]) => {
      const pools = groups.filter(
        ({ group }) => group.kind === place.kind && keyOf(group.compartmentId) === keyOf(subject),
      );
      const reads = readsIn(api, place, pools, call);
      return rightsOf(place.kind, pools).map(async (right) => {
        const { tried } = right;
        if (tried === "elsewhere") return [];
        const read = tried === "write" ? undefined : reads[tried]();
        return [{ right, result: await read?.then(() => true, cloudFailure) }];
      });
    }),
  );
  const workload = await api.isWorkload(call.logger);
  const findings: Check[] = [];
  const allowed: string[] = [];
  const untried: string[] = [];
  for (const all of groupBy(outcomes.flat(), ({ right }) => right.grants.join())) {
    const [{ right }] = all;
    const failures = all.filter(({ result }) => result instanceof NodeGroupsError);
    const failed = failures.find((one) => !one.right.optional) ?? failures[0];
    if (failed?.result instanceof NodeGroupsError)
      findings.push(findingOf(failed.right, subject, failed.result, workload));
    else (all.some(({ result }) => result) ? allowed : untried).push(...right.grants);
  }
  const about = { id: "permission", subject } as const;
  findings.push({
    ...about,
    status: "unknown",
    message: `OCI cannot be asked whether a write is allowed, and a missing right shows as a 404 at the first scale-up. Not tried: ${quoted(untried)}.`,
    fix: shell`oci iam policy list --compartment-id ${subject} --all --query 'data[].statements'`,
  });
  if (allowed.length > 0)
    findings.push({ ...about, status: "ok", message: `These reads work: ${quoted(allowed)}.` });
  return findings;
}

/** `searched` are the places of the discovery specs, which may have yielded no group. */
export async function permissionChecks(
  api: Api,
  searched: readonly Place[],
  groups: Pools,
  call: Call,
): Promise<Check[]> {
  const places = [...searched, ...groups.map(({ group }) => group)];
  if (places.length === 0)
    throw new NodeGroupsError("not-found", "No pool was found to try reads on.");
  const compartments = groupBy<Place>(places, ({ compartmentId }) => keyOf(compartmentId));
  return (
    await Promise.all(compartments.map((here) => checkCompartment(api, here, groups, call)))
  ).flat();
}
