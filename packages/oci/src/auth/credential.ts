import type { Logger } from "@nodegroups/core";
import { invalidConfig, quote, readText } from "@nodegroups/core/driver";
import { checkRegion, type OciOptions } from "../config/options.js";
import { expandHome, type Profile, readProfile } from "../config/profile.js";
import type { Settings } from "../config/settings.js";
import { followProxy, instancePrincipal } from "./instance-principal.js";
import { providerCredential } from "./sdk-provider.js";
import { type Credential, parseKey, type SigningKey } from "./signature.js";
import { workloadIdentity } from "./workload-identity.js";

export async function loadCredential(
  auth: OciOptions["auth"],
  settings: Settings,
  logger: Logger,
): Promise<Credential> {
  const { method, env } = settings;
  if (auth) {
    followProxy(auth.getProvider?.() ?? auth, settings);
    return providerCredential(auth, settings);
  }
  if (method === "workload-identity") return workloadIdentity(env);
  if (method === "instance-principal") return principalCredential(settings);
  return profileCredential(await readProfile(env, logger), settings);
}

async function principalCredential(settings: Settings): Promise<Credential> {
  return providerCredential(await instancePrincipal(settings), settings);
}

async function profileCredential(profile: Profile, settings: Settings): Promise<Credential> {
  const { name, values } = profile;
  const required = (key: string): string => {
    const value = values.get(key);
    if (value) return value;
    throw invalidConfig(`The ${name} has no ${key}. Add it, or run \`oci setup config\`.`);
  };
  const readFile = async (key: string): Promise<string> => {
    const path = required(key);
    if (path.includes("-----")) throw invalidConfig(`${key} in the ${name} must be a path.`);
    return (await readText(expandHome(path, settings.env))).trim();
  };
  const region = checkRegion(values.get("region"), `region in the ${name}`);

  const type = values.get("authentication_type");
  if (type === "instance_principal") {
    const principal = await principalCredential(settings);
    return {
      region: region ?? principal.region,
      signingKey: async (signal, rejected) => ({
        ...(await principal.signingKey(signal, rejected)),
        delegationToken: values.has("delegation_token_file")
          ? await readFile("delegation_token_file")
          : undefined,
      }),
    };
  }
  if (type && type !== "api_key" && type !== "security_token") {
    throw invalidConfig(
      `The ${name} has authentication_type ${quote(type)}. Only instance_principal is known; pass any other as the auth option.`,
    );
  }

  const passphrase = values.get("pass_phrase") ?? values.get("passphrase");
  const readKey = async (): Promise<SigningKey["key"]> =>
    parseKey(await readFile("key_file"), passphrase, `key_file in the ${name}`);
  let key = await readKey();
  const user = values.has("security_token_file")
    ? undefined
    : ["tenancy", "user", "fingerprint"].map(required).join("/");
  return {
    region,
    async signingKey(_signal, rejected) {
      // `oci session refresh` rewrites the token, and `oci session authenticate` the key as well.
      if (rejected) key = await readKey();
      return { keyId: user ?? `ST$${await readFile("security_token_file")}`, key };
    },
  };
}
