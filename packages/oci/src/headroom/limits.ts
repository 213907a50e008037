import {
  Cache,
  type Call,
  cloudFailure,
  invalidConfig,
  type QuotaRow,
  type QuotaSource,
} from "@nodegroups/core/driver";
import type { models } from "oci-limits";
import type { Api } from "../api/api.js";
import { limits } from "../api/services.js";
import { zoneOf } from "../templates/blueprint.js";

const DEFINITIONS_TTL_MS = 3_600_000;
const LARGEST_PAGE = 1000;

/** One Compute limit as one compartment sees it, under any quota of its own. */
export interface Limit extends QuotaSource {
  readonly name: string;
  readonly compartmentId: string;
  readonly domain: string | undefined;
  /** The same in every compartment. */
  readonly quota: string;
}

export function limitOf(name: string, compartmentId: string, domain: string | undefined): Limit {
  const quota = domain ? `${name} in ${zoneOf(domain)}` : name;
  const key = `${compartmentId} ${quota}`;
  return { key, title: `The limit ${quota}`, name, compartmentId, domain, quota };
}

export type Scope = "domain" | "region" | "unreadable";

/** The Limits service. */
export class Limits {
  readonly #api: Api;
  readonly #definitions = new Cache<readonly models.LimitDefinitionSummary[]>(DEFINITIONS_TTL_MS);

  constructor(api: Api) {
    this.#api = api;
  }

  /** The definitions take a permission of their own. Without them, a limit's name has to tell. */
  async scopes(compartmentId: string, call: Call): Promise<(name: string) => Scope> {
    const settings = await this.#api.settings(call.logger);
    // Whoever points the other services elsewhere does not expect a call to OCI's own address.
    if (!settings.limits && (settings.containerEngine ?? settings.compute)) {
      throw invalidConfig(
        "Other OCI endpoints are overridden, so give endpoints.limits (OCI_LIMITS_HOST_OVERRIDE) too.",
      );
    }
    const definitions = await this.#definitions.get("compute", () =>
      this.#api
        .pages(call, limits, "ListLimitDefinitions", (client, page) =>
          client.listLimitDefinitions({
            compartmentId: encodeURIComponent(compartmentId),
            serviceName: "compute",
            limit: LARGEST_PAGE,
            page,
          }),
        )
        .catch((error: unknown) => {
          const { code, message } = cloudFailure(error);
          call.logger.debug({ code }, `Limits are placed by their names: ${message}`);
          return [];
        }),
    );
    return (name) => {
      const definition = definitions.find((one) => one.name === name);
      if (definition?.isResourceAvailabilitySupported === false) return "unreadable";
      const inDomain = definition ? definition.scopeType === "AD" : !name.includes("-regional-");
      return inDomain ? "domain" : "region";
    };
  }

  async read(limit: Limit, call: Call): Promise<Map<string, QuotaRow>> {
    const { name, compartmentId, domain, quota } = limit;
    const reply = await this.#api.read(call, limits, "GetResourceAvailability", (client) =>
      client.getResourceAvailability({
        serviceName: "compute",
        limitName: encodeURIComponent(name),
        compartmentId: encodeURIComponent(compartmentId),
        availabilityDomain: domain && encodeURIComponent(domain),
      }),
    );
    const { resourceAvailability: found } = reply;
    const available = figure(found.fractionalAvailability) ?? figure(found.available);
    if (available === undefined) return new Map();
    const used = figure(found.fractionalUsage) ?? figure(found.used);
    const own = figure(found.effectiveQuotaValue);
    // Less than the compartment's own quota leaves is the tenancy's limit at work.
    const local = own !== undefined && available >= Math.floor(own - (used ?? own));
    return new Map([[quota, { available, used, local }]]);
  }
}

function figure(value: unknown): number | undefined {
  return typeof value === "number" && Number.isFinite(value) ? value : undefined;
}
