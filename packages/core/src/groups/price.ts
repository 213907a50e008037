import { cloudFailure } from "../calls/failures.js";
import type { Group, Price } from "../contract/provider.js";
import { priceKeys } from "../prices/overrides.js";
import type { TrackedGroup } from "./tracked-group.js";

/** A group's `price()`. It rejects only when cancelled or closed. */
export function groupPrice(group: TrackedGroup): Group["price"] {
  const { client } = group;
  const { prices, logger } = client.settings;
  let failing = false;

  async function find(signal: AbortSignal): Promise<Price | undefined> {
    const { definition, id } = group.state;
    for (const key of priceKeys(definition)) {
      const hourly = prices.get(key);
      if (hourly !== undefined) return { hourly, currency: "USD", source: "override" };
    }
    try {
      const listed = await client.read("read", signal, async (call) =>
        client.driver.price?.(definition, client.priceList.under(signal), call),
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

  return (options) => client.run(options?.signal, find);
}
