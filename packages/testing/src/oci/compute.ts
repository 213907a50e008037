import type { Group } from "../engine/group.js";
import type { View } from "../engine/history.js";
import { at, merge, timestamp } from "../engine/json.js";
import { setPower } from "../engine/power.js";
import type { Json, PowerState } from "../engine/types.js";
import type { Vm, VmView } from "../engine/vm.js";
import { deleteVms, setSize } from "../engine/writes.js";
import { HttpError, type Reply, type Request, type Route } from "../http/exchange.js";
import { domainOf } from "./limits.js";
import { shapeOf } from "./models.js";
import { COMPUTE, checkIfMatch, listing, member, passes, validSize, withEtag } from "./replies.js";
import {
  configurationOf,
  imageOf,
  notFound,
  ocid,
  type Pool,
  required,
  type Tenancy,
} from "./tenancy.js";
import { acceptedAs } from "./work-requests.js";

const POOL = `${COMPUTE}/instancePools/:id`;
const SUBNET = ocid("subnet", "nodes");
const ACTIONS: Readonly<Record<string, readonly [during: PowerState, after: PowerState]>> = {
  STOP: ["stopping", "stopped"],
  SOFTSTOP: ["stopping", "stopped"],
  START: ["starting", "running"],
};
const POWER = {
  starting: "Starting",
  running: "Running",
  stopping: "Stopping",
  deallocating: "Stopping",
  stopped: "Stopped",
  deallocated: "Stopped",
};

/** Instance pools, their configurations, and instances. */
export function computeRoutes(tenancy: Tenancy): Route[] {
  const pool = (id: string): Pool => tenancy.get("instance-pool", id);
  const vm = (id: string): Vm<Group> => tenancy.cloud.vms.get(id.toLowerCase()) ?? notFound();
  const replies = new Map<string, Reply>();

  /** A write that comes again with its retry token gets its first reply. */
  function once(answer: Route[2]): Route[2] {
    return (request, params) => {
      const token = request.headers["opc-retry-token"];
      const reply = replies.get(`${token} ${request.path}`) ?? answer(request, params);
      if (token) replies.set(`${token} ${request.path}`, reply);
      return reply;
    };
  }

  function list(request: Request): Reply {
    const { compartmentId, displayName, lifecycleState } = request.query;
    const found = tenancy
      .list("instance-pool", compartmentId)
      .filter((each) => passes(displayName, each.name))
      .filter((each) => !lifecycleState || passes(lifecycleState, summary(each).lifecycleState));
    return listing(request, found, summary);
  }

  function update(request: Request, target: Pool): Reply {
    checkIfMatch(target.engine, request);
    setSize(target.engine, validSize(at(request.body, "size")));
    return detail(target, target.engine.live());
  }

  function listMembers(request: Request, target: Pool): Reply {
    required(request.query.compartmentId);
    const vms =
      request.query.compartmentId === target.compartmentId ? target.engine.view().vms : [];
    return listing(request, vms, (each) =>
      merge(
        { ...instance(target, each), state: stateOf(each), loadBalancerBackends: [] },
        each.body,
      ),
    );
  }

  function detach({ body }: Request, target: Pool): Reply {
    const named = member(target.engine, at(body, "instanceId"));
    if (at(body, "isAutoTerminate") !== true) {
      throw new HttpError(
        400,
        "InvalidParameter",
        "Without isAutoTerminate the instance would run on.",
      );
    }
    return acceptedAs(
      target,
      deleteVms(target.engine, [named], at(body, "isDecrementSize") !== false),
    );
  }

  function getInstance(target: Vm<Group>): Reply {
    const shown = target.group.view().vms.find(({ uid }) => uid === target.uid);
    if (!shown && target.state !== "gone") notFound();
    return instanceReply(tenancy.owner(target.group), shown ?? target);
  }

  /** One that a pool has given up is taken to be deleted. */
  function getConfiguration(id: string): Reply {
    const pools = [...tenancy.cloud.groups].map((engine) => tenancy.owner(engine));
    const owner = pools.find((one) => configurationOf(one, one.engine.model) === id);
    return configuration(pool(owner?.id ?? ""));
  }

  function act({ query }: Request, target: Vm<Group>): Reply {
    const states = ACTIONS[query.action ?? ""];
    if (!states) throw new HttpError(400, "InvalidParameter", "The action is not supported.");
    if (target.state === "gone")
      throw new HttpError(409, "IncorrectState", "The instance is terminated.");
    setPower(target, ...states);
    return instanceReply(tenancy.owner(target.group), target);
  }

  return [
    ["GET", `${COMPUTE}/instancePools`, list],
    ["GET", POOL, (_, { id }) => detail(pool(id), pool(id).engine.view())],
    ["PUT", POOL, once((request, { id }) => update(request, pool(id)))],
    ["GET", `${POOL}/instances`, (request, { id }) => listMembers(request, pool(id))],
    [
      "POST",
      `${POOL}/actions/detachInstance`,
      once((request, { id }) => detach(request, pool(id))),
    ],
    ["GET", `${COMPUTE}/instanceConfigurations/:id`, (_, { id }) => getConfiguration(id)],
    ["GET", `${COMPUTE}/instances/:id`, (_, { id }) => getInstance(vm(id))],
    ["POST", `${COMPUTE}/instances/:id`, once((request, { id }) => act(request, vm(id)))],
  ];
}

