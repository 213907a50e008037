import {
  type Call,
  fetchPricePage,
  type PriceList,
  type ProxyEnv,
  sendRequest,
} from "@nodegroups/core/driver";
import type { Context } from "../context.js";
import type { AzureGroup } from "../model/groups.js";
import { textAt } from "../model/json.js";
import type { Machine } from "../model/machine.js";
import { asItGrows, regionSkus } from "../templates/predict.js";
import { findSku } from "../templates/skus.js";
import { type Rate, ratesIn } from "./rows.js";

interface Source {
  readonly endpoint: string;
  readonly env: ProxyEnv;
}

/** From the Retail Prices API. A mix of sizes costs what its dearest does. */
export async function listPrice(
  context: Context,
  group: AzureGroup,
  list: PriceList,
  call: Call,
  ownSize?: string,
): Promise<number | undefined> {
  const endpoint = await context.session.pricesEndpoint(call);
  if (!endpoint) return undefined;
  const source = { endpoint, env: (await context.session.settings(call)).proxyEnv() };
  const { machine, location } = await asItGrows(context, group, call);
  const sizes = ownSize ? [ownSize] : machine?.sizes;
  if (!machine || !sizes?.length || !location) return undefined;

  const ratesOf = (size: string): Promise<Rate[] | undefined> =>
    list(`${location} ${size}`, (own) => readRates(source, location, size, own));
  // ARM takes a size in any letter case, and the list only in the SKU's own.
  const respelt = async (size: string): Promise<Rate[] | undefined> => {
    const name = findSku(await regionSkus(context, group, location, call), size)?.name;
    return name && name !== size ? ratesOf(name) : undefined;
  };
  const share = regularShare(machine, Math.max(group.size, 1));
  const prices = await Promise.all(
    sizes.map(async (size) => {
      const rates = (await ratesOf(size)) ?? (await respelt(size));
      const [regular, spot] = [false, true].map(
        (isSpot) =>
          rates?.find((rate) => rate.windows === machine.windows && rate.spot === isSpot)?.hourly,
      );
      if (share === 0 || share === 1) return share === 1 ? regular : spot;
      return regular && spot && share * regular + (1 - share) * spot;
    }),
  );
  return prices.every((price) => price !== undefined) ? Math.max(...prices) : undefined;
}

/** How much of a group of `count` VMs is not spot, from 0 to 1. */
function regularShare({ spot, priorityMix }: Machine, count: number): number {
  if (!spot || !priorityMix) return spot ? 0 : 1;
  const base = Math.min(priorityMix.base, count);
  return (base + ((count - base) * priorityMix.percent) / 100) / count;
}

/** One size at a time, since a whole region can take minutes. */
async function readRates(
  { endpoint, env }: Source,
  region: string,
  size: string,
  call: Call,
): Promise<Rate[] | undefined> {
  const filter = Object.entries({
    serviceName: "Virtual Machines",
    priceType: "Consumption",
    armRegionName: region,
    armSkuName: size,
  })
    .map(([field, value]) => `${field} eq '${value.replaceAll("'", "''")}'`)
    .join(" and ");
  const first = `?api-version=2023-01-01-preview&$filter=${encodeURIComponent(filter)}`;
  const items = await call.pages("retailPrices.list", async (query, signal) => {
    const page = new URL(`${endpoint}/api/retail/prices${query ?? first}`);
    const { rows, body } = await fetchPricePage(page, "Items", (url) =>
      sendRequest(url, { method: "GET", headers: { accept: "application/json" }, env, signal }),
    );
    // Only the link's query is taken: from a mirror, its host would still be Azure's.
    const link = textAt(body, "NextPageLink");
    return { items: rows, next: link && new URL(link, page).search };
  });
  const rates = ratesIn(items, region, size);
  return rates.length > 0 ? rates : undefined;
}
