import { NodeGroupsError } from "@nodegroups/core";
import {
  Cache,
  type Call,
  cloudFailure,
  type QuotaRow,
  type QuotaSource,
} from "@nodegroups/core/driver";
import type { Api } from "../api/api.js";
import { limits } from "../api/services.js";
import type { OciGroup } from "../pools/group.js";
import { zoneOf } from "../templates/blueprint.js";

const RESERVATIONS_TTL_MS = 600_000;
/** What OCI usually shows as the limit on reserved cores. */
const NOMINAL_LIMIT = 1_000_000_000;

type Availability = Record<"available" | "used" | "own", number | undefined>;

/** One Compute limit as one compartment sees it, under any quota of its own. */
export interface Limit extends QuotaSource {
  readonly name: string;
  readonly compartmentId: string;
  readonly domain: string | undefined;
  /** The same in every compartment. */
  readonly quota: string;
  /** Where the pool would launch under it. */
  readonly launchesIn: readonly string[];
}

/**
 * The limit that a launch in `domain` meets. Undefined if it is a domain's and none is known. Its
 * name gives its scope, since listing the definitions takes a right on the whole tenancy.
 */
export function limitOf(
  name: string,
  { compartmentId, domains }: OciGroup,
  domain: string | undefined,
): Limit | undefined {
  const regional = name.includes("-regional-");
  const launchesIn = regional ? domains : domain && [domain];
  if (!launchesIn) return undefined;
  const quota = regional ? name : `${name} in ${zoneOf(domain)}`;
  return {
    key: [compartmentId, name, ...launchesIn].join(" "),
    title: `The limit ${quota}`,
    name,
    compartmentId,
    domain: regional ? undefined : domain,
    quota,
    launchesIn,
  };
}

/** The Limits service. */
export class Limits {
  readonly #api: Api;
  readonly #reserved = new Cache<boolean>(RESERVATIONS_TTL_MS);

  constructor(api: Api) {
    this.#api = api;
  }

  checkReachable(call: Call): Promise<void> {
    return this.#api.checkReachable("limits", call.logger);
  }

  async read(limit: Limit, call: Call): Promise<Map<string, QuotaRow>> {
    const { available, used, own } = await this.#availability(limit, call);
    if (available === undefined) return new Map();
    await this.#checkUnreserved(limit, call);
    // Less than the compartment's own quota leaves is the tenancy's limit at work.
    const local = own !== undefined && available >= Math.floor(own - (used ?? own));
    return new Map([[limit.quota, { available, used, local }]]);
  }

  /**
   * A domain's default capacity reservation serves pools that name none, even when the limit has
   * nothing left. It belongs to the tenancy, which may not be readable, so the compartment is asked too.
   */
  async #checkUnreserved(limit: Limit, call: Call): Promise<void> {
    if (/^(vm|bm)-/.test(limit.name)) return;
    const name = limit.name
      .replace("-memory-", "-core-")
      .replace(/(-ad|-regional)?-count$/, "-reserved-count");
    for (const domain of limit.launchesIn) {
      for (const compartmentId of new Set([
        this.#api.tenancyId ?? limit.compartmentId,
        limit.compartmentId,
      ])) {
        const reserved = await this.#reserved.get(`${compartmentId} ${name} ${domain}`, () =>
          this.#availability({ name, compartmentId, domain }, call, { retry: false }).then(
            showsUsage,
            (error: unknown) => {
              const { code, message } = cloudFailure(error);
              call.logger.debug({ code }, `Assuming that nothing is reserved: ${message}`);
              return false;
            },
          ),
        );
        if (!reserved) continue;
        throw new NodeGroupsError(
          "unsupported",
          `Capacity is reserved in ${zoneOf(domain)}, and OCI does not show the room in a default reservation.`,
        );
      }
    }
  }

  async #availability(
    { name, compartmentId, domain }: Pick<Limit, "name" | "compartmentId" | "domain">,
    call: Call,
    options?: { readonly retry: boolean },
  ): Promise<Availability> {
    const { resourceAvailability: found } = await this.#api.read(
      call,
      limits,
      "GetResourceAvailability",
      (client) =>
        client.getResourceAvailability({
          serviceName: "compute",
          limitName: encodeURIComponent(name),
          compartmentId: encodeURIComponent(compartmentId),
          availabilityDomain: domain && encodeURIComponent(domain),
        }),
      options,
    );
    return {
      available: figure(found.fractionalAvailability) ?? figure(found.available),
      used: figure(found.fractionalUsage) ?? figure(found.used),
      own: figure(found.effectiveQuotaValue),
    };
  }
}

/** `used` is one compartment's. What is missing from the nominal limit was taken by any of them. */
function showsUsage({ used = 0, available = NOMINAL_LIMIT }: Availability): boolean {
  return used > 0 || (available < NOMINAL_LIMIT && available > NOMINAL_LIMIT / 2);
}

function figure(value: unknown): number | undefined {
  return typeof value === "number" && Number.isFinite(value) ? value : undefined;
}