function common(pool: Pool, view: View): Json {
  return {
    id: pool.id,
    compartmentId: pool.compartmentId,
    displayName: pool.name,
    instanceConfigurationId: configurationOf(pool, pool.engine.model),
    lifecycleState: view.busy ? "SCALING" : "RUNNING",
    size: view.size,
    timeCreated: timestamp(0),
    freeformTags: view.tags,
    definedTags: pool.definedTags ?? {},
  };
}

function summary(pool: Pool): Json {
  const view = pool.engine.view();
  const body = merge(
    { ...common(pool, view), availabilityDomains: pool.availabilityDomains },
    view.body,
  );
  return { ...body, placementConfigurations: undefined };
}

function detail(pool: Pool, view: View): Reply {
  const placementConfigurations = pool.availabilityDomains.map((availabilityDomain) => ({
    availabilityDomain,
    primarySubnetId: SUBNET,
  }));
  const body = { ...common(pool, view), placementConfigurations, loadBalancers: [] };
  return withEtag(view.etag, merge(body, view.body));
}

function configuration(pool: Pool): Reply {
  const { compartmentId, name } = pool;
  const { model } = pool.engine;
  const launch = {
    compartmentId,
    ...shapeOf(pool, model),
    metadata: {},
    sourceDetails: { sourceType: "image", imageId: imageOf(model), bootVolumeSizeInGBs: 100 },
  };
  const instanceDetails = {
    instanceType: "compute",
    launchDetails: merge(launch, pool.launchDetails),
  };
  const body = {
    id: configurationOf(pool, model),
    compartmentId,
    displayName: name,
    timeCreated: timestamp(0),
    instanceDetails,
  };
  return { status: 200, body };
}

function instance(pool: Pool, vm: VmView): Json {
  return {
    id: vm.instanceId,
    displayName: vm.name,
    compartmentId: pool.compartmentId,
    availabilityDomain: domainOf(pool, vm),
    faultDomain: `FAULT-DOMAIN-${(vm.serial % 3) + 1}`,
    instanceConfigurationId:
      pool.kind === "instance-pool" ? configurationOf(pool, vm.model) : undefined,
    region: "phx",
    shape: shapeOf(pool, vm.model).shape,
    timeCreated: timestamp(vm.createdAt),
  };
}

function instanceReply(pool: Pool, vm: VmView): Reply {
  const body = {
    ...instance(pool, vm),
    ...shapeOf(pool, vm.model),
    sourceDetails: { sourceType: "image", imageId: imageOf(vm.model) },
    lifecycleState: stateOf(vm).toUpperCase(),
  };
  return withEtag('"1"', merge(body, vm.body));
}

/** As a pool's member list spells it, which is not in capitals. */
function stateOf({ state, power = "stopped" }: VmView): string {
  const moving: Record<string, string> = {
    creating: "Provisioning",
    deleting: "Terminating",
    gone: "Terminated",
  };
  return moving[state] ?? POWER[power];
}
