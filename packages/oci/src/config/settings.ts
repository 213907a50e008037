import type { Logger } from "@nodegroups/core";
import { invalidConfig, nearest, quote, unquote } from "@nodegroups/core/driver";
import { type Network, network } from "../api/network.js";
import { readIni, type Section } from "./ini.js";
import { baseUrl, checkRegion, type Env, type OciOptions } from "./options.js";
import { expandHome } from "./profile.js";

/** The options, with upstream's file and then its variables filling the gaps. */
export interface Settings {
  readonly env: Env;
  readonly method: "workload-identity" | "instance-principal" | "config-file";
  /** A region that beats the credential's own. */
  readonly region: string | undefined;
  readonly containerEngine: string | undefined;
  readonly compute: string | undefined;
  readonly prices: string | undefined;
  readonly limits: string | undefined;
  readonly autoscaling: string | undefined;
  /** Where an instance principal gets its certificate, and its token. */
  readonly metadata: string | undefined;
  readonly tokenService: string | undefined;
  readonly network: Network;
}

const OWN_COMPARTMENT = "each pool's own compartment is used";
const CALLERS_PACE = "whoever calls refresh() sets the pace, as serve does";
const NO_MARKS = "lookups cost no call, so Nodes are never annotated";

const IDLE_KEYS: ReadonlyMap<string, string> = new Map([
  ["compartment-id", OWN_COMPARTMENT],
  ["refresh-interval", CALLERS_PACE],
  ["use-non-member-annotation", NO_MARKS],
]);
const KEYS = ["region", "use-instance-principals", ...IDLE_KEYS.keys()];
const IDLE_VARIABLES = {
  OCI_COMPARTMENT_ID: OWN_COMPARTMENT,
  OCI_REFRESH_INTERVAL: CALLERS_PACE,
  OCI_USE_NON_POOL_MEMBER_ANNOTATION: NO_MARKS,
  DECREASE_TARGET_CHECK_VIA_COMPUTE: "a size is never lowered below the instances that exist",
  OCI_CUSTOM_CLIENT_TIMEOUT: "the requestTimeoutMs option limits each request",
  OCI_SDK_DEFAULT_RETRY_ENABLED: "a request is retried only where that is safe",
};

export async function loadSettings(options: OciOptions, logger: Logger): Promise<Settings> {
  const { cloudConfig: path, endpoints, env = process.env } = options;
  const file: Section = path ? await readGlobal(expandHome(path, env)) : new Map();
  const variable = (name: string): boolean | undefined => flag(env[name], name);
  const endpoint = (name: string): string | undefined => baseUrl(env[name], name);
  const unsigned = (name: string): string | undefined => baseUrl(env[name], name, "allow");
  const method = (): Settings["method"] => {
    if (variable("OCI_USE_WORKLOAD_IDENTITY")) return "workload-identity";
    const principal =
      flag(file.get("use-instance-principals"), `use-instance-principals in ${path}`) ??
      (variable("OCI_USE_INSTANCE_PRINCIPAL") || variable("OKE_USE_INSTANCE_PRINCIPAL"));
    return principal ? "instance-principal" : "config-file";
  };
  const settings: Settings = {
    env,
    method: method(),
    region: options.region ?? checkRegion(file.get("region"), `region in ${path}`),
    containerEngine: endpoints?.containerEngine ?? endpoint("OKE_HOST_OVERRIDE"),
    compute: endpoints?.compute ?? endpoint("OCI_COMPUTE_HOST_OVERRIDE"),
    prices: endpoints?.prices ?? unsigned("OCI_PRICES_HOST_OVERRIDE"),
    limits: endpoints?.limits ?? endpoint("OCI_LIMITS_HOST_OVERRIDE"),
    autoscaling: endpoints?.autoscaling ?? endpoint("OCI_AUTOSCALING_HOST_OVERRIDE"),
    metadata: unsigned("OCI_METADATA_BASE_URL"),
    tokenService: endpoint("OCI_SDK_AUTH_CLIENT_REGION_URL"),
    network: network(env),
  };

  for (const setting of file.keys()) {
    if (KEYS.includes(setting) && !IDLE_KEYS.has(setting)) continue;
    const why = IDLE_KEYS.get(setting) ?? `it is unknown, and nearest to ${nearest(setting, KEYS)}`;
    logger.warn({ setting }, `${setting} in ${path} has no effect: ${why}.`);
  }
  for (const [setting, why] of Object.entries(IDLE_VARIABLES)) {
    if (env[setting]) logger.warn({ setting }, `${setting} has no effect: ${why}.`);
  }
  return settings;
}

/** Upstream's dialect has quotes, trailing comments and section names in any case. */
async function readGlobal(path: string): Promise<Section> {
  const sections = [...(await readIni(path, switchAlone))];
  const global = sections.filter(([name]) => name.toLowerCase() === "global");
  if (global.length === 0 && sections.length > 0) {
    throw invalidConfig(
      `${path} has no [Global] section. If it holds OCI profiles, name it in OCI_CONFIG_FILE instead.`,
    );
  }
  const entries = global.flatMap(([, section]) => [...section]);
  return new Map(entries.map(([key, value]) => [key, unquote(value.replace(/[#;].*/s, ""))]));
}

/** A switch with no value is on. */
function switchAlone(line: string): readonly [string, string] | undefined {
  const key = /^(use-[\w-]+)\s*(?:[#;].*)?$/i.exec(line)?.[1];
  return key ? [key, "true"] : undefined;
}

function flag(value: string | undefined, source: string): boolean | undefined {
  const word = unquote(value ?? "");
  if (word === "") return undefined;
  if (/^(true|yes|on|1)$/i.test(word)) return true;
  if (/^(false|no|off|0)$/i.test(word)) return false;
  throw invalidConfig(`${source} is ${quote(word)}. Set it to true or false.`);
}
