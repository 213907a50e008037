import type { Logger } from "@nodegroups/core";
import {
  inputName,
  invalidConfig,
  isRecord,
  type ProxyEnv,
  parseDocuments,
  readText,
  withProcessProxies,
} from "@nodegroups/core/driver";
import type { AzureOptions } from "../options.js";

interface Source {
  /** Keys of azure.json. A variable beats a key, and an earlier name a later one. */
  readonly keys: readonly string[];
  readonly env: readonly string[];
}

const from = (keys: string, ...env: string[]): Source => ({
  keys: keys ? keys.split(" ") : [],
  env,
});

const SOURCES = {
  cloud: from("cloud", "ARM_CLOUD"),
  location: from("location", "LOCATION"),
  resourceGroup: from("resourceGroup", "ARM_RESOURCE_GROUP"),
  subscriptionId: from("subscriptionId", "ARM_SUBSCRIPTION_ID"),
  tenantId: from("tenantId", "AZURE_TENANT_ID", "ARM_TENANT_ID"),
  clientId: from("aadClientId", "AZURE_CLIENT_ID", "ARM_CLIENT_ID"),
  clientSecret: from("aadClientSecret", "AZURE_CLIENT_SECRET", "ARM_CLIENT_SECRET"),
  certificatePath: from("aadClientCertPath", "ARM_CLIENT_CERT_PATH"),
  certificatePassword: from("aadClientCertPassword", "ARM_CLIENT_CERT_PASSWORD"),
  managedIdentity: from("useManagedIdentityExtension", "ARM_USE_MANAGED_IDENTITY_EXTENSION"),
  userAssignedIdentity: from("userAssignedIdentityID", "ARM_USER_ASSIGNED_IDENTITY_ID"),
  workloadIdentity: from(
    "useWorkloadIdentityExtension useFederatedWorkloadIdentityExtension",
    "ARM_USE_WORKLOAD_IDENTITY_EXTENSION",
    "ARM_USE_FEDERATED_WORKLOAD_IDENTITY_EXTENSION",
  ),
  tokenFile: from("aadFederatedTokenFile", "AZURE_FEDERATED_TOKEN_FILE"),
  forceDelete: from("enableForceDelete", "AZURE_ENABLE_FORCE_DELETE"),
  labelPredictions: from(
    "enableLabelPredictionsOnTemplate",
    "AZURE_ENABLE_LABEL_PREDICTIONS_ON_TEMPLATE",
  ),
  endpoint: from("resourceManagerEndpoint"),
  notStack: from("disableAzureStackCloud"),
  identitySystem: from("identitySystem"),
  hostedSubscription: from("hostedSubscriptionID", "HOSTED_SUBSCRIPTION_ID"),
  hostedResourceGroup: from("hostedResourceGroup", "HOSTED_RESOURCE_GROUP"),
  hostedEndpoint: from("hostedResourceProxyURL", "HOSTED_RESOURCE_PROXY_URL"),
  userAgentSuffix: from("", "AZURE_CLUSTER_AUTOSCALER_USER_AGENT_SUFFIX"),
  // Our own, so that the command line has them too.
  apiVersion: from("computeApiVersion", "AZURE_COMPUTE_API_VERSION"),
  deleteNicsAndOsDisk: from("deleteNicsAndOsDisk", "AZURE_DELETE_NICS_AND_OS_DISK"),
  pricesEndpoint: from("pricesEndpoint", "AZURE_PRICES_ENDPOINT"),
  environmentFile: from("", "AZURE_ENVIRONMENT_FILEPATH"),
  authorityHost: from("", "AZURE_AUTHORITY_HOST"),
  metadataHost: from("", "AZURE_POD_IDENTITY_AUTHORITY_HOST"),
  cliFolder: from("", "AZURE_CONFIG_DIR"),
  home: from("", "USERPROFILE", "HOME"),
};

