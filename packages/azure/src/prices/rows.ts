import { at, textAt } from "../model/json.js";

/** One way to rent a size. */
export interface Rate {
  readonly windows: boolean;
  readonly spot: boolean;
  readonly hourly: number;
}

/** The rates of a size in a region that are in force, the newest first. */
export function ratesIn(rows: readonly unknown[], region: string, size: string): Rate[] {
  const rates = rows.flatMap((row) => {
    const text = (field: string): string => textAt(row, field)?.trim() ?? "";
    const hourly = at(row, "retailPrice");
    const since = Date.parse(text("effectiveStartDate")) || 0;
    const wanted =
      text("armSkuName").toLowerCase() === size.toLowerCase() &&
      text("armRegionName").toLowerCase() === region &&
      text("type") === "Consumption" &&
      text("unitOfMeasure") === "1 Hour" &&
      text("currencyCode") === "USD" &&
      // Batch and Cloud Services rent the same sizes, at other prices.
      !text("meterName").endsWith(" Low Priority") &&
      !/Cloud ?Services/i.test(text("productName"));
    // A size that is not released yet is listed at 0.
    if (!wanted || typeof hourly !== "number" || hourly <= 0 || since > Date.now()) return [];
    const windows = text("productName").endsWith(" Windows");
    return { windows, spot: text("skuName").endsWith(" Spot"), hourly, since };
  });
  return rates.sort((a, b) => b.since - a.since);
}
