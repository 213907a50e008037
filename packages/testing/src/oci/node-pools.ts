import type { View } from "../engine/history.js";
import { at, merge } from "../engine/json.js";
import type { Operation } from "../engine/operation.js";
import type { Json, Model } from "../engine/types.js";
import type { Vm, VmView } from "../engine/vm.js";
import { deleteVms, setSize } from "../engine/writes.js";
import { HttpError, type Reply, type Request, type Route } from "../http/exchange.js";
import { domainOf } from "./limits.js";
import { shapeOf } from "./models.js";
import { checkIfMatch, listing, member, OKE, passes, validSize, withEtag } from "./replies.js";
import { imageOf, ocid, type Pool, type Tenancy } from "./tenancy.js";
import type { OciSimulatorOptions } from "./types.js";
import { acceptedAs, reconcileFailed } from "./work-requests.js";

const VERSION = "v1.34.1";

const subnetOf = ({ configuration = "nodes" }: Model): string => ocid("subnet", configuration);

export function nodePoolRoutes(tenancy: Tenancy, options: OciSimulatorOptions): Route[] {
  const pool = (id: string): Pool => tenancy.get("node-pool", id);
  const deletes = new WeakMap<Vm, Operation>();

  function list(request: Request): Reply {
    const { compartmentId, clusterId, name, lifecycleState } = request.query;
    const found = tenancy
      .list("node-pool", compartmentId)
      .filter((each) => passes(clusterId, each.clusterId) && passes(name, each.name))
      .filter((each) => !lifecycleState || passes(lifecycleState, summary(each).lifecycleState));
    return listing(request, found, summary);
  }

  function update(request: Request, target: Pool): Reply {
    checkIfMatch(target.engine, request);
    const size = validSize(at(request.body, "nodeConfigDetails.size"));
    if (at(request.body, "nodeConfigDetails.placementConfigs")) {
      throw new HttpError(400, "InvalidParameter", "Sending placementConfigs would replace nodes.");
    }
    return acceptedAs(target, resize(target, size));
  }

  /** The update also terminates the nodes whose deletes failed, and launches others in their place. */
  function resize({ engine }: Pool, size: number): Operation {
    const retries =
      options.retriesFailedDeletes && (engine.behaviour.deletes ?? "succeed") === "succeed";
    const undeleted = engine.members
      .filter((vm) => retries && deletes.get(vm)?.status === "failed")
      .map((vm) => ({ vm, state: vm.state }));
    for (const { vm } of undeleted) vm.state = "deleting";
    try {
      const operation = setSize(engine, size);
      for (const { vm } of undeleted) vm.evict({ keepSize: true });
      return operation;
    } catch (refusal) {
      for (const { vm, state } of undeleted) vm.state = state;
      throw refusal;
    }
  }

  function deleteNode(request: Request, target: Pool, id: string): Reply {
    checkIfMatch(target.engine, request);
    const decrement = request.query.isDecrementSize === "true";
    const vm = member(target.engine, id);
    const operation = deleteVms(target.engine, [vm], decrement);
    deletes.set(vm, operation);
    return acceptedAs(target, operation);
  }

  return [
    ["GET", `${OKE}/nodePools`, list],
    ["GET", `${OKE}/nodePools/:id`, (_, { id }) => detail(pool(id))],
    ["PUT", `${OKE}/nodePools/:id`, (request, { id }) => update(request, pool(id))],
    [
      "DELETE",
      `${OKE}/nodePools/:id/node/:name`,
      (request, p) => deleteNode(request, pool(p.id), p.name),
    ],
  ];
}

function summary(pool: Pool): Json {
  const view = pool.engine.view();
  return { ...merge(common(pool, view), view.body), nodes: undefined, nodeMetadata: undefined };
}

function detail(pool: Pool): Reply {
  const view = pool.engine.view();
  const failed = Array.from({ length: view.failedSlots }, () => ({
    id: "",
    name: `oke-${pool.name}`,
    nodePoolId: pool.id,
    lifecycleState: "CREATING",
    nodeError: { code: view.failure?.code, message: view.failure?.message },
  }));
  const nodes = [...view.departed, ...view.vms].map((vm) => node(pool, vm));
  const body = { ...common(pool, view), nodeMetadata: {}, nodes: [...nodes, ...failed] };
  return withEtag(view.etag, merge(body, view.body));
}

function common(pool: Pool, view: View): Json {
  const stuck = view.failure && view.vms.length < view.size && reconcileFailed(pool);
  const { model, behaviour } = pool.engine;
  const { shape, shapeConfig } = shapeOf(pool, model);
  const [imageId, subnetId] = [imageOf(model), subnetOf(model)];
  return {
    id: pool.id,
    name: pool.name,
    compartmentId: pool.compartmentId,
    clusterId: pool.clusterId,
    lifecycleState: view.busy || stuck || behaviour.upgrading ? "UPDATING" : "ACTIVE",
    kubernetesVersion: model.version ?? VERSION,
    nodeShape: shape,
    nodeShapeConfig: shapeConfig,
    nodeImageId: imageId,
    ...(behaviour.upgrading && { nodePoolCyclingDetails: { isNodeCyclingEnabled: true } }),
    nodeSourceDetails: { sourceType: "IMAGE", imageId, bootVolumeSizeInGBs: 100 },
    initialNodeLabels: [],
    subnetIds: [subnetId],
    nodeConfigDetails: {
      size: view.size,
      placementConfigs: pool.availabilityDomains.map((availabilityDomain) => ({
        availabilityDomain,
        subnetId,
      })),
      nodePoolPodNetworkOptionDetails: { cniType: "FLANNEL_OVERLAY" },
    },
    freeformTags: view.tags,
    definedTags: pool.definedTags ?? {},
  };
}

function node(pool: Pool, vm: VmView): Json {
  const settled = vm.power === "running" ? "ACTIVE" : "INACTIVE";
  const states = {
    creating: "CREATING",
    deleting: "DELETING",
    gone: "DELETED",
    ready: settled,
    failed: settled,
  };
  const body = {
    id: vm.instanceId,
    name: vm.name,
    nodePoolId: pool.id,
    kubernetesVersion: vm.model.version ?? VERSION,
    availabilityDomain: domainOf(pool, vm),
    faultDomain: `FAULT-DOMAIN-${(vm.serial % 3) + 1}`,
    subnetId: subnetOf(vm.model),
    privateIp: `10.0.${vm.serial >> 8}.${vm.serial & 255}`,
    lifecycleState: states[vm.state],
    nodeError: null,
  };
  return merge(body, vm.body);
}
