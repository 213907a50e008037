import type { TokenCredential } from "@azure/identity";
import { invalidConfig } from "@nodegroups/core/driver";
import { isLoopback } from "@nodegroups/core/input";
import {
  checkOptions,
  hasMethods,
  isRecord,
  quote,
  RULE,
  type Rule,
} from "@nodegroups/core/internal";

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
  /** The path of an `azure.json`, which is read on first use. */
  readonly cloudConfig?: string | undefined;
  /** Default: `process.env`. */
  readonly env?: Readonly<Record<string, string | undefined>> | undefined;
  /** The tag that names a VM's pool, in place of `aks-managed-poolName` and `poolName`. */
  readonly poolTag?: string | undefined;
  /** By group name or id: what availability sets and standalone pools grow from. */
  readonly vmTemplates?: Readonly<Record<string, VmTemplate>> | undefined;
}

/** A URL that credentials may be sent to. It is never quoted, since it could hold a password. */
export function checkEndpoint(text: string, what: string): string {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password || url.search) {
    throw invalidConfig(`${what} must be a base URL, like https://management.azure.com.`);
  }
  if (url.protocol === "http:" && !isLoopback(url.hostname)) {
    throw invalidConfig(`${what} must use https://. Plain http:// is for loopback only.`);
  }
  return `${url.origin}${url.pathname}`.replace(/\/+$/, "");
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

const isText = (value: unknown): boolean => typeof value === "string" && value.trim() !== "";

const RULES: Record<keyof AzureOptions, Rule> = {
  subscriptionId: ["a string", isText],
  resourceGroups: ["a list of names", (value) => Array.isArray(value) && value.every(isText)],
  credential: ["a TokenCredential", (value) => hasMethods(value, "getToken")],
  endpoint: ["a URL, as a string", isText],
  cloudConfig: ["the path of a file", isText],
  env: RULE.object,
  poolTag: ["the name of a tag", isText],
  vmTemplates: RULE.object,
};

export function checkAzureOptions(options: AzureOptions): void {
  checkOptions(options, "azure()", RULES, "invalid-config");
  if (options.endpoint) checkEndpoint(options.endpoint, "The Azure endpoint");
  if (options.subscriptionId) checkName(options.subscriptionId, "subscription id");
  for (const name of options.resourceGroups ?? []) checkName(name, "resource group name");
  for (const [name, template] of Object.entries(options.vmTemplates ?? {})) {
    if (typeof template !== "function") checkVmBody(template, name);
  }
}
