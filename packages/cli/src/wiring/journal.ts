import { access, constants, mkdir } from "node:fs/promises";
import { homedir } from "node:os";
import { isAbsolute, join } from "node:path";
import { fileJournal, type Journal } from "@nodegroups/core";
import { invalidConfig } from "@nodegroups/core/driver";
import { quote, unquote } from "@nodegroups/core/internal";
import type { Context } from "../command.js";
import type { ClusterFlags } from "../flags/common.js";
import type { SafetyFlags } from "../flags/writes.js";
import { loadCluster } from "./cluster.js";

type Flags = SafetyFlags & ClusterFlags & { readonly demo?: boolean; readonly dryRun?: boolean };

/** The journal that the flags name, or the default one. A dry run creates nothing. */
export async function openJournal(context: Context, flags: Flags): Promise<Journal | undefined> {
  const given = flags.journal === undefined ? undefined : unquote(flags.journal);
  if (flags.demo || given === "none") return undefined;
  if (given === undefined) return defaultJournal(context, flags);
  const configMap = configMapOf(given);
  if (configMap) {
    const cluster = await loadCluster(context, flags);
    const { configMapJournal } = await import("@nodegroups/kubernetes");
    return configMapJournal(cluster, configMap);
  }
  const directory = given.replace(/^~(?=[\\/]|$)/, () => context.env.HOME || homedir());
  const cause = await whyUnwritable(directory, flags);
  if (!cause) return fileJournal(directory);
  throw invalidConfig(
    `--journal ${quote(given)} is no directory that this user can write to (${cause}). Name another, configmap:NAMESPACE/NAME, or none.`,
  );
}

/** Undefined if `--journal` names another kind of place. */
export function configMapOf(flag: string): { namespace: string; name: string } | undefined {
  const given = unquote(flag);
  if (!/^configmap:/i.test(given)) return undefined;
  const [namespace, name, ...more] = given.slice("configmap:".length).split("/");
  if (namespace && name && more.length === 0) return { namespace, name };
  throw invalidConfig(`--journal ${quote(given)} must be like configmap:NAMESPACE/NAME.`);
}

async function defaultJournal(
  { env, logger }: Context,
  flags: Flags,
): Promise<Journal | undefined> {
  // The XDG specification has a relative path ignored.
  const state = isAbsolute(env.XDG_STATE_HOME ?? "") ? env.XDG_STATE_HOME : undefined;
  const directory = join(state ?? join(env.HOME || homedir(), ".local", "state"), "nodegroups");
  const cause = await whyUnwritable(directory, flags);
  if (!cause)
    return flags.dryRun && !(await exists(directory)) ? undefined : fileJournal(directory);
  logger.warn(
    {},
    `There is no journal, because ${quote(directory)} cannot be written (${cause}). A restart or another run soon after a write is then unsafe. Give --journal.`,
  );
  return undefined;
}

function exists(path: string): Promise<boolean> {
  return access(path).then(
    () => true,
    () => false,
  );
}

async function whyUnwritable(directory: string, { dryRun }: Flags): Promise<string | undefined> {
  if (dryRun) return undefined;
  try {
    await mkdir(directory, { recursive: true, mode: 0o700 });
    await access(directory, constants.W_OK);
    return undefined;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code ?? "unknown error";
  }
}
