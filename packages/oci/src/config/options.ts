import {
  checkEndpoint,
  checkOptions,
  hasMethods,
  invalidConfig,
  quote,
  RULE,
  type Rule,
} from "@nodegroups/core/driver";
import type { AuthenticationDetailsProvider } from "oci-common";

export type Env = Readonly<Record<string, string | undefined>>;

/** What is left out comes from the upstream autoscaler's file and variables. */
export interface OciOptions {
  /** Default: workload identity or instance principal if asked for, else `~/.oci/config`. */
  readonly auth?: AuthenticationDetailsProvider | undefined;
  /** Such as `us-phoenix-1`. Default: the credential's. */
  readonly region?: string | undefined;
  /** Base URLs, without a version. Default: the region's. */
  readonly endpoints?:
    | {
        readonly containerEngine?: string | undefined;
        readonly compute?: string | undefined;
        /** Quota is not read if another of these is given and this is not. */
        readonly limits?: string | undefined;
        /** The same for the autoscaling configurations, which only `check()` reads. */
        readonly autoscaling?: string | undefined;
        /** Of the public price list, which is the same for every region. */
        readonly prices?: string | undefined;
      }
    | undefined;
  /** The path of upstream's INI file, which is read on first use. */
  readonly cloudConfig?: string | undefined;
  /** Default: `process.env`. */
  readonly env?: Env | undefined;
}

const ENDPOINT_RULES = {
  containerEngine: RULE.text,
  compute: RULE.text,
  limits: RULE.text,
  autoscaling: RULE.text,
  prices: RULE.text,
};

export const OCI_RULES: Record<keyof OciOptions, Rule> = {
  auth: ["an authentication provider from oci-common", (value) => hasMethods(value, "getKeyId")],
  region: RULE.text,
  endpoints: RULE.object,
  cloudConfig: ["the path of a file", (value) => typeof value === "string"],
  env: RULE.object,
};

/** Checks what needs no I/O. */
export function checkOciOptions(options: OciOptions): OciOptions {
  checkOptions(options, "oci()", OCI_RULES, "invalid-config");
  const { region, endpoints = {} } = options;
  checkOptions(endpoints, "endpoints", ENDPOINT_RULES, "invalid-config");
  return {
    ...options,
    region: checkRegion(region, "The region option"),
    endpoints: {
      containerEngine: baseUrl(endpoints.containerEngine, "endpoints.containerEngine"),
      compute: baseUrl(endpoints.compute, "endpoints.compute"),
      limits: baseUrl(endpoints.limits, "endpoints.limits"),
      autoscaling: baseUrl(endpoints.autoscaling, "endpoints.autoscaling"),
      prices: baseUrl(endpoints.prices, "endpoints.prices", "allow"),
    },
  };
}

/** A region becomes part of a host name, so it must be nothing more than a name. */
export function checkRegion(region: string | undefined, source: string): string | undefined {
  if (!region) return undefined;
  const name = String(region).trim().toLowerCase();
  if (/^[a-z0-9-]{1,63}$/.test(name)) return name;
  throw invalidConfig(`${source} is ${quote(name)}. Give a region's name, such as us-phoenix-1.`);
}

/**
 * The SDK appends the version. As under upstream, a bare host is taken for https. Allow plain HTTP
 * only for a service that is sent no credential.
 */
export function baseUrl(
  endpoint: string | undefined,
  source: string,
  plainHttp: "refuse" | "allow" = "refuse",
): string | undefined {
  if (!endpoint) return undefined;
  const text = String(endpoint).trim();
  const rule = { example: "https://iaas.us-phoenix-1.oraclecloud.com", plainHttp };
  const address = text.includes("://") ? text : `https://${text}`;
  return checkEndpoint(address, source, rule).replace(/\/20\d{6}$/, "");
}
