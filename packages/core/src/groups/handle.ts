import { NodeGroupsError } from "../contract/errors.js";
import {
  BACKLOG,
  type Backlog,
  BEFORE_SEND,
  HEADROOM,
  type KnownHeadroom,
  STAND_BY,
} from "../contract/hooks.js";
import type { Group } from "../contract/provider.js";
import { groupPrice } from "../prices/price.js";
import { nameNodes } from "./node-refs.js";
import { settled } from "./settled.js";
import type { GroupState } from "./state.js";
import { GroupTemplate } from "./template.js";
import type { Writer } from "./writer.js";

interface Hooks {
  [BACKLOG](): Backlog;
  [HEADROOM](): KnownHeadroom | undefined;
  [BEFORE_SEND](check: () => void): void;
  [STAND_BY](on: boolean): Promise<void>;
}

/** The public face of a group. Closures hide the driver from `inspect`, and let users wrap it. */
export function groupHandle(state: GroupState, writer: Writer): Group & Hooks {
  const template = new GroupTemplate(state);
  return {
    id: state.id,
    cloud: state.link.cloud,
    get name() {
      return state.definition.name;
    },
    get kind() {
      return state.definition.kind;
    },
    get minSize() {
      return state.match.min;
    },
    get maxSize() {
      return state.match.max;
    },
    get instanceType() {
      return state.definition.instanceType;
    },
    get zones() {
      return state.definition.zones ?? [];
    },
    get spot() {
      return state.definition.spot ?? false;
    },
    get readOnlyReason() {
      return state.readOnlyReason;
    },
    get stale() {
      return state.stale;
    },
    get autoscalingOptions() {
      return state.definition.autoscalingOptions;
    },
    targetSize: () => state.targetSize,
    instances: () => state.instances,
    template: (options) => template.get(options?.signal),
    price: groupPrice(state),
    async increaseSize(delta, options) {
      checkDelta("increaseSize", delta, 1);
      await writer.increase(delta, options ?? {});
    },
    async decreaseTargetSize(delta, options) {
      checkDelta("decreaseTargetSize", delta, -1);
      options?.signal?.throwIfAborted();
      await writer.decrease(-delta, options ?? {});
    },
    deleteNodes: async (nodes, options) => writer.delete(nameNodes(state, nodes), options ?? {}),
    headroom: (options) => state.link.supply.headroom(state, options?.signal),
    [HEADROOM]: () => state.link.supply.known(state),
    settled: (options) => settled(state, writer, options),
    [STAND_BY]: (on) => writer.standBy(on),
    [BEFORE_SEND](check) {
      writer.queue.beforeSend = check;
    },
    [BACKLOG]: () => writer.backlog(),
  };
}

function checkDelta(method: string, delta: number, sign: 1 | -1): void {
  if (Number.isSafeInteger(delta) && Math.sign(delta) === sign) return;
  throw new NodeGroupsError(
    "invalid-argument",
    `${method} takes a whole number ${sign > 0 ? "above" : "below"} zero, not ${String(delta)}.`,
  );
}
