import { cloudFailure } from "../calls/failures.js";
import type { VmSize } from "../contract/driver.js";
import type { Group, Price } from "../contract/provider.js";
import { totalCost } from "../prices/cost.js";
import { priceKeys } from "../prices/overrides.js";
import { allMembers } from "../reconcile/view.js";
import type { TrackedGroup } from "./tracked-group.js";

/** A group's `price()` and `cost()`. They reject only when cancelled or closed. */
export function groupPrices(group: TrackedGroup): Pick<Group, "price" | "cost"> {
  const { client } = group;
  const { prices, logger } = client.settings;
  let failing = false;

  async function find(signal: AbortSignal, size?: VmSize): Promise<Price | undefined> {
    const { definition, id } = group.state;
    const { instanceType } = size ?? definition;
    for (const key of priceKeys({ ...definition, instanceType })) {
      const hourly = prices.get(key);
      if (hourly !== undefined) return { hourly, currency: "USD", source: "override" };
    }
    try {
      const listed = await client.read("read", signal, async (call) =>
        client.driver.price?.(definition, client.priceList.under(signal), call, size),
      );
      failing = false;
      if (listed === undefined) return undefined;
      // Sums of rates pick up binary noise, as in 0.07400000000000001.
      return { hourly: Number(listed.toPrecision(12)), currency: "USD", source: "list" };
    } catch (thrown) {
      signal.throwIfAborted();
      const { code, message } = cloudFailure(thrown);
      const fields = { cloud: client.cloud, group: id, code };
      logger[failing ? "debug" : "warn"](fields, `${id} has no price. ${message}`);
      failing = true;
      return undefined;
    }
  }

  async function cost(signal: AbortSignal): Promise<number | undefined> {
    const { state, targetSize, byKey } = group;
    const sizes = await client
      .read("read", signal, async (call) =>
        client.driver.sizes?.(state.definition, allMembers(state), call),
      )
      .catch((thrown: unknown) => {
        signal.throwIfAborted();
        const { code, message } = cloudFailure(thrown);
        const effect = `The sizes of the VMs of ${state.id} could not be read, so its cost may be off.`;
        logger.warn({ cloud: client.cloud, group: state.id, code }, `${effect} ${message}`);
        return undefined;
      });
    // A cloud that deallocates charges for a stopped VM until then.
    const { driver } = client;
    const onHosts = allMembers(state).filter((vm) => {
      if (driver.deallocate) return !vm.power;
      const type = (sizes?.get(vm.key) ?? vm).instanceType ?? state.definition.instanceType;
      return type !== undefined && driver.chargesWhileStopped?.(type);
    });
    return totalCost(
      { targetSize, byKey, allocated: new Set(onHosts.map(({ key }) => key)) },
      sizes,
      async (size) => (await find(signal, size))?.hourly,
    );
  }

  return {
    price: (options) => client.run(options?.signal, (signal) => find(signal)),
    cost: (options) => client.run(options?.signal, cost),
  };
}
