import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import type { Logger } from "@nodegroups/core";
import { invalidConfig, quote } from "@nodegroups/core/driver";
import { readIni, type Section } from "./ini.js";
import type { Env } from "./options.js";

export interface Profile {
  /** The profile and its file, for messages. */
  readonly name: string;
  readonly values: Section;
}

/** Oracle's Go SDK fills a profile's gaps from Terraform's variables. */
const VARIABLES = {
  tenancy: "TF_VAR_tenancy_ocid",
  user: "TF_VAR_user_ocid",
  fingerprint: "TF_VAR_fingerprint",
  key_file: "TF_VAR_private_key_path",
  region: "TF_VAR_region",
};
const MISTYPED = /^(?:user|tenancy|fingerprint|key_file|region|pass_?phrase)\s*[\s:=]\s*\S/i;

/** An injected environment without a home has none: the real user's files stay out of it. */
export function expandHome(path: string, env: Env): string {
  if (!/^~[\\/]/.test(path)) return path;
  const home = env.HOME || env.USERPROFILE || (env === process.env ? homedir() : undefined);
  if (home) return join(home, path.slice(2));
  throw invalidConfig(`Cannot find ${path}, since HOME is not set. Set it, or give a full path.`);
}

/** A profile of the OCI config file, over the values of `[DEFAULT]`, over Terraform's variables. */
export async function readProfile(env: Env, logger: Logger): Promise<Profile> {
  const variables = fromVariables(env);
  const path = findFile(env, logger);
  if (variables.has("key_file") && !(path && existsSync(path))) {
    return { name: "profile made of TF_VAR_ variables", values: variables };
  }
  if (!path) {
    throw invalidConfig(
      "Found no OCI credentials. Create ~/.oci/config with `oci setup config`, or set " +
        "OCI_CONFIG_FILE, OCI_USE_WORKLOAD_IDENTITY=true or OCI_USE_INSTANCE_PRINCIPAL=true.",
    );
  }
  // The Go SDK passes over any line that it cannot read. We do unless it was meant as a setting.
  const profiles = await readIni(path, (line) => (MISTYPED.test(line) ? undefined : "skip"));
  const name = env.OCI_CLI_PROFILE || "DEFAULT";
  const profile = profiles.get(name);
  if (!profile) {
    const others = [...profiles.keys()].map(quote).join(", ") || "none";
    throw invalidConfig(
      `${path} has no profile ${quote(name)}. Set OCI_CLI_PROFILE to one that it has: ${others}.`,
    );
  }
  return {
    name: `profile ${quote(name)} of ${path}`,
    values: new Map([...variables, ...(profiles.get("DEFAULT") ?? []), ...profile]),
  };
}

function fromVariables(env: Env): Section {
  const values = new Map<string, string>();
  for (const [key, name] of Object.entries(VARIABLES)) if (env[name]) values.set(key, env[name]);
  if (env.OCI_REGION) values.delete("region");
  return values;
}

/** In the order of Oracle's SDKs, so that an existing deployment keeps its identity. */
function findFile(env: Env, logger: Logger): string | undefined {
  const hasHome = env.HOME || env.USERPROFILE || env === process.env;
  const inHome = (path: string): string | undefined =>
    hasHome && existsSync(expandHome(path, env)) ? expandHome(path, env) : undefined;
  const named = env.OCI_CONFIG_FILE ? expandHome(env.OCI_CONFIG_FILE, env) : undefined;
  const path =
    inHome("~/.oci/config") ??
    (named && existsSync(named) ? named : (inHome("~/.oraclebmc/config") ?? named));
  if (named && named !== path) {
    logger.warn({ setting: "OCI_CONFIG_FILE" }, `OCI_CONFIG_FILE has no effect: ${path} is used.`);
  }
  return path;
}
