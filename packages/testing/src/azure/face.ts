import { accessControl } from "../checks/azure-roles.js";
import { textAt } from "../engine/json.js";
import { Refusal } from "../engine/writes.js";
import { type Face, HttpError, type Reply, type Request, router } from "../http/exchange.js";
import type { Attachments } from "./attachments.js";
import { endpointsReply, tokenReply } from "./identity.js";
import { retailPrices } from "./prices.js";
import { EVERYWHERE, listing, operationReply } from "./replies.js";
import { scaleSetRoutes } from "./scale-sets.js";
import { skuBodies } from "./skus.js";
import { asStackHub } from "./stack-hub.js";
import { type Subscription, same, sizeOf } from "./subscription.js";
import { throttle } from "./throttle.js";
import type { AzureSimulatorOptions } from "./types.js";
import { virtualMachineRoutes } from "./virtual-machines.js";

const CODES = {
  400: "InvalidParameter",
  401: "InvalidAuthenticationToken",
  403: "AuthorizationFailed",
  404: "ResourceNotFound",
  409: "OperationNotAllowed",
  412: "PreconditionFailed",
  429: "OperationNotAllowed",
  500: "InternalServerError",
  502: "BadGateway",
  503: "ServiceUnavailable",
  504: "GatewayTimeout",
};

/** Azure Resource Manager, as far as Compute goes. */
export function armFace(
  sub: Subscription,
  attachments: Attachments,
  options: AzureSimulatorOptions,
): Face {
  const priceList = retailPrices(sub.location, options);
  const { skus, quotas } = sub;
  const charge = options.throttle ? throttle() : undefined;
  const guard = accessControl(sub, options);
  const route = router([
    ...scaleSetRoutes(sub),
    ...virtualMachineRoutes(sub, attachments),
    [
      "GET",
      `${EVERYWHERE}/locations/:name/operations/:id`,
      (request, { id }) => operationReply(request, sub.cloud.operations.get(id)),
    ],
    ["GET", `${EVERYWHERE}/skus`, listSkus],
    [
      "GET",
      `${EVERYWHERE}/locations/:name/usages`,
      (request, { name }) =>
        listing(request, same(name, sub.location) ? quotas.usages() : [], (row) => row),
    ],
  ]);

  function listSkus({ query }: Request): Reply {
    const location = /^location eq '(.*)'$/i.exec(query.$filter ?? "")?.[1] ?? sub.location;
    const all = skuBodies(skus.values(), sub.location, (size) => quotas.restrictionsOf(size));
    const value = same(location, sub.location) ? all : [];
    return { status: 200, body: { value, nextLink: null } };
  }

  /** Quota is set in VMs, and Azure tells it in cores. */
  function coresPerVm({ path, body }: Request): number {
    const [, , , , resourceGroup = "", , , type = "", name = ""] = path.split("/");
    const set = sub.find(resourceGroup, type, name);
    const vmSize = set?.vmSize ?? textAt(body, "properties.hardwareProfile.vmSize");
    const size = sizeOf({ vmSize }, set?.engine.model ?? {});
    return Number(skus.get(size.toLowerCase())?.capabilities.vCPUs ?? 2);
  }

  function handle(request: Request): Reply {
    admit(sub, request, options.foreignSubscriptions);
    sub.deleteRetries.advance();
    const remaining = charge?.(request);
    try {
      const reply = guard(request) ?? route(request);
      if (reply) return { ...reply, headers: { ...reply.headers, ...remaining } };
    } catch (error) {
      throw error instanceof Refusal ? refused(error, coresPerVm(request)) : error;
    }
    const message = `The simulator has no ${request.method} ${request.path}.`;
    throw new HttpError(400, "NoRegisteredProviderFound", message);
  }

  return {
    requestIdHeader: "x-ms-request-id",
    codes: CODES,
    errorBody({ status, code, message }) {
      const details = status === 429 ? [{ code: "TooManyRequests", message }] : undefined;
      return { error: { code, message, details } };
    },
    aside: (request) => tokenReply(request) ?? endpointsReply(request),
    handle: (request) =>
      priceList(request) ??
      (options.stackHub ? asStackHub(request, () => handle(request)) : handle(request)),
  };
}

function admit(
  sub: Subscription,
  { headers, query, path }: Request,
  foreign: readonly string[] = [],
): void {
  if (!/^Bearer \S/.test(headers.authorization ?? "")) {
    throw new HttpError(401, "AuthenticationFailed", "The request has no bearer token.");
  }
  if (!query["api-version"]) {
    throw new HttpError(400, "MissingApiVersionParameter", "api-version is required.");
  }
  const subscription = path.split("/")[2] ?? "";
  if (foreign.some((id) => same(id, subscription))) {
    throw new HttpError(401, "InvalidAuthenticationTokenTenant", "The token is of another tenant.");
  }
  if (!same(subscription, sub.id)) {
    throw new HttpError(404, "SubscriptionNotFound", "The subscription could not be found.");
  }
}

function refused({ why }: Refusal, cores: number): HttpError {
  switch (why.reason) {
    case "stale-etag":
      return new HttpError(412, CODES[412], `If-Match does not match the etag ${why.etag}.`);
    case "busy":
      return new HttpError(409, CODES[409], "The VM is marked for deletion.");
    case "group-busy":
      return new HttpError(429, "RetryableErrorDueToAnotherOperation", "Another operation runs.");
    case "quota":
      return new HttpError(
        409,
        CODES[409],
        "The operation results in exceeding approved standardFamily Cores quota. " +
          `Current Limit: ${why.limit * cores}, Current Usage: ${why.usage * cores}, ` +
          `Additional Required: ${why.required * cores}.`,
      );
  }
}
