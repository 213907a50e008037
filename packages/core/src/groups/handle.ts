import { NodeGroupsError } from "../contract/errors.js";
import type { DeleteOptions, Group, GroupControl } from "../contract/provider.js";
import { outdatedReads } from "../outdated/reads.js";
import { newDecrease, newDelete, newIncrease } from "../reconcile/requests.js";
import type { Request } from "../reconcile/state.js";
import { allMembers } from "../reconcile/view.js";
import { nameNodes } from "./node-refs.js";
import { parkingRefusal } from "./parking-policy.js";
import { groupPrices } from "./price.js";
import { newRequestId } from "./queue.js";
import { settled } from "./settled.js";
import { GroupTemplate } from "./template.js";
import type { TrackedGroup } from "./tracked-group.js";

/** The public face of a group. Closures hide the driver from `inspect`, and let users wrap it. */
export function groupHandle(
  group: TrackedGroup,
  ask: (request: Request, options: DeleteOptions) => Promise<void>,
  control: GroupControl,
): Group {
  const { client } = group;
  const template = new GroupTemplate(group);
  return {
    id: group.state.id,
    cloud: client.cloud,
    get name() {
      return group.state.definition.name;
    },
    get kind() {
      return group.state.definition.kind;
    },
    get minSize() {
      return group.state.match.min;
    },
    get maxSize() {
      return group.state.match.max;
    },
    get instanceType() {
      return group.state.definition.instanceType;
    },
    get zones() {
      return group.state.definition.zones ?? [];
    },
    get spot() {
      return group.spot ?? false;
    },
    get readOnlyReason() {
      return group.readOnlyReason;
    },
    get stale() {
      return group.stale;
    },
    get autoscalingOptions() {
      return group.state.definition.autoscalingOptions;
    },
    control,
    targetSize: () => group.targetSize,
    instances: () => group.instances,
    parked: () => group.parked,
    template: (options) => template.get(options?.signal),
    ...groupPrices(group),
    ...outdatedReads({
      client,
      definition: () => group.state.definition,
      known: () => ({ instances: group.byKey, members: allMembers(group.state) }),
    }),
    headroom: (options) => client.supply.headroom(group, options?.signal),
    settled: (options) => settled(group, options),
    async increaseSize(delta, options) {
      checkDelta("increaseSize", delta, 1);
      const request = newIncrease(group.state, newRequestId(), delta, client.clock());
      await ask({ ...request, ignoreMaxSize: options?.ignoreMaxSize === true }, options ?? {});
    },
    async decreaseTargetSize(delta, options) {
      checkDelta("decreaseTargetSize", delta, -1);
      await ask(newDecrease(group.state, newRequestId(), -delta, client.clock()), options ?? {});
    },
    async deleteNodes(nodes, options) {
      const named = nameNodes(group, nodes);
      if (named.vms.length + named.placeholders.length === 0) return;
      const request = newDelete(group.state, newRequestId(), named, client.clock());
      // A caller that may defer it is better served by a retry than by a doubtful outcome.
      const persistent = options?.onQueued !== undefined;
      const { park } = options ?? {};
      const refusal = park !== false && parkingRefusal(client, group.state.definition);
      if (refusal && named.vms.length > 0) {
        client.settings.logger.warn({ group: group.state.id, code: "unsupported" }, refusal);
      }
      const vms = request.vms.map((vm) =>
        typeof park === "function" && !park(vm.id) ? { ...vm, isFit: false } : vm,
      );
      await ask(
        {
          ...request,
          vms,
          persistent,
          park: park === false ? "never" : "if-fit",
          ignoreMinSize: options?.ignoreMinSize === true,
        },
        options ?? {},
      );
    },
  };
}

function checkDelta(method: string, delta: number, sign: 1 | -1): void {
  if (Number.isSafeInteger(delta) && Math.sign(delta) === sign) return;
  throw new NodeGroupsError(
    "invalid-argument",
    `${method} takes a whole number ${sign > 0 ? "above" : "below"} zero, not ${String(delta)}.`,
  );
}
