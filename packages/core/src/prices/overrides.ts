import type { DriverGroup } from "../contract/driver.js";
import { invalidConfig } from "../contract/errors.js";
import { quote } from "../parse/text.js";

/** Dollars an hour, by a key in lower case. */
export type PriceOverrides = ReadonlyMap<string, number>;

/** The first key that has something wrong with it, and what. */
export function pricesFault(
  prices: Readonly<Record<string, unknown>>,
): { readonly key: string; readonly message: string } | undefined {
  const seen = new Set<string>();
  for (const [key, price] of Object.entries(prices)) {
    if (typeof price !== "number" || !Number.isFinite(price) || price < 0) {
      const message = `The price of ${quote(key)} must be a number of US dollars an hour, 0 or more, like 0.096.`;
      return { key, message };
    }
    if (seen.has(normal(key))) {
      return { key, message: `${quote(key)} has two prices, as letter case is ignored. Keep one.` };
    }
    seen.add(normal(key));
  }
  return undefined;
}

export function priceOverrides(prices: Readonly<Record<string, number>> = {}): PriceOverrides {
  const fault = pricesFault(prices);
  if (fault) throw invalidConfig(fault.message);
  return new Map(Object.entries(prices).map(([key, price]) => [normal(key), price]));
}

/** What an override may call a group, the most specific first. */
export function priceKeys({ id, name, aliases, instanceType }: DriverGroup): string[] {
  return [id, name, ...aliases, ...(instanceType ? [instanceType] : [])].map(normal);
}

function normal(key: string): string {
  return key.trim().toLowerCase();
}
