import { addOnRoutes } from "../checks/oci-add-ons.js";
import { Refusal } from "../engine/writes.js";
import { Bucket } from "../http/bucket.js";
import { type Face, HttpError, router } from "../http/exchange.js";
import { autoscalingRoute, limitRoute, shapesRoute } from "./catalogue-routes.js";
import { computeRoutes } from "./compute.js";
import { type ApiKey, checkSignature } from "./identity.js";
import type { Maintenance } from "./maintenance.js";
import { nodePoolRoutes } from "./node-pools.js";
import { productsReply } from "./prices.js";
import { notFound, type Tenancy } from "./tenancy.js";
import type { OciSimulatorOptions } from "./types.js";
import { workRequestRoutes } from "./work-requests.js";

const CODES = {
  400: "InvalidParameter",
  401: "NotAuthenticated",
  403: "NotAllowed",
  404: "NotAuthorizedOrNotFound",
  409: "IncorrectState",
  412: "NoEtagMatch",
  429: "TooManyRequests",
  500: "InternalServerError",
  502: "BadGateway",
  503: "ServiceUnavailable",
  504: "GatewayTimeout",
};

const REFUSALS = {
  "stale-etag": [412, CODES[412], "if-match does not match the resource's etag."],
  busy: [409, CODES[409], "The instance is being terminated."],
  "group-busy": [409, CODES[409], "The pool is being changed, and takes no other request."],
  quota: [400, "LimitExceeded", "A service limit was exceeded."],
} as const;

/** Every service on one port: their paths start with different versions. */
export function ociFace(
  tenancy: Tenancy,
  maintenance: Maintenance,
  key: ApiKey,
  options: OciSimulatorOptions,
): Face {
  const { callsPerSecond: rate } = options;
  const bucket = rate === undefined ? undefined : new Bucket(rate, rate, 1000);
  const route = router([
    ...nodePoolRoutes(tenancy, options),
    ...computeRoutes(tenancy),
    ...workRequestRoutes(tenancy),
    ...addOnRoutes(options),
    maintenance.route(),
    shapesRoute(tenancy),
    limitRoute(tenancy),
    autoscalingRoute(tenancy),
  ]);
  return {
    requestIdHeader: "opc-request-id",
    codes: CODES,
    errorBody: ({ code, message }) => ({ code, message }),
    handle(request) {
      const products = productsReply(request, options);
      if (products) return products;
      checkSignature(key, request);
      if (bucket?.waitMs()) throw new HttpError(429, CODES[429], "Too many requests.");
      bucket?.take();
      try {
        return route(request) ?? notFound();
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        const [status, code, message] = REFUSALS[error.why.reason];
        throw new HttpError(status, code, message);
      }
    },
  };
}