const WITHOUT_EFFECT: readonly (readonly [Source, why: string])[] = [
  [from("vmType", "ARM_VM_TYPE"), "the kind of group is decided for each node"],
  [
    from(
      "vmssCacheTTL vmssCacheTTLInSeconds vmssVmsCacheTTL vmssVirtualMachinesCacheTTLInSeconds",
      "AZURE_VMSS_CACHE_TTL",
      "AZURE_VMSS_CACHE_TTL_IN_SECONDS",
      "AZURE_VMSS_VMS_CACHE_TTL",
      "AZURE_VMSS_VMS_CACHE_TTL_IN_SECONDS",
    ),
    "each refresh lists the groups and rereads those that changed",
  ],
  [
    from(
      "vmssVmsCacheJitter getVmssSizeRefreshPeriod strictCacheUpdates",
      "AZURE_VMSS_VMS_CACHE_JITTER",
      "AZURE_GET_VMSS_SIZE_REFRESH_PERIOD",
      "AZURE_STRICT_CACHE_UPDATES",
    ),
    "rereads are spread out, and a size changes only once Azure has accepted it",
  ],
  [
    from("enableDetailedCSEMessage", "AZURE_ENABLE_DETAILED_CSE_MESSAGE"),
    "the output of a boot script is never repeated, since it may hold secrets",
  ],
  [
    from(
      "enableVmssFlex enableVmssFlexNodes",
      "AZURE_ENABLE_VMSS_FLEX",
      "AZURE_ENABLE_VMSS_FLEX_NODES",
    ),
    "Flexible scale sets always work",
  ],
  [from("enableVMSSEtag", "AZURE_ENABLE_VMSS_ETAG"), "size writes always carry the ETag"],
  [
    from("enableDynamicInstanceList", "AZURE_ENABLE_DYNAMIC_INSTANCE_LIST"),
    "sizes always come from the SKU API",
  ],
  [
    from("enableFastDeleteOnFailedProvisioning", "AZURE_ENABLE_FAST_DELETE_ON_FAILED_PROVISIONING"),
    "a VM that failed to come up is always reported",
  ],
  [
    from(
      "enableVMsAgentPool armBaseURLForAPClient",
      "AZURE_ENABLE_VMS_AGENT_POOLS",
      "ARM_BASE_URL_FOR_AP_CLIENT",
    ),
    "AKS VM pools are found as read-only standalone pools",
  ],
  [
    from(
      "deployment deploymentParameters maxDeploymentsCount",
      "ARM_DEPLOYMENT",
      "AZURE_MAX_DEPLOYMENT_COUNT",
    ),
    "availability sets grow from a VM template",
  ],
];

type Setting = keyof typeof SOURCES;

/** A file's one object, by lower-case key, as Go reads JSON. */
export async function readFields(path: string): Promise<ReadonlyMap<string, unknown>> {
  const name = inputName(path);
  const [document = {}, ...others] = await parseDocuments(await readText(path), name);
  if (!isRecord(document) || others.length > 0) {
    throw invalidConfig(`${name} must hold one JSON or YAML object of settings.`);
  }
  return new Map(Object.entries(document).map(([key, value]) => [key.toLowerCase(), value]));
}

/** Cluster Autoscaler's azure.json and variables. Messages name a setting, never its value. */
export class Settings {
  readonly #fields: ReadonlyMap<string, unknown>;
  readonly #file: string;
  readonly #env: NonNullable<AzureOptions["env"]>;

  static async load({ cloudConfig, env = process.env }: AzureOptions): Promise<Settings> {
    const fields = cloudConfig ? await readFields(cloudConfig) : new Map();
    return new Settings(fields, inputName(cloudConfig ?? ""), env);
  }

  private constructor(
    fields: ReadonlyMap<string, unknown>,
    file: string,
    env: NonNullable<AzureOptions["env"]>,
  ) {
    this.#fields = fields;
    this.#file = file;
    this.#env = env;
  }

  text(setting: Setting): string | undefined {
    const [found] = this.#given(SOURCES[setting]);
    if (!found) return undefined;
    if (typeof found.value === "object") throw invalidConfig(`${found.name} must be a string.`);
    return String(found.value).trim();
  }

  flag(setting: Setting, byDefault = false): boolean {
    const [found] = this.#given(SOURCES[setting]);
    if (!found) return byDefault;
    const text = String(found.value).trim();
    if (/^(1|t|true)$/i.test(text)) return true;
    if (/^(0|f|false)$/i.test(text)) return false;
    throw invalidConfig(`${found.name} must be true or false.`);
  }

  required(setting: Setting, why: string): string {
    const value = this.text(setting);
    if (value) return value;
    const { keys, env } = SOURCES[setting];
    const inFile = keys[0] ? `${keys[0]} in azure.json (--cloud-config), or ` : "";
    throw invalidConfig(`${why}. Set ${inFile}the variable ${env[0]}.`);
  }

  proxyEnv(): ProxyEnv {
    return withProcessProxies(this.#env);
  }

  /** For variables that an SDK reads by itself, so that the `env` option cannot carry them. */
  requireInProcess(names: readonly string[]): void {
    const name = names.find((one) => this.#env[one] && this.#env[one] !== process.env[one]);
    if (!name) return;
    throw invalidConfig(
      `${name} works only as a variable of the process, not in the env option. Set it there, or pass a credential.`,
    );
  }

  warnOfUnused(logger: Logger): void {
    for (const [source, why] of WITHOUT_EFFECT) {
      for (const { setting, name } of this.#given(source)) {
        logger.warn({ cloud: "azure", setting }, `${name} has no effect: ${why}`);
      }
    }
  }

  #given({ keys, env }: Source): { setting: string; name: string; value: unknown }[] {
    return [
      ...env.map((setting) => ({ setting, name: setting, value: this.#env[setting] })),
      ...keys.map((setting) => ({
        setting,
        name: `${setting} in ${this.#file}`,
        value: this.#fields.get(setting.toLowerCase()),
      })),
    ].filter(({ value }) => (typeof value === "string" ? value.trim() : (value ?? "")) !== "");
  }
}
