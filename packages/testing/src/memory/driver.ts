import { type InstanceError, NodeGroupsError, type OutdatedReason } from "@nodegroups/core";
import {
  buildTemplate,
  type Call,
  type CloudDriver,
  type DriverGroup,
  type Member,
  type Operation,
  type Outcome,
  TRIAL_TAG,
} from "@nodegroups/core/driver";
import type { Cloud } from "../engine/cloud.js";
import type { Group } from "../engine/group.js";
import type { View } from "../engine/history.js";
import { timestamp } from "../engine/json.js";
import type { Operation as Running } from "../engine/operation.js";
import { setPower } from "../engine/power.js";
import type { Model } from "../engine/types.js";
import type { CloudError, Vm, VmView } from "../engine/vm.js";
import { checkEtag, createVm, deleteVms, setSize } from "../engine/writes.js";
import { needsOf, type Quotas } from "./quotas.js";
import type { MemoryCloudOptions, MemoryGroupOptions } from "./types.js";

export const SCHEME = "memory://";
/** As on Azure, so that an eviction which deallocates a VM shows as soon. */
const SPOT_REREAD_MS = 30_000;
export const NO_CAPACITY: CloudError = { code: "NoCapacity", message: "There is no capacity." };

const POWERS = ["deallocating", "deallocated", "starting"] as const;

/** Carries one request to the engine, through any injected fault. */
export type Transport = <T>(method: string, name: string, act: () => T) => Promise<T>;

export function memoryDriver(
  cloud: Cloud,
  transport: Transport,
  machines: ReadonlyMap<string, MemoryGroupOptions>,
  quotas: Quotas,
  {
    growth,
    etags,
    mayBeRelative,
  }: Required<Pick<MemoryCloudOptions, "growth" | "etags" | "mayBeRelative">>,
): CloudDriver {
  const read = <T>(call: Call, name: string, act: () => T, retry = true): Promise<T> =>
    call.read(name, () => transport("GET", name, act), { retry });
  const write = <T>(call: Call, name: string, act: () => T): Promise<T> =>
    call.write(name, () => transport("POST", name, act));

  const engine = ({ key }: DriverGroup): Group =>
    [...cloud.groups].find(({ id }) => id === key) ?? missing(key);

  function existing(key: string): Vm<Group> {
    const vm = cloud.vms.get(key);
    return vm && vm.state !== "gone" ? vm : missing(key);
  }

  function definition({ id, kind, behaviour, model }: Group, view: View): DriverGroup {
    const etag = etags ? view.etag : undefined;
    const { instanceType, zones, spot } = machines.get(id) ?? {};
    return {
      key: id,
      id,
      name: id,
      aliases: [],
      kind,
      size: view.size,
      etag,
      growth,
      relativeSize: mayBeRelative || behaviour.relativeSizes,
      removeBatch: 2,
      trialTag: view.tags[TRIAL_TAG],
      instanceType: model.size ?? instanceType,
      zones,
      spot,
      rereadMs: spot ? SPOT_REREAD_MS : undefined,
    };
  }

  function follow(running: Running): Operation {
    const { id } = running;
    return {
      reference: id,
      requestId: id,
      poll: (call) => read(call, "poll", () => outcome(running), false),
    };
  }

  return {
    cloud: "memory",
    claims: ({ type }) => type === "nodes",
    identify({ spec }) {
      const id = spec?.providerID;
      return id?.startsWith(SCHEME) ? { key: id.toLowerCase(), id } : undefined;
    },
    list: (_, call) =>
      read(call, "list", () =>
        [...cloud.groups].map((group) => definition(group, group.view())),
      ).then(
        (groups) => [{ scope: "memory", groups }],
        (error: NodeGroupsError) => [{ scope: "memory", error }],
      ),
    read: (group, _, call) =>
      read(call, "read", () => {
        const view = engine(group).view();
        const failure = view.failure && {
          error: instanceError(view.failure),
          id: `${view.failure.at}`,
        };
        const members = view.vms.map((vm) => member(vm, machines.get(group.key)));
        const work = { launching: view.busy, mayBeDeleting: true };
        return { group: definition(engine(group), view), members, ...work, failure };
      }),
    template: async ({ name, instanceType, zones }) =>
      buildTemplate({
        name,
        instanceType,
        zone: zones?.[0],
        arch: "amd64",
        os: "linux",
        cpu: 2,
        memoryBytes: 8 * 2 ** 30,
        resources: machines.get(name)?.capacity,
      }),
    differences: (group, call) =>
      read(call, "differences", () => ({
        vms: engine(group).members.map((vm) => ({
          key: vm.providerID.toLowerCase(),
          uid: vm.uid,
          reasons: reasons(vm.model, engine(group).model, machines.get(group.key)?.instanceType),
        })),
      })),
    upgrade: (group, call) =>
      read(call, "upgrade", () =>
        engine(group).behaviour.upgrading ? `The cloud is upgrading ${group.id}.` : undefined,
      ),
    status: ({ key }, call) =>
      read(call, "status", () => {
        const vm = cloud.vms.get(key);
        if (!vm || vm.state === "gone") return vm ? "gone" : "missing";
        return isOff(vm) ? "stopped" : "running";
      }),
    setSize: (group, { size, etag }, call) =>
      write(call, "setSize", () => {
        checkEtag(engine(group), etag);
        return follow(setSize(engine(group), size));
      }),
    create: (group, { token }, call) =>
      write(call, "create", () => {
        const made = engine(group).members.find(({ name }) => name.endsWith(token));
        if (made) return { member: member(made, machines.get(group.key)) };
        const running = createVm(engine(group), token);
        return { ...follow(running), member: member(running.vm, machines.get(group.key)) };
      }),
    remove: (group, { members }, call) =>
      write(call, "remove", () =>
        follow(
          deleteVms(
            engine(group),
            members.map(({ key }) => existing(key)),
          ),
        ),
      ),
    follow: (_, id) => ({
      poll: (call) =>
        read(call, "poll", () => outcome(cloud.operations.get(id) ?? missing(id)), false),
    }),
    deallocate: (_, { key }, call) =>
      write(call, "deallocate", () =>
        follow(setPower(existing(key), "deallocating", "deallocated")),
      ),
    start: (_, { key }, call) =>
      write(call, "start", () => follow(setPower(existing(key), "starting", "running"))),
    needs: async (group) => needsOf(group),
    quota: (_, call) => read(call, "quota", () => quotas.rows()),
    stockOut: ({ code }) => (code === NO_CAPACITY.code ? "all" : undefined),
    isBusy: ({ cloudCode }) => cloudCode === "group-busy",
    powerOff: ({ key }, call) =>
      write(call, "powerOff", () => follow(setPower(existing(key), "stopping", "stopped"))),
  };
}

