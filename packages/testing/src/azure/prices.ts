import type { Json } from "../engine/types.js";
import type { Reply, Request } from "../http/exchange.js";
import { refusalOfCredential } from "../http/public.js";
import { catalogue } from "./skus.js";
import type { AzureSimulatorOptions, AzureSku } from "./types.js";

const WINDOWS_PER_CPU = 0.046;
const SPOT_SHARE = 0.2;

/** The Retail Prices API. Its spot, Batch and Cloud Services rows follow no recording. */
export function retailPrices(
  location: string,
  { skus, prices = {} }: AzureSimulatorOptions,
): (request: Request) => Reply | undefined {
  return (request) => {
    const { path, query, origin, pageSize, endless } = request;
    if (path !== "/api/retail/prices") return undefined;
    const refusal = refusalOfCredential(request);
    if (refusal) return refusal;
    const terms = (query.$filter?.split(" and ") ?? []).map((term) =>
      /^(\w+) eq '((?:[^']|'')*)'$/.exec(term),
    );
    if (terms.includes(null)) return { status: 400, body: { Error: { Code: "BadRequest" } } };
    // Unlike ARM, it minds the letter case of a value.
    const passes = (row: Json): boolean =>
      terms.every((term) => {
        const [, field = "", value = ""] = term ?? [];
        return row[field === "priceType" ? "type" : field] === value.replaceAll("''", "'");
      });
    const rows = [...catalogue(skus).values()]
      .flatMap((sku) => rowsOf(sku, prices[sku.name] ?? usualPrice(sku), location))
      .filter(passes);
    const skip = Number(query.$skip ?? 0);
    const Items = rows.slice(skip, skip + pageSize);
    const next = new URLSearchParams({ ...query, $skip: `${skip + pageSize}` });
    const more = endless || skip + pageSize < rows.length;
    const NextPageLink = more ? `${origin}${path}?${next}` : null;
    const body = { BillingCurrency: "USD", Items, NextPageLink, Count: Items.length };
    return { status: 200, body };
  };
}

/** Made up, but near the real ones: a `Standard_D2s_v3` costs 0.096. */
function usualPrice({
  capabilities: { vCPUs = "0", MemoryGB = "0", GPUs = "0" },
}: AzureSku): number {
  return Number(vCPUs) * 0.032 + Number(MemoryGB) * 0.004 + Number(GPUs) * 1.5;
}

/** The rows that no node is billed by come first, for a client that takes the first that fits. */
function rowsOf({ name, capabilities }: AzureSku, linux: number, location: string): Json[] {
  const size = name.replace(/^Standard_/, "").replaceAll("_", " ");
  const windows = linux && linux + Number(capabilities.vCPUs) * WINDOWS_PER_CPU;
  const product = `Virtual Machines ${size} Series`;
  const row = (price: number, productName: string, suffix = "", type = "Consumption"): Json => ({
    currencyCode: "USD",
    retailPrice: Number(price.toFixed(6)),
    unitPrice: Number(price.toFixed(6)),
    armRegionName: location,
    effectiveStartDate: "2020-01-01T00:00:00Z",
    meterName: size + suffix,
    productName,
    skuName: size + suffix,
    serviceName: "Virtual Machines",
    unitOfMeasure: "1 Hour",
    type,
    isPrimaryMeterRegion: false,
    armSkuName: name,
  });
  return [
    row(linux * 5000, product, "", "Reservation"),
    row(linux, `${product} Windows`, "", "DevTestConsumption"),
    row(windows * 1.1, `${size} Series Cloud Services`),
    row(linux * 0.25, product, " Low Priority"),
    row(windows * SPOT_SHARE, `${product} Windows`, " Spot"),
    row(linux * SPOT_SHARE, product, " Spot"),
    row(windows, `${product} Windows`),
    row(linux, product),
  ];
}
