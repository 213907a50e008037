import { invalidConfig } from "@nodegroups/core/driver";
import { nearest, quote } from "@nodegroups/core/internal";
import { checkEndpoint } from "../options.js";
import { readFields, type Settings } from "./settings.js";

export interface Cloud {
  readonly endpoint: string;
  /** The audience of tokens, which moves with the cloud and not with an overridden endpoint. */
  readonly scope: string;
  readonly authority: string;
}

const cloud = (host: string, authority: string): Cloud => ({
  endpoint: `https://${host}`,
  scope: `https://${host}/.default`,
  authority: `https://${authority}`,
});

const PUBLIC = cloud("management.azure.com", "login.microsoftonline.com");
const GOVERNMENT = cloud("management.usgovcloudapi.net", "login.microsoftonline.us");
const STACK = "AzureStackCloud";

const CLOUDS: Readonly<Record<string, Cloud>> = {
  AzurePublicCloud: PUBLIC,
  AzureCloud: PUBLIC,
  AzureUSGovernment: GOVERNMENT,
  AzureUSGovernmentCloud: GOVERNMENT,
  AzureChinaCloud: cloud("management.chinacloudapi.cn", "login.chinacloudapi.cn"),
};

export function isKnownAuthority(authority: string): boolean {
  return Object.values(CLOUDS).some((known) => known.authority === authority);
}

async function stackCloud(settings: Settings): Promise<Cloud> {
  const path = settings.required("environmentFile", `${STACK} needs the file of its endpoints`);
  const fields = await readFields(path);
  const url = (key: string): string =>
    checkEndpoint(String(fields.get(key.toLowerCase())), `${key} in ${path}`);
  const endpoint = url("resourceManagerEndpoint");
  const audience = fields.get("tokenaudience");
  const resource = typeof audience === "string" && audience ? audience : endpoint;
  return {
    endpoint,
    scope: `${resource.replace(/\/$/, "")}/.default`,
    authority: url("activeDirectoryEndpoint"),
  };
}

async function namedCloud(name: string, settings: Settings): Promise<Cloud> {
  if (name.toLowerCase() === STACK.toLowerCase()) return stackCloud(settings);
  const found = Object.entries(CLOUDS).find(([key]) => key.toLowerCase() === name.toLowerCase());
  if (found) return found[1];
  const meant = nearest(name, [...Object.keys(CLOUDS), STACK]);
  throw invalidConfig(`There is no Azure cloud ${quote(name)}. Did you mean ${meant}?`);
}

export async function cloudOf(settings: Settings, override: string | undefined): Promise<Cloud> {
  const endpoint = override && checkEndpoint(override, "The Azure endpoint");
  const name = settings.text("cloud");
  const base = name
    ? await namedCloud(name, settings)
    : (Object.values(CLOUDS).find((known) => known.endpoint === endpoint) ?? PUBLIC);
  return { ...base, endpoint: endpoint ?? base.endpoint };
}
