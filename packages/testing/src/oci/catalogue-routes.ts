import { HttpError, type Route } from "../http/exchange.js";
import { isRegional } from "./limits.js";
import { COMPUTE, listing, passes } from "./replies.js";
import { notFound, required, type Tenancy } from "./tenancy.js";

const LIMITS = "/20190729";
const PAGE_LIMIT = 100;

export function shapesRoute({ shapes }: Tenancy): Route {
  return [
    "GET",
    `${COMPUTE}/shapes`,
    (request) => {
      required(request.query.compartmentId);
      const found = [...shapes.values()].filter(({ shape }) => passes(request.query.shape, shape));
      const capped = { ...request, pageSize: Math.min(request.pageSize, PAGE_LIMIT) };
      return listing(capped, found, (shape) => ({ gpus: 0, isFlexible: false, ...shape }));
    },
  ];
}

/** Built from the SDK's models: there is no recording of these. */
export function limitRoutes({ limits }: Tenancy): Route[] {
  return [
    [
      "GET",
      `${LIMITS}/limitDefinitions`,
      (request) => {
        const { compartmentId, serviceName, name: wanted } = request.query;
        required(compartmentId);
        const found = limits.names.filter(
          (name) => passes(serviceName, "compute") && passes(wanted, name),
        );
        return listing(request, found, (name) => ({
          name,
          serviceName: "compute",
          scopeType: isRegional(name) ? "REGION" : "AD",
          areQuotasSupported: true,
          isResourceAvailabilitySupported: true,
        }));
      },
    ],
    [
      "GET",
      `${LIMITS}/services/compute/limits/:name/resourceAvailability`,
      ({ query: { compartmentId = "", availabilityDomain } }, { name }) => {
        required(compartmentId);
        if (!limits.names.includes(name)) notFound();
        if (isRegional(name) ? availabilityDomain : !availabilityDomain?.includes(":")) {
          const message =
            "availabilityDomain must be given for, and only for, a limit of scope AD.";
          throw new HttpError(400, "InvalidParameter", message);
        }
        const found = limits.availability(name, compartmentId, availabilityDomain);
        const available = Math.max(0, found.available);
        const body = {
          used: Math.ceil(found.used),
          available: Math.floor(available),
          fractionalUsage: found.used,
          fractionalAvailability: available,
          effectiveQuotaValue: found.effectiveQuotaValue ?? null,
        };
        return { status: 200, body };
      },
    ],
  ];
}
