import { type CloudAdapter, NodeGroupsError } from "@nodegroups/core";
import { type CloudDriver, cloudFailure } from "@nodegroups/core/driver";
import { Api } from "./api/api.js";
import { stockOut } from "./api/errors.js";
import { LIMITS_COMMAND, probes } from "./checks/probes.js";
import { checkOciOptions, type OciOptions } from "./config/options.js";
import { type Limit, Limits } from "./headroom/limits.js";
import { needsOf, withoutBlueprint } from "./headroom/needs.js";
import { identify, isVm } from "./ids/identify.js";
import type { PoolKind } from "./ids/ocid.js";
import { instancePoolDifferences } from "./outdated/instance-pools.js";
import { nodeCycling, nodePoolDifferences } from "./outdated/node-pools.js";
import { Configurations } from "./pools/configurations.js";
import { checkWritable, type OciGroup } from "./pools/group.js";
import { instancePools } from "./pools/instance-pools.js";
import { instanceStatus, powerOff } from "./pools/instances.js";
import type { Pools } from "./pools/kind.js";
import { Listing } from "./pools/listing.js";
import { nodePools } from "./pools/node-pools.js";
import { chargesWhileStopped, listPrice } from "./prices/price.js";
import { ownSizes } from "./prices/sizes.js";
import { claims, selectorsOf } from "./specs/parse.js";
import { liveShapes } from "./templates/shapes.js";

/** OKE node pools and instance pools. It does no I/O until the provider first needs OCI. */
export function oci(options: OciOptions = {}): CloudAdapter {
  const api = new Api(checkOciOptions(options));
  const shapes = liveShapes(api);
  const configurations = new Configurations(api);
  const pools: Record<PoolKind, Pools> = {
    "node-pool": nodePools(api, shapes),
    "instance-pool": instancePools(api, shapes, configurations),
  };
  const limits = new Limits(api);
  const listing = new Listing(pools);

  const driver: CloudDriver<OciGroup> = {
    cloud: "oci",
    claims,
    identify,
    isVm,
    list(specs, call, how) {
      if (how?.full) configurations.readAll(call);
      return listing.list(specs, call);
    },
    read: (group, { specs, fresh }, call) =>
      pools[group.kind].read(group, selectorsOf(specs), fresh, call),
    template: (group, call) => pools[group.kind].template(group, call),
    async price(group, list, call, size) {
      const blueprint = await pools[group.kind].blueprint(group, call);
      return listPrice(api, { group, blueprint, size, lookUp: shapes(call) }, list, call);
    },
    isSpot: (group) =>
      group.kind === "instance-pool" ? configurations.known(group)?.preemptible : false,
    sizes: (group, members, call) => ownSizes(api, group, members, call),
    chargesWhileStopped,
    differences: (group, call) =>
      group.kind === "node-pool"
        ? nodePoolDifferences(api, group, call)
        : instancePoolDifferences(api, configurations, group, call),
    upgrade: async (group, call) =>
      group.kind === "node-pool" ? nodeCycling(api, group, call) : undefined,
    async needs(group, call) {
      const { kind, instanceType, compartmentId } = group;
      if (kind === "instance-pool") {
        // The shape is cached. Asked for later, it would queue behind every pool's configuration.
        await limits
          .checkReachable(call)
          .then(async () => instanceType && shapes(call)(instanceType, compartmentId))
          .catch(cloudFailure);
      }
      return pools[kind].blueprint(group, call).then(
        (blueprint) => needsOf(group, blueprint, { limits, shapes: shapes(call), call }),
        (error: unknown) => withoutBlueprint(group, error),
      );
    },
    quota: (limit: Limit, call) => limits.read(limit, call),
    stockOut,
    status: (vm, call) => instanceStatus(api, vm.id, call),
    powerOff: (vm, call) => powerOff(api, vm, call),
    async setSize(group, to, call) {
      checkWritable(group);
      return pools[group.kind].setSize(group, to, call);
    },
    async remove(group, { members: [member, ...others], token, etag }, call) {
      checkWritable(group);
      if (!member || others.length > 0) {
        throw new NodeGroupsError("invalid-argument", "OCI removes one node for each request.");
      }
      return pools[group.kind].remove(group, member, { token, etag }, call);
    },
    follow: (group, id) => pools[group.kind].follow(group, encodeURIComponent(id)),
    limitsCommand: () => LIMITS_COMMAND,
    probes: (groups, specs) =>
      probes(api, groups, specs, (group, call) => pools[group.kind].blueprint(group, call)),
    isBusy: ({ cloudCode }) => cloudCode === "IncorrectState",
    neverSupersedesDeletes: true,
    observe(observer) {
      api.observer = observer;
    },
  };
  return driver;
}
