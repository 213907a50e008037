import { HttpError, type Route } from "../http/exchange.js";
import { isRegional } from "./limits.js";
import { COMPUTE, listing, passes } from "./replies.js";
import { notFound, ocid, required, TENANCY, type Tenancy } from "./tenancy.js";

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

/** Built from the SDK's models: there is no recording of it. */
export function limitRoute({ limits }: Tenancy): Route {
  return [
    "GET",
    `${LIMITS}/services/compute/limits/:name/resourceAvailability`,
    ({ query: { compartmentId = "", availabilityDomain } }, { name }) => {
      required(compartmentId);
      const ordinary = name.replace(/-reserved-count$/, "-count");
      if (!limits.names.includes(ordinary)) notFound();
      if (isRegional(name) ? availabilityDomain : !availabilityDomain?.includes(":")) {
        const message = "availabilityDomain must be given for, and only for, a limit of scope AD.";
        throw new HttpError(400, "InvalidParameter", message);
      }
      if (name !== ordinary) {
        // A default reservation is always in the root compartment.
        const used = compartmentId === TENANCY ? limits.reserved(ordinary, availabilityDomain) : 0;
        return { status: 200, body: { used, fractionalUsage: used } };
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
  ];
}

/** Built from the SDK's models too. */
export function autoscalingRoute(tenancy: Tenancy): Route {
  return [
    "GET",
    "/20181001/autoScalingConfigurations",
    (request) => {
      const pools = tenancy.list("instance-pool", request.query.compartmentId);
      const scaled = pools.filter(({ autoscaling }) => autoscaling);
      return listing(request, scaled, ({ id, compartmentId, autoscaling }) => ({
        id: ocid("autoscalingconfiguration", id),
        compartmentId,
        isEnabled: autoscaling === "enabled",
        resource: { type: "instancePool", id },
      }));
    },
  ];
}
