import { cloudFailure } from "../calls/failures.js";
import type { Group, Price } from "../contract/provider.js";
import type { GroupState } from "../groups/state.js";
import { priceKeys } from "./overrides.js";

/** A group's `price()`. It rejects only when cancelled or closed. */
export function groupPrice(state: GroupState): Group["price"] {
  const { link } = state;
  const { prices, logger } = link.settings;
  let failing = false;

  async function find(signal: AbortSignal): Promise<Price | undefined> {
    const { definition } = state;
    for (const key of priceKeys(definition)) {
      const hourly = prices.get(key);
      if (hourly !== undefined) return { hourly, currency: "USD", source: "override" };
    }
    try {
      const listed = await link.read("read", signal, async (call) =>
        link.driver.price?.(definition, link.priceList.under(signal), call),
      );
      failing = false;
      if (listed === undefined) return undefined;
      // Sums of rates pick up binary noise, as in 0.07400000000000001.
      return { hourly: Number(listed.toPrecision(12)), currency: "USD", source: "list" };
    } catch (thrown) {
      signal.throwIfAborted();
      const { code, message } = cloudFailure(thrown);
      const fields = { cloud: link.cloud, group: state.id, code };
      logger[failing ? "debug" : "warn"](fields, `${state.id} has no price. ${message}`);
      failing = true;
      return undefined;
    }
  }

  return (options) => link.run(options?.signal, find);
}
