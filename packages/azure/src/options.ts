import type { TokenCredential } from "@azure/identity";
import {
  checkEndpoint,
  checkOptions,
  hasMethods,
  invalidConfig,
  isRecord,
  quote,
  RULE,
  type Rule,
} from "@nodegroups/core/driver";

/** An ARM virtual machine as on the wire, with `properties`. */
export interface VmBody {
  readonly location?: string;
  readonly tags?: Readonly<Record<string, string>>;
  readonly zones?: readonly string[];
  readonly properties: object;
  readonly [field: string]: unknown;
}

/** A body, or a function from the new VM's name to one. */
export type VmTemplate = VmBody | ((vmName: string) => VmBody | Promise<VmBody>);

/** What is left out comes from `cloudConfig` and `env`, as in Cluster Autoscaler. */
export interface AzureOptions {
  readonly subscriptionId?: string | undefined;
  readonly resourceGroups?: readonly string[] | undefined;
  readonly credential?: TokenCredential | undefined;
  /** Azure Resource Manager's base URL. `http://` is for loopback only. */
  readonly endpoint?: string | undefined;
  /** The base URL of the Retail Prices API. Default: Azure's own, in the public cloud only. */
  readonly pricesEndpoint?: string | undefined;
  /** Of the Compute API. Default: `2025-04-01`, and `2019-07-01` on Azure Stack Hub. */
  readonly apiVersion?: string | undefined;
  /** The path of an `azure.json`, which is read on first use. */
  readonly cloudConfig?: string | undefined;
  /** Default: `process.env`. */
  readonly env?: Readonly<Record<string, string | undefined>> | undefined;
  /** The tag that names a VM's pool, in place of `aks-managed-poolName` and `poolName`. */
  readonly poolTag?: string | undefined;
  /** By group name or id: what availability sets and standalone pools grow from. */
  readonly vmTemplates?: Readonly<Record<string, VmTemplate>> | undefined;
  /** Delete a VM's NICs and OS disk with it, even where they are set to stay. Default: false. */
  readonly deleteNicsAndOsDisk?: boolean | undefined;
}

export function checkAzureUrl(text: string, what: string): string {
  return checkEndpoint(text, what, {
    example: "https://management.azure.com",
    plainHttp: "refuse",
  });
}

export const PUBLIC_PRICES = "https://prices.azure.com";

export function checkPricesUrl(text: string): string {
  return checkEndpoint(text, "pricesEndpoint", { example: PUBLIC_PRICES, plainHttp: "allow" });
}

export function checkName(name: string, what: string): string {
  if (/^[\p{L}\p{N}\p{M}_.()-]+$/u.test(name) && !name.endsWith(".")) return name;
  throw invalidConfig(
    `${quote(name)} is not a valid Azure ${what}. Give it alone, without a path.`,
  );
}

export function checkVmBody(body: unknown, name: string): VmBody {
  if (isRecord(body) && isRecord(body.properties)) return body as VmBody;
  throw invalidConfig(
    `VM template ${quote(name)} must be an ARM virtual machine as on the wire, with "properties". The output of az and the SDK's models lack that level.`,
  );
}

export function isApiVersion(value: unknown): boolean {
  return typeof value === "string" && /^\d{4}-\d\d-\d\d(-preview)?$/.test(value);
}

const isText = (value: unknown): boolean => typeof value === "string" && value.trim() !== "";

const RULES: Record<keyof AzureOptions, Rule> = {
  subscriptionId: ["a string", isText],
  resourceGroups: ["a list of names", (value) => Array.isArray(value) && value.every(isText)],
  credential: ["a TokenCredential", (value) => hasMethods(value, "getToken")],
  endpoint: ["a URL, as a string", isText],
  pricesEndpoint: ["a URL, as a string", isText],
  apiVersion: ["a Compute API version, like 2025-04-01", isApiVersion],
  cloudConfig: ["the path of a file", isText],
  env: RULE.object,
  poolTag: ["the name of a tag", isText],
  vmTemplates: RULE.object,
  deleteNicsAndOsDisk: RULE.switch,
};

export function checkAzureOptions(options: AzureOptions): void {
  checkOptions(options, "azure()", RULES, "invalid-config");
  if (options.endpoint) checkAzureUrl(options.endpoint, "The Azure endpoint");
  if (options.pricesEndpoint) checkPricesUrl(options.pricesEndpoint);
  if (options.subscriptionId) checkName(options.subscriptionId, "subscription id");
  for (const name of options.resourceGroups ?? []) checkName(name, "resource group name");
  for (const [name, template] of Object.entries(options.vmTemplates ?? {})) {
    if (typeof template !== "function") checkVmBody(template, name);
  }
}
