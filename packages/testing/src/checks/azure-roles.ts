import { listing } from "../azure/replies.js";
import { type Subscription, same } from "../azure/subscription.js";
import type { AzureRole, AzureSimulatorOptions } from "../azure/types.js";
import { HttpError, type Reply, type Request } from "../http/exchange.js";

const PERMISSIONS = /^(.*)\/providers\/Microsoft\.Authorization\/permissions$/i;
const AUTOSCALE = /\/resourceGroups\/([^/]+)\/providers\/Microsoft\.Insights\/autoscalesettings$/i;
const VERBS: Readonly<Record<string, string>> = {
  GET: "read",
  PUT: "write",
  PATCH: "write",
  DELETE: "delete",
};

/** What a write that carries one of these ids needs on it. */
const LINKED: readonly (readonly [RegExp, string])[] = [
  [/\/(subnets|backendAddressPools|inboundNatPools|networkSecurityGroups)\/[^/]+$/i, "join/action"],
  [/\/applicationSecurityGroups\/[^/]+$/i, "joinIpConfiguration/action"],
  [/\/userAssignedIdentities\/[^/]+$/i, "assign/action"],
  [/\/galleries\/.*\/versions\/[^/]+$/i, "read"],
];

/** `Microsoft.Compute/virtualMachines/instanceView`: an id without its names. */
function typeOf(path: string): string {
  const [provider, ...rest] = (path.split(/\/providers\//i).at(-1) ?? "").split("/");
  return [provider, ...rest.filter((_, at) => at % 2 === 0)].join("/");
}

/** A `*` between two slashes also stands for no segment at all. */
function fits(pattern: string, action: string): boolean {
  const escaped = pattern.replace(/[^\w/*]/g, "\\$&");
  const source = escaped.replace(/\/\*(?=\/)|\*/g, (star) => (star === "*" ? ".*" : "(/.*)?"));
  return new RegExp(`^${source}$`, "i").test(action);
}

/**
 * Azure's role assignments and autoscale settings. The returned function answers the requests for
 * those, throws a 403 for one that the roles do not allow, and leaves any other to the caller.
 */
export function accessControl(
  sub: Subscription,
  { roles = [{ actions: ["*"] }], autoscaleSettings = [] }: AzureSimulatorOptions,
): (request: Request) => Reply | undefined {
  const rolesOn = (id: string): AzureRole[] =>
    roles.filter(({ scope = "" }) => `${id}/`.toLowerCase().startsWith(`${scope}/`.toLowerCase()));

  function demand(action: string, scope: string, code: string): void {
    const has = (patterns: readonly string[] = []): boolean =>
      patterns.some((one) => fits(one, action));
    if (rolesOn(scope).some(({ actions, notActions }) => has(actions) && !has(notActions))) return;
    throw new HttpError(
      403,
      code,
      `The client may not perform action '${action}' over scope '${scope}'.`,
    );
  }

  function authorize({ method, path, body }: Request): void {
    demand(`${typeOf(path)}/${VERBS[method] ?? "action"}`, path, "AuthorizationFailed");
    // Whether a PATCH of the capacity alone is checked for the set's links is unconfirmed.
    for (const id of JSON.stringify(body ?? {}).match(/(?<=")\/subscriptions\/[^"]+/gi) ?? []) {
      const verb = LINKED.find(([pattern]) => pattern.test(id))?.[1];
      if (verb) demand(`${typeOf(id)}/${verb}`, id, "LinkedAuthorizationFailed");
    }
  }

  return (request) => {
    const reads = request.method === "GET";
    const scope = reads ? PERMISSIONS.exec(request.path)?.[1] : undefined;
    if (scope) {
      return listing(request, rolesOn(scope), ({ actions, notActions = [] }) => ({
        actions,
        notActions,
      }));
    }
    authorize(request);
    const resourceGroup = reads ? AUTOSCALE.exec(request.path)?.[1] : undefined;
    if (!resourceGroup) return undefined;
    const here = autoscaleSettings.filter(({ scaleSet }) =>
      sub
        .list(resourceGroup, ["vmss-uniform", "vmss-flexible"])
        .some(({ name }) => same(name, scaleSet)),
    );
    return listing(request, here, ({ name, scaleSet, enabled = true }) => ({
      id: sub.path(resourceGroup, "autoscalesettings", name, "Insights"),
      name,
      properties: {
        enabled,
        targetResourceUri: sub.path(sub.shout(resourceGroup), "virtualMachineScaleSets", scaleSet),
      },
    }));
  };
}
