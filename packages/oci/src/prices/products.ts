import { type Call, fetchPricePage, isRecord } from "@nodegroups/core/driver";
import type { Settings } from "../config/settings.js";
import { positive } from "../templates/blueprint.js";
import type { Product } from "./parts.js";

const PUBLIC_LIST = "https://apexapps.oracle.com";
const LONGEST_NAME = 200;

/** The products that have a price in dollars. Undefined if the list has none. */
export async function readProducts(
  { prices = PUBLIC_LIST, network }: Settings,
  call: Call,
): Promise<Product[] | undefined> {
  const page = new URL(`${prices}/pls/apex/cetools/api/v1/products?currencyCode=USD`);
  const headers = { accept: "application/json" };
  const { rows } = await call.read("ListProducts", (signal) =>
    fetchPricePage(page, "items", (url) =>
      network(url, { method: "GET", headers, signal, anonymous: true }),
    ),
  );
  const products: Product[] = [];
  for (const { partNumber, displayName, metricName, currencyCodeLocalizations } of records(rows)) {
    const dollars = records(currencyCodeLocalizations).find((one) => one.currencyCode === "USD");
    // The first tier may be a free allowance, which a tenancy gets only once.
    const lastTier = records(dollars?.prices)
      .filter(({ model }) => model === "PAY_AS_YOU_GO")
      .sort((a, b) => Number(a.rangeMin ?? 0) - Number(b.rangeMin ?? 0))
      .at(-1);
    const rate = positive(lastTier?.value);
    if (rate)
      products.push({
        part: text(partNumber),
        name: text(displayName),
        metric: text(metricName),
        rate,
      });
  }
  return products.length > 0 ? products : undefined;
}

function text(value: unknown): string {
  return String(value ?? "")
    .slice(0, LONGEST_NAME)
    .trim();
}

function records(list: unknown): Record<string, unknown>[] {
  return Array.isArray(list) ? list.filter(isRecord) : [];
}