function missing(key: string): never {
  throw new NodeGroupsError("not-found", `There is no ${key}.`, { status: 404 });
}

function isOff({ power }: VmView): boolean {
  return power === "stopped" || power === "deallocated";
}

function member(
  vm: VmView,
  { instanceType, zones = [] }: Partial<MemoryGroupOptions> = {},
): Member {
  const settled = isOff(vm) ? "stopped" : "running";
  return {
    key: vm.providerID.toLowerCase(),
    id: vm.providerID,
    uid: vm.uid,
    name: vm.nodeName,
    createdAt: timestamp(vm.createdAt),
    instanceType: vm.model.size ?? instanceType,
    zone: zones[vm.serial % zones.length],
    state: vm.state === "creating" || vm.state === "deleting" ? vm.state : settled,
    power: POWERS.find((power) => power === vm.power),
    failed: vm.state === "failed" && isOff(vm) && vm.error ? instanceError(vm.error) : undefined,
  };
}

function reasons(own: Model, wanted: Model, firstSize: string | undefined): OutdatedReason[] {
  return (["size", "image", "version", "configuration"] as const).flatMap((what) => {
    const first = (what === "size" && firstSize) || "the first";
    const [has = first, wants = first] = [own[what], wanted[what]];
    return has === wants ? [] : { what, has, wants };
  });
}

function instanceError({ code, message }: CloudError): InstanceError {
  return { code, message, outOfResources: code === NO_CAPACITY.code };
}

function outcome({ status, error }: Running): Outcome {
  if (error) return { status: "failed", error: instanceError(error) };
  if (status === "canceled") return { status: "superseded" };
  return { status: status === "running" ? status : "succeeded" };
}
