import type { Reply, Request } from "../http/exchange.js";
import { refusalOfCredential } from "../http/public.js";
import type { OciSimulatorOptions } from "./types.js";

/** The parts of the common shapes. */
const RATES: Readonly<Record<string, number>> = {
  B88514: 0.0638, // Standard2: OCPU
  B94176: 0.04, // Standard3: OCPU, then GB
  B94177: 0.0015,
  B93113: 0.025, // E4
  B93114: 0.0015,
  B97384: 0.03, // E5
  B97385: 0.002,
  B93297: 0.01, // A1
  B93298: 0.0015,
  B109529: 0.014, // A2
  B109530: 0.002,
  B95909: 2, // A10: GPU
  B110979: 16, // GB200: GPU
};

/** A1's first units each month cost nothing. */
const FREE_UNITS: Readonly<Record<string, number>> = { B93297: 3000, B93298: 18_000 };

/** Oracle's public list of products, which has no pages. */
export function productsReply(request: Request, options: OciSimulatorOptions): Reply | undefined {
  if (request.path.replace(/\/$/, "") !== "/pls/apex/cetools/api/v1/products") return undefined;
  const model = "PAY_AS_YOU_GO";
  const items = Object.entries({ ...RATES, ...options.prices }).map(([partNumber, value]) => {
    const free = FREE_UNITS[partNumber];
    const prices = free
      ? [
          { model, value: 0, rangeMin: 0, rangeMax: free },
          { model, value, rangeMin: free, rangeMax: 999_999_999_999_999 },
        ]
      : [{ model, value }];
    return { partNumber, currencyCodeLocalizations: [{ currencyCode: "USD", prices }] };
  });
  return refusalOfCredential(request) ?? { status: 200, body: { items } };
}
