import type { ProviderOptions } from "@nodegroups/core";
import { pricesFault, readText } from "@nodegroups/core/input";
import { faultInFile, parseMapping } from "../input/mapping.js";

/** What a ConfigMap, Helm or a spreadsheet's export makes of a number. `1,234` is left to be refused. */
const QUOTED_NUMBER = /^\s*\$?(\d+(?:\.\d*)?|\.\d+)\s*$/;

export async function readPrices(path: string | undefined): Promise<ProviderOptions["prices"]> {
  if (path === undefined) return undefined;
  const text = await readText(path);
  const expected = 'a JSON or YAML map to US dollars an hour, like {"Standard_D4s_v5": 0.15}';
  const entries = Object.entries(await parseMapping(text, path, expected)).map(([key, value]) => {
    const digits = typeof value === "string" && QUOTED_NUMBER.exec(value)?.[1];
    return [key, digits ? Number(digits) : value];
  });
  const prices = Object.fromEntries(entries);
  const fault = pricesFault(prices);
  if (fault) throw await faultInFile(text, path, { path: [fault.key], message: fault.message });
  return prices;
}
