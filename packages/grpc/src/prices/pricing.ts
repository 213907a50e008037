import { setMaxListeners } from "node:events";
import type { Timestamp } from "@bufbuild/protobuf/wkt";
import type { Logger, NodeGroupProvider } from "@nodegroups/core";
import { endsWithin } from "@nodegroups/core/internal";
import type { Roster, ServedGroup } from "../state/roster.js";
import type {
  ExternalGrpcNode,
  PricingNodePriceRequest,
  PricingPodPriceRequest,
} from "../wire/externalgrpc_pb.js";
import { nodeRef } from "../wire/nodes.js";
import { estimateNode, estimatePod } from "./estimate.js";
import { KnownPrice, RECHECK_MS } from "./known.js";

/** For a node of which nothing is known. It loses to any other, and is still an option. */
const UNKNOWN_NODE = 1000;

/** Well within the 5 seconds that the autoscaler allows for a call. */
const FIRST_READ_MS = 2000;

/** The providerID and labels of such a node may be copied from a live one, or be missing. */
const TEMPLATE_NAME = /^template-node-for-(.+)-\d+$/;

/**
 * Answers the price expander, from memory. It never fails, since the expander drops a group on any
 * error. No price is read until the first call, which most autoscalers never make.
 */
export class Pricing {
  readonly #provider: NodeGroupProvider;
  readonly #roster: Roster;
  readonly #logger: Logger;
  readonly #prices = new WeakMap<ServedGroup, KnownPrice>();
  readonly #stopped = new AbortController();
  #timer: NodeJS.Timeout | undefined;
  /** Ends when every price has been read once, or that has taken too long. */
  #firstRead: Promise<unknown> | undefined;

  constructor(provider: NodeGroupProvider, roster: Roster, logger: Logger) {
    this.#provider = provider;
    this.#roster = roster;
    this.#logger = logger;
    setMaxListeners(0, this.#stopped.signal);
  }

  async node(request: PricingNodePriceRequest): Promise<{ price: number }> {
    this.#start();
    await this.#firstRead;
    const served = request.node && this.#groupOf(request.node);
    return { price: (served ? this.#hourly(served) : UNKNOWN_NODE) * hoursOf(request) };
  }

  pod(request: PricingPodPriceRequest): { price: number } {
    this.#start();
    const pod = request.podBytes.length > 0 ? request.podBytes : request.pod;
    return { price: estimatePod(pod) * hoursOf(request) };
  }

  stop(): void {
    this.#stopped.abort();
    clearInterval(this.#timer);
  }

  #start(): void {
    if (this.#timer || this.#stopped.signal.aborted) return;
    const updateAll = (): Promise<unknown> =>
      Promise.all(this.#roster.offered().map((served) => this.#update(served)));
    this.#timer = setInterval(updateAll, RECHECK_MS).unref();
    this.#firstRead = endsWithin(updateAll(), FIRST_READ_MS);
  }

  #update(served: ServedGroup): Promise<void> {
    return this.#priceOf(served).update(served.group, this.#stopped.signal, this.#logger);
  }

  #priceOf(served: ServedGroup): KnownPrice {
    const { group } = served;
    const machine = `${group.instanceType} ${group.spot}`;
    const kept = this.#prices.get(served);
    const price = kept?.machine === machine ? kept : new KnownPrice(machine);
    this.#prices.set(served, price);
    return price;
  }

  #hourly(served: ServedGroup): number {
    const { group, template } = served;
    void this.#update(served);
    const { hourly } = this.#priceOf(served);
    return hourly ?? (template.bytes ? estimateNode(template.bytes, group.spot) : UNKNOWN_NODE);
  }

  /** Not by `Roster.forNode`, which would take a template for a real Node. */
  #groupOf(node: ExternalGrpcNode): ServedGroup | undefined {
    try {
      const id =
        TEMPLATE_NAME.exec(node.name)?.[1] ?? this.#provider.nodeGroupForNode(nodeRef(node))?.id;
      return id === undefined ? undefined : this.#roster.get(id);
    } catch {
      return undefined;
    }
  }
}

/** The length of the period, in the new fields or the old. Without one, the expander's usual hour. */
function hoursOf(request: PricingNodePriceRequest | PricingPodPriceRequest): number {
  const secondsOf = (time: Timestamp | undefined): number =>
    time ? Number(time.seconds) + time.nanos / 1e9 : Number.NaN;
  const seconds =
    secondsOf(request.endTimestamp ?? request.endTime) -
    secondsOf(request.startTimestamp ?? request.startTime);
  return seconds >= 0 ? seconds / 3600 : 1;
}
