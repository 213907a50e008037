import { amend } from "../calls/failures.js";
import { NodeGroupsError } from "../contract/errors.js";
import type {
  AutoscalingOptions,
  CallOptions,
  Instance,
  NodeGroup,
  NodeRef,
  NodeTemplate,
} from "../contract/provider.js";
import { allMembers, targetSize } from "../ledger/ledger.js";
import { placeholderGroup } from "../ledger/placeholder-ids.js";
import { type NamedVm, notAMember } from "../ledger/plan-removal.js";
import { asNode, nodeLabel } from "./node-refs.js";
import type { GroupState } from "./state.js";
import { GroupTemplate } from "./template.js";
import type { Writer } from "./writer.js";

/** The public face of a group. Its fields are private, so that inspecting it shows no driver. */
export class GroupHandle implements NodeGroup {
  readonly id: string;
  readonly cloud: string;
  readonly #state: GroupState;
  readonly #writer: Writer;
  readonly #template: GroupTemplate;

  constructor(state: GroupState, writer: Writer) {
    this.id = state.id;
    this.cloud = state.link.cloud;
    this.#state = state;
    this.#writer = writer;
    this.#template = new GroupTemplate(state);
  }

  get name(): string {
    return this.#state.definition.name;
  }
  get kind(): string {
    return this.#state.definition.kind;
  }
  get minSize(): number {
    return this.#state.match.min;
  }
  get maxSize(): number {
    return this.#state.match.max;
  }
  get instanceType(): string | undefined {
    return this.#state.definition.instanceType;
  }
  get zones(): readonly string[] {
    return this.#state.definition.zones ?? [];
  }
  get spot(): boolean {
    return this.#state.definition.spot ?? false;
  }
  get readOnlyReason(): string | undefined {
    return this.#state.readOnlyReason;
  }
  get stale(): boolean {
    return this.#state.stale;
  }
  get autoscalingOptions(): AutoscalingOptions | undefined {
    return this.#state.definition.autoscalingOptions;
  }

  targetSize(): number {
    return targetSize(this.#state.ledger);
  }

  instances(): readonly Instance[] {
    return this.#state.instances;
  }

  template(options?: CallOptions): Promise<NodeTemplate> {
    return this.#template.get(options?.signal);
  }

  async increaseSize(delta: number, options?: CallOptions): Promise<void> {
    checkDelta("increaseSize", delta, 1);
    await this.#writer.increase(delta, options?.signal);
  }

  async decreaseTargetSize(
    delta: number,
    options?: CallOptions & { readonly defer?: boolean },
  ): Promise<void> {
    checkDelta("decreaseTargetSize", delta, -1);
    options?.signal?.throwIfAborted();
    if (options?.defer) this.#writer.decreaseLater(-delta);
    else await this.#writer.decrease(-delta, options?.signal);
  }

  async deleteNodes(
    nodes: readonly NodeRef[],
    options?: CallOptions & { readonly ignoreMinSize?: boolean },
  ): Promise<void> {
    if (!Array.isArray(nodes)) {
      throw new NodeGroupsError("invalid-argument", "deleteNodes takes a list of nodes.");
    }
    // Which VM an id stands for is fixed now, since it may be reused while the write waits.
    const uids = new Map(allMembers(this.#state.ledger).map(({ key, uid }) => [key, uid]));
    const { removals, departed } = this.#state.ledger;
    for (const { key, uid } of [
      ...removals.map(({ member }) => member),
      ...departed.toReversed(),
    ]) {
      if (!uids.has(key)) uids.set(key, uid);
    }
    const vms = new Map<string, NamedVm>();
    const placeholders = new Set<string>();
    for (const node of nodes.map(asNode)) {
      const label = nodeLabel(node);
      const owner = placeholderGroup(label);
      const vm = owner ? undefined : this.#state.link.driver.identify(node);
      if (owner?.cloud === this.cloud && owner.id === this.id) placeholders.add(label);
      else if (vm && "key" in vm) {
        vms.set(vm.key, { ...vm, id: node.spec?.providerID || vm.id, uid: uids.get(vm.key) });
      } else throw notAMember(label, this.id);
    }

    const gone = new Set<string>();
    const rules = { ignoreMinSize: options?.ignoreMinSize === true, signal: options?.signal };
    try {
      await this.#writer.delete({ vms: [...vms.values()], placeholders }, rules, gone);
    } catch (error) {
      const deleted = [...gone].map((key) => vms.get(key)?.id ?? key);
      if (error instanceof NodeGroupsError) throw amend(error, { deleted });
      if (deleted.length === 0) throw error;
      throw new NodeGroupsError("unavailable", "Cancelled part of the way through.", { deleted });
    }
  }
}

function checkDelta(method: string, delta: number, sign: 1 | -1): void {
  if (Number.isSafeInteger(delta) && Math.sign(delta) === sign) return;
  throw new NodeGroupsError(
    "invalid-argument",
    `${method} takes a whole number ${sign > 0 ? "above" : "below"} zero, not ${String(delta)}.`,
  );
}
