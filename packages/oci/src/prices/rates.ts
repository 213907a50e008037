import type { Call } from "@nodegroups/core/driver";
import { fetchPricePage, isRecord } from "@nodegroups/core/internal";
import type { Settings } from "../config/settings.js";
import { positive } from "../templates/blueprint.js";

const PUBLIC_LIST = "https://apexapps.oracle.com";

/** Dollars for one unit, by part number. Undefined if the list has none. */
export async function readRates(
  { prices = PUBLIC_LIST, network }: Settings,
  call: Call,
): Promise<ReadonlyMap<string, number> | undefined> {
  const page = new URL(`${prices}/pls/apex/cetools/api/v1/products?currencyCode=USD`);
  const headers = { accept: "application/json" };
  const { rows } = await call.read("ListProducts", (signal) =>
    fetchPricePage(page, "items", (url) =>
      network(url, { method: "GET", headers, signal, anonymous: true }),
    ),
  );
  const rates = new Map<string, number>();
  for (const { partNumber, currencyCodeLocalizations } of records(rows)) {
    const dollars = records(currencyCodeLocalizations).find((one) => one.currencyCode === "USD");
    // The first tier may be a free allowance, which a tenancy gets only once.
    const lastTier = records(dollars?.prices)
      .filter(({ model }) => model === "PAY_AS_YOU_GO")
      .sort((a, b) => Number(a.rangeMin ?? 0) - Number(b.rangeMin ?? 0))
      .at(-1);
    const rate = positive(lastTier?.value);
    if (rate) rates.set(String(partNumber), rate);
  }
  return rates.size > 0 ? rates : undefined;
}

function records(list: unknown): Record<string, unknown>[] {
  return Array.isArray(list) ? list.filter(isRecord) : [];
}
