import { isRecord } from "@nodegroups/core/internal";
import { at, listAt, textAt } from "../engine/json.js";
import type { Json } from "../engine/types.js";
import type { VmView } from "../engine/vm.js";
import { createVm, deleteVms } from "../engine/writes.js";
import { HttpError, type Reply, type Request, type Route } from "../http/exchange.js";
import type { Attachments } from "./attachments.js";
import { availabilitySetBody, instanceViewBody, statusBody, vmBody } from "./bodies.js";
import { powerAction } from "./power.js";
import { accepted, EVERYWHERE, expands, IN_GROUP, listing } from "./replies.js";
import type { Placed, Subscription } from "./subscription.js";

const VM = `${IN_GROUP}/virtualMachines/:name`;
const AVAILABILITY_SET_LIMIT = 200;

type Params = Parameters<Route[2]>[1];

/** Every VM outside Uniform scale sets, and availability sets. */
export function virtualMachineRoutes(sub: Subscription, attachments: Attachments): Route[] {
  function list(request: Request, resourceGroup: string | undefined): Reply {
    const { $filter, statusOnly } = request.query;
    let groups = sub.list(resourceGroup, ["vmss-flexible", "availability-set", "standalone"]);
    if ($filter !== undefined) {
      const id = /^'virtualMachineScaleSet\/id' eq '(.+)'$/i.exec($filter)?.[1];
      if (!id) throw new HttpError(400, "BadRequest", "This $filter is not supported.");
      const set = byId(id);
      groups = groups.filter((group) => group === set);
    }
    // Each page goes through every VM, and `flatMap` is slow enough to show in the benchmark.
    const vms: [Placed, VmView][] = [];
    for (const group of groups) for (const vm of group.engine.view().vms) vms.push([group, vm]);
    if (expands(request) && $filter === undefined && vms.length > 0) {
      throw new HttpError(400, "BadRequest", "$expand needs a $filter on a scale set.");
    }
    const onlyStatus = expands(request) || (statusOnly === "true" && resourceGroup === undefined);
    return listing(request, vms, ([group, vm]) => {
      const spelt = resourceGroup ? group.resourceGroup : sub.shout(group.resourceGroup);
      if (onlyStatus) return statusBody(sub, spelt, vm);
      return vmBody(sub, { ...group, resourceGroup: spelt }, vm, false);
    });
  }

  function byId(id: string): Placed | undefined {
    const [, , , , resourceGroup = "", , , type = "", name = ""] = id.split("/");
    return sub.find(resourceGroup, type, name);
  }

  function groupFor(resourceGroup: string, body: Json): Placed {
    const id =
      textAt(body, "properties.availabilitySet.id") ??
      textAt(body, "properties.virtualMachineScaleSet.id");
    if (id === undefined) {
      const tags = Object.entries(isRecord(body.tags) ? body.tags : {});
      const pool = tags.find(([name]) => /^(aks-managed-)?poolName$/i.test(name))?.[1];
      return sub.find(resourceGroup, "pools", `${pool}`) ?? sub.loose(resourceGroup);
    }
    const set = byId(id);
    if (!set) throw new HttpError(404, "NotFound", `${id} was not found.`);
    if (set.kind !== "availability-set") return set;
    if (listAt(body, "zones").length > 0) {
      throw new HttpError(400, "InvalidParameter", "A VM in an availability set has no zone.");
    }
    if (set.engine.members.length >= AVAILABILITY_SET_LIMIT) {
      throw new HttpError(409, "OperationNotAllowed", "The availability set is full.");
    }
    return set;
  }

  function put(request: Request, { group, name }: Params): Reply {
    sub.checkResourceGroup(group);
    const existing = sub.liveVm(group, name);
    const place = existing && sub.placeOf(existing.group);
    if (existing && place) {
      if (request.headers["if-none-match"] === "*") {
        throw new HttpError(412, "PreconditionFailed", `The VM ${name} already exists.`);
      }
      return { status: 200, body: vmBody(sub, place, existing, false) };
    }
    const body = validVm(name, request.body);
    const owner = groupFor(group, body);
    const operation = attachments.attach(group, name, body, () =>
      createVm(owner.engine, name, body),
    );
    const reply = { status: 201, body: vmBody(sub, owner, operation.vm, false) };
    return accepted(sub, request, operation, reply);
  }

  function patch(request: Request, { group, name }: Params): Reply {
    const vm = sub.liveVm(group, name) ?? sub.missing(group, "virtualMachines", name);
    if (isRecord(request.body)) vm.set({ body: request.body });
    const body = vmBody(sub, sub.placeOf(vm.group) ?? sub.loose(group), vm, false);
    attachments.update(group, name, body);
    return ok(body);
  }

  function remove(request: Request, { group, name }: Params): Reply {
    sub.checkResourceGroup(group);
    const vm = sub.liveVm(group, name);
    if (!vm) return { status: 204 };
    const sizeDrops =
      vm.group.traits.sized && vm.group.behaviour.relativeSizes ? "never" : undefined;
    return accepted(sub, request, deleteVms(vm.group, [vm], true, sizeDrops));
  }

  function act(request: Request, { group, name, action }: Params): Reply {
    const vm = sub.liveVm(group, name) ?? sub.missing(group, "virtualMachines", name);
    return powerAction(sub, request, sub.placeOf(vm.group) ?? sub.loose(group), [vm], action);
  }

  function listSets(request: Request, resourceGroup: string | undefined): Reply {
    const sets = sub.list(resourceGroup, ["availability-set"]);
    return listing(request, sets, (set) => availabilitySetBody(sub, set));
  }

  const ok = (body: Json): Reply => ({ status: 200, body });
  return [
    ["GET", `${EVERYWHERE}/virtualMachines`, (request) => list(request, undefined)],
    ["GET", `${IN_GROUP}/virtualMachines`, (request, { group }) => list(request, group)],
    ["GET", VM, (request, p) => ok(vmBody(sub, ...sub.shownVm(p.group, p.name), expands(request)))],
    ["GET", `${VM}/instanceView`, (_, p) => ok(instanceViewBody(sub.shownVm(p.group, p.name)[1]))],
    ["PUT", VM, put],
    ["PATCH", VM, patch],
    ["DELETE", VM, remove],
    ["POST", `${VM}/:action`, act],
    ["GET", `${EVERYWHERE}/availabilitySets`, (request) => listSets(request, undefined)],
    ["GET", `${IN_GROUP}/availabilitySets`, (request, { group }) => listSets(request, group)],
    [
      "GET",
      `${IN_GROUP}/availabilitySets/:name`,
      (_, p) => ok(availabilitySetBody(sub, sub.get(p.group, "availabilitySets", p.name))),
    ],
  ];
}

function validVm(name: string, body: unknown): Json {
  const required = ["location", "properties.hardwareProfile.vmSize", "properties.networkProfile"];
  if (at(body, "properties.osProfile")) required.push("properties.osProfile.computerName");
  if (at(body, "properties.networkProfile.networkInterfaceConfigurations")) {
    required.push("properties.networkProfile.networkApiVersion");
  }
  const absent = required.find((path) => at(body, path) === undefined);
  if (absent || !isRecord(body))
    throw new HttpError(400, "InvalidParameter", `${absent} is required.`);
  if (!/^[a-z\d]([\w.-]{0,62}\w)?$/i.test(name)) {
    throw new HttpError(400, "InvalidParameter", `${name} is not a valid VM name.`);
  }
  const windows = at(body, "properties.osProfile.windowsConfiguration") !== undefined;
  if (windows && (textAt(body, "properties.osProfile.computerName") ?? "").length > 15) {
    throw new HttpError(400, "InvalidParameter", "A Windows computer name has 15 characters.");
  }
  return body;
}
