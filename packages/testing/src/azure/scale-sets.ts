import type { Group } from "../engine/group.js";
import { at, listAt } from "../engine/json.js";
import type { Json } from "../engine/types.js";
import type { Vm, VmView } from "../engine/vm.js";
import { checkEtag, deleteVms, setSize } from "../engine/writes.js";
import { HttpError, type Reply, type Request, type Route } from "../http/exchange.js";
import {
  deletionStatus,
  instanceViewBody,
  scaleSetBody,
  scaleSetViewBody,
  vmBody,
} from "./bodies.js";
import { powerAction } from "./power.js";
import { accepted, EVERYWHERE, expands, IN_GROUP, listing } from "./replies.js";
import { type Placed, type Subscription, same } from "./subscription.js";

const TYPE = "virtualMachineScaleSets";
const SET = `${IN_GROUP}/${TYPE}/:name`;
const INSTANCE = `${SET}/virtualMachines/:id`;

type Params = Parameters<Route[2]>[1];

export function scaleSetRoutes(sub: Subscription): Route[] {
  const setOf = ({ group, name }: Params): Placed => sub.get(group, TYPE, name);

  function list(request: Request, resourceGroup: string | undefined): Reply {
    return listing(request, sub.list(resourceGroup, ["vmss-uniform", "vmss-flexible"]), (set) => {
      const spelt = resourceGroup ? set : { ...set, resourceGroup: sub.shout(set.resourceGroup) };
      return scaleSetBody(sub, spelt, set.engine.view());
    });
  }

  function get(_: Request, params: Params): Reply {
    const set = setOf(params);
    return withEtag(scaleSetBody(sub, set, set.engine.view()));
  }

  function getView(_: Request, params: Params): Reply {
    const set = setOf(params);
    if (set.kind === "vmss-flexible") {
      throw new HttpError(400, "BadRequest", "A Flexible scale set has no instance view.");
    }
    return { status: 200, body: scaleSetViewBody(set.engine.view()) };
  }

  function getUpgrade(_: Request, params: Params): Reply {
    const { upgrading } = setOf(params).engine.behaviour;
    if (upgrading === undefined) throw new HttpError(404, "NotFound", "The entity was not found.");
    const runningStatus = { code: upgrading ? "RollingForward" : "Completed", lastAction: "Start" };
    return { status: 200, body: { location: sub.location, properties: { runningStatus } } };
  }

  function resize(request: Request, params: Params): Reply {
    const set = setOf(params);
    const capacity = at(request.body, "sku.capacity");
    const properties = at(request.body, "properties");
    if (request.method === "PATCH" && capacity === undefined && properties) {
      set.engine.update({ body: { properties } });
      return withEtag(scaleSetBody(sub, set, set.engine.live()));
    }
    if (typeof capacity !== "number" || !Number.isInteger(capacity) || capacity < 0) {
      throw new HttpError(400, "InvalidParameter", "sku.capacity must be a whole number.");
    }
    const model = scaleSetBody(sub, set, set.engine.live());
    if (!model.sku) {
      throw new HttpError(409, "OperationNotAllowed", "A set without a profile cannot scale.");
    }
    const most = at(model, "properties.singlePlacementGroup") ? 100 : 1000;
    if (capacity > Math.max(most, set.engine.capacity)) {
      const message = `The scale set ${set.name} exceeds the total limit of '${most}' Virtual Machine instances.`;
      throw new HttpError(409, "OperationNotAllowed", message);
    }
    checkEtag(set.engine, request.headers["if-match"]);
    const operation = setSize(set.engine, capacity);
    return accepted(sub, request, operation, withEtag(scaleSetBody(sub, set, set.engine.live())));
  }

  function listInstances(request: Request, params: Params): Reply {
    const set = setOf(params);
    return listing(request, set.engine.view().vms, (vm) => {
      if (set.kind === "vmss-uniform") return vmBody(sub, set, vm, expands(request));
      return flexibleInstance(set, vm);
    });
  }

  function flexibleInstance(set: Placed, { name }: VmView): Json {
    const id = sub.path(set.resourceGroup, TYPE, `${set.name}/virtualMachines/${name}`);
    return { name, id, instanceId: name, location: sub.location };
  }

  function getInstance(request: Request, params: Params): Reply {
    const set = setOf(params);
    if (set.kind === "vmss-uniform" || request.query.$expand !== "resiliencyView") {
      return withEtag(vmBody(sub, set, shown(params), expands(request)));
    }
    const [, vm] = sub.shownVm(set.resourceGroup, params.id);
    const properties = deletionStatus(sub, set, vm);
    return { status: 200, body: { ...flexibleInstance(set, vm), properties } };
  }

  function shown(params: Params): VmView {
    const set = setOf(params);
    if (!/^\d+$/.test(params.id)) {
      throw new HttpError(400, "InvalidParameter", "The instanceId must be a number.");
    }
    const vm = set.engine.view().vms.find(({ instanceId }) => instanceId === params.id);
    if (!vm) throw new HttpError(404, "NotFound", "The scale set has no such instance.");
    return vm;
  }

  function remove(request: Request, set: Placed, ids: readonly unknown[]): Reply {
    if (ids.length === 0) throw new HttpError(400, "InvalidParameter", "instanceIds is required.");
    const vms = [...new Set(ids.map((id) => active(set, `${id}`)))];
    const operation = deleteVms(set.engine, vms);
    if (set.resilientDelete) sub.deleteRetries.follow(vms, set.resilientDelete.retryMs);
    return accepted(sub, request, operation);
  }

  /** Without ids it acts on every VM. An empty list is unconfirmed, so that gets the worst too. */
  function actOnSet(request: Request, params: Params): Reply {
    const set = setOf(params);
    const named = listAt(request.body, "instanceIds").map((id) => active(set, `${id}`));
    const all = set.engine.members.filter(({ state }) => state !== "deleting");
    return powerAction(sub, request, set, named.length > 0 ? named : all, params.action);
  }

  return [
    ["GET", `${EVERYWHERE}/${TYPE}`, (request) => list(request, undefined)],
    ["GET", `${IN_GROUP}/${TYPE}`, (request, { group }) => list(request, group)],
    ["GET", SET, get],
    ["GET", `${SET}/instanceView`, getView],
    ["GET", `${SET}/rollingUpgrades/latest`, getUpgrade],
    ["PATCH", SET, resize],
    ["PUT", SET, resize],
    ["GET", `${SET}/virtualMachines`, listInstances],
    ["GET", INSTANCE, getInstance],
    [
      "GET",
      `${INSTANCE}/instanceView`,
      (_, p) => ({ status: 200, body: instanceViewBody(shown(p)) }),
    ],
    [
      "POST",
      `${SET}/delete`,
      (request, p) => remove(request, setOf(p), listAt(request.body, "instanceIds")),
    ],
    ["DELETE", INSTANCE, (request, p) => remove(request, setOf(p), [p.id])],
    [
      "POST",
      `${INSTANCE}/:action`,
      (request, p) => powerAction(sub, request, setOf(p), [active(setOf(p), p.id)], p.action),
    ],
    ["POST", `${SET}/:action`, actOnSet],
  ];
}

function active(set: Placed, id: string): Vm<Group> {
  const vm = set.engine.members.find(({ instanceId }) => same(instanceId, id));
  if (vm) return vm;
  const message = `The provided instanceId ${id} is not an active Virtual Machine Scale Set VM instanceId.`;
  throw new HttpError(400, "InvalidParameter", message);
}

function withEtag(body: Json): Reply {
  return { status: 200, headers: { etag: body.etag as string | undefined }, body };
}
