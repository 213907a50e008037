import type { Logger } from "@nodegroups/core";
import { invalidConfig } from "@nodegroups/core/driver";
import { readText } from "@nodegroups/core/input";
import { quote } from "@nodegroups/core/internal";
import { checkRegion, type Env, type OciOptions } from "../config/options.js";
import { expandHome, type Profile, readProfile } from "../config/profile.js";
import type { Settings } from "../config/settings.js";
import { instancePrincipal, providerCredential } from "./sdk-provider.js";
import { type Credential, parseKey } from "./signature.js";
import { workloadIdentity } from "./workload-identity.js";

export async function loadCredential(
  auth: OciOptions["auth"],
  { method, env }: Settings,
  logger: Logger,
): Promise<Credential> {
  if (auth) return providerCredential(auth);
  if (method === "workload-identity") return workloadIdentity(env);
  if (method === "instance-principal") return providerCredential(await instancePrincipal());
  return profileCredential(await readProfile(env, logger), env);
}

async function profileCredential({ name, values }: Profile, env: Env): Promise<Credential> {
  const required = (key: string): string => {
    const value = values.get(key);
    if (value) return value;
    throw invalidConfig(`The ${name} has no ${key}. Add it, or run \`oci setup config\`.`);
  };
  const readFile = async (key: string): Promise<string> => {
    const path = required(key);
    if (path.includes("-----")) throw invalidConfig(`${key} in the ${name} must be a path.`);
    return (await readText(expandHome(path, env))).trim();
  };
  const region = checkRegion(values.get("region"), `region in the ${name}`);

  const type = values.get("authentication_type");
  if (type === "instance_principal") {
    const principal = await providerCredential(await instancePrincipal());
    const delegationToken = values.has("delegation_token_file")
      ? await readFile("delegation_token_file")
      : undefined;
    return {
      region: region ?? principal.region,
      signingKey: async (signal) => ({ ...(await principal.signingKey(signal)), delegationToken }),
    };
  }
  if (type && type !== "api_key" && type !== "security_token") {
    throw invalidConfig(
      `The ${name} has authentication_type ${quote(type)}. Only instance_principal is known; pass any other as the auth option.`,
    );
  }

  const pem = await readFile("key_file");
  const key = parseKey(pem, values.get("pass_phrase"), `key_file in the ${name}`);
  if (values.has("security_token_file")) {
    // `oci session refresh` rewrites the file.
    const token = (): Promise<string> => readFile("security_token_file");
    return { region, signingKey: async () => ({ keyId: `ST$${await token()}`, key }) };
  }
  const keyId = ["tenancy", "user", "fingerprint"].map(required).join("/");
  return { region, signingKey: async () => ({ keyId, key }) };
}
