import { type CloudAdapter, NodeGroupsError } from "@nodegroups/core";
import { type CloudDriver, quote } from "@nodegroups/core/driver";
import { limitsCommand, probes } from "./checks/probes.js";
import { previewVm } from "./checks/vm-template.js";
import { Context } from "./context.js";
import { claims } from "./discovery/spec.js";
import { needsOf, stockOut } from "./headroom/needs.js";
import { type Region, readUsage } from "./headroom/usage.js";
import type { AzureGroup } from "./model/groups.js";
import { identify, isVm, parseProviderId, type VmId } from "./model/ids.js";
import { type AzureOptions, checkAzureOptions } from "./options.js";
import { differences } from "./outdated/differences.js";
import { rollingUpgrade } from "./outdated/upgrade.js";
import { listPrice } from "./prices/price.js";
import { listGroups } from "./reads/list.js";
import { NameSearch } from "./reads/name-search.js";
import { readGroup } from "./reads/read.js";
import { vmStatus } from "./reads/status.js";
import { predictNode } from "./templates/predict.js";
import { leftBehind } from "./writes/attachments.js";
import { createVm } from "./writes/create.js";
import { powerOff, setPower } from "./writes/power.js";
import { removeVms } from "./writes/remove.js";
import { setCapacity } from "./writes/scale-set.js";

function vmIdOf({ id }: { readonly id: string }): VmId {
  const vm = parseProviderId(id);
  if (vm) return vm;
  throw new NodeGroupsError("invalid-argument", `${quote(id)} is not an Azure providerID.`);
}

/**
 * The driver for scale sets, availability sets and standalone VMs, to give to `createProvider`.
 * It does no I/O and loads no SDK until first used. Throws `invalid-config`.
 */
export function azure(options: AzureOptions = {}): CloudAdapter {
  checkAzureOptions(options);
  const context = new Context({ ...options });
  const { session } = context;
  const nameSearch = new NameSearch(session);
  const driver: CloudDriver<AzureGroup> = {
    cloud: "azure",
    claims,
    identify,
    isVm,
    missed: (vm) => context.missed(vm),
    whyOutside: (vm) => context.standbyPools.whyOutside(vm),
    list: (specs, call, how) => listGroups(context, specs, how?.full ?? false, call),
    read: (group, how, call) => readGroup(context, group, how, call),
    template: (group, call) => predictNode(context, group, call),
    price: (group, list, call, size) => listPrice(context, group, list, call, size?.instanceType),
    differences: (group, call) => differences(context, group, call),
    upgrade: async (group, call) => rollingUpgrade(await session.arm(call), group, call),
    needs: (group, call) => needsOf(context, group, call),
    quota: async (region: Region, call) => readUsage(await session.arm(call), region, call),
    stockOut,
    status: async (vm, call) => vmStatus(await session.arm(call), vmIdOf(vm), call),
    findByName: (vm, names, call) => nameSearch.find(vmIdOf(vm), names, call),
    setSize: async (group, to, call) => setCapacity(await session.arm(call), group, to, call),
    create: (group, request, call) => createVm(context, group, request, call),
    checkCreate: async (group, call) => void (await previewVm(context, group, call)),
    limitsCommand,
    probes: (groups) => probes(context, groups),
    remove: async (group, { members, direct }, call) =>
      removeVms(context, group, { vms: members.map(vmIdOf), direct }, call),
    leftBehind: (group, vm, call) => leftBehind(context, group, vmIdOf(vm), call),
    deallocate: async (_group, vm, call) =>
      setPower(await session.arm(call), vmIdOf(vm), "deallocate", call),
    start: async (_group, vm, call) => setPower(await session.arm(call), vmIdOf(vm), "start", call),
    follow: (_group, link) => ({
      poll: async (call) => (await session.arm(call)).poll(call, link, true),
    }),
    isBusy: ({ cloudCode }) => cloudCode === "RetryableErrorDueToAnotherOperation",
    observe(observer) {
      session.observer = observer;
    },
    powerOff: async (vm, call) => powerOff(await session.arm(call), vmIdOf(vm), call),
  };
  return driver;
}
