import { type Call, invalidConfig, nearest, quote } from "@nodegroups/core/driver";
import { DEFAULT_VERSION, STACK_VERSION } from "../arm/versions.js";
import { type AzureOptions, checkAzureUrl, isApiVersion } from "../options.js";
import { type Addresses, addressesAt, addressesInFile } from "./custom-clouds.js";
import type { Settings } from "./settings.js";

export interface Cloud extends Addresses {
  readonly apiVersion: string;
}

const cloud = (host: string, authority: string): Addresses => ({
  endpoint: `https://${host}`,
  scope: `https://${host}/.default`,
  authority: `https://${authority}`,
});

const PUBLIC = cloud("management.azure.com", "login.microsoftonline.com");
const GOVERNMENT = cloud("management.usgovcloudapi.net", "login.microsoftonline.us");
const STACK = "AzureStackCloud";

const CLOUDS: Readonly<Record<string, Addresses>> = {
  AzurePublicCloud: PUBLIC,
  AzureCloud: PUBLIC,
  AzureUSGovernment: GOVERNMENT,
  AzureUSGovernmentCloud: GOVERNMENT,
  AzureChinaCloud: cloud("management.chinacloudapi.cn", "login.chinacloudapi.cn"),
};

export function isKnownAuthority(authority: string): boolean {
  return Object.values(CLOUDS).some((known) => known.authority === authority);
}

/** Told without a request, by the cloud's name or else its endpoint. */
export function isPublicCloud(settings: Settings, override: string | undefined): boolean {
  return knownCloud(settings, override) === PUBLIC;
}

function knownCloud(settings: Settings, override: string | undefined): Addresses | undefined {
  const name = settings.text("cloud")?.toLowerCase();
  if (name) return Object.entries(CLOUDS).find(([key]) => key.toLowerCase() === name)?.[1];
  const given = override ?? settings.text("endpoint");
  const endpoint = given && checkAzureUrl(given, "The Azure endpoint");
  return Object.values(CLOUDS).find((one) => one.endpoint === endpoint) ?? PUBLIC;
}

function isStack(settings: Settings): boolean {
  return settings.text("cloud")?.toLowerCase() === STACK.toLowerCase();
}

/** In the cloud controller's order: Azure Stack's file, then `resourceManagerEndpoint`, the name. */
async function addressesOf(
  settings: Settings,
  override: string | undefined,
  call: Call,
): Promise<Addresses> {
  const name = settings.text("cloud");
  const given = settings.text("endpoint");
  if (isStack(settings) && (settings.text("environmentFile") || !given)) {
    const why = `${STACK} needs resourceManagerEndpoint in azure.json, or the file of its endpoints`;
    return addressesInFile(settings.required("environmentFile", why));
  }
  const endpoint = given && checkAzureUrl(given, "resourceManagerEndpoint");
  const known = knownCloud(settings, override);
  if (known) return { ...known, endpoint: endpoint ?? known.endpoint };
  if (endpoint) return addressesAt(endpoint, settings, call);
  const meant = nearest(name ?? "", [...Object.keys(CLOUDS), STACK]);
  throw invalidConfig(`There is no Azure cloud ${quote(name ?? "")}. Did you mean ${meant}?`);
}

function apiVersionOf(settings: Settings): string {
  const given = settings.text("apiVersion");
  if (!given)
    return isStack(settings) && !settings.flag("notStack") ? STACK_VERSION : DEFAULT_VERSION;
  if (isApiVersion(given)) return given;
  throw invalidConfig(
    `computeApiVersion (AZURE_COMPUTE_API_VERSION) must be a version, like ${DEFAULT_VERSION}.`,
  );
}

export async function cloudOf(
  settings: Settings,
  options: AzureOptions,
  call: Call,
): Promise<Cloud> {
  const given = options.endpoint ?? settings.text("hostedEndpoint");
  const override = given && checkAzureUrl(given, "The Azure endpoint");
  const apiVersion = options.apiVersion ?? apiVersionOf(settings);
  const addresses = await addressesOf(settings, override, call);
  return { ...addresses, endpoint: override ?? addresses.endpoint, apiVersion };
}
