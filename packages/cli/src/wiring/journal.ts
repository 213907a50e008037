import { access, constants, mkdir } from "node:fs/promises";
import { homedir } from "node:os";
import { isAbsolute, join } from "node:path";
import { fileJournal, type Journal, NodeGroupsError } from "@nodegroups/core";
import { invalidConfig } from "@nodegroups/core/driver";
import { quote, unquote } from "@nodegroups/core/internal";
import type { Context } from "../command.js";
import type { ClusterFlags } from "../flags/common.js";
import type { SafetyFlags } from "../flags/writes.js";
import { chartJournal } from "./chart-journal.js";
import { type Cluster, clusterIfAny, loadCluster } from "./cluster.js";

export type JournalFlags = SafetyFlags &
  ClusterFlags & { readonly demo?: boolean; readonly dryRun?: boolean };

interface ConfigMapName {
  readonly namespace: string;
  readonly name: string;
}

/** A colon before any slash, unless it ends a Windows drive, or kubectl's way to name a ConfigMap. */
const LIKE_A_SCHEME = /^(?![a-z]:[\\/])[^\\/]*:|^(cm|config-?maps?)([\s/=;]|$)/i;

/**
 * The journal that the flags name. By default it is that of the Helm chart in the cluster, or else
 * a directory of the user's. A dry run creates nothing.
 */
export async function openJournal(
  context: Context,
  flags: JournalFlags,
): Promise<Journal | undefined> {
  const given = flags.journal === undefined ? undefined : unquote(flags.journal);
  const configMap = configMapOf(given ?? "");
  if (flags.demo || given?.toLowerCase() === "none") return undefined;
  if (given === undefined) {
    return (await clusterJournal(context, flags)) ?? localJournal(context, flags);
  }
  if (configMap) return openConfigMap(await loadCluster(context, flags), configMap);
  const directory = given.replace(/^~(?=[\\/]|$)/, () => context.env.HOME || homedir());
  const cause = await whyUnwritable(directory, flags);
  if (!cause) return fileJournal(directory);
  throw invalidConfig(
    `--journal ${quote(given)} is no directory that this user can write to (${cause}). Name another, configmap:NAMESPACE/NAME, or none.`,
  );
}

/**
 * The same journal, for a command that only reads the marks of parked VMs. It creates nothing, and
 * the command goes on if the journal cannot be reached.
 */
export async function journalToRead(
  context: Context,
  flags: JournalFlags & { readonly cluster?: boolean },
): Promise<Journal | undefined> {
  const reading = { ...flags, dryRun: true };
  const isInCluster = configMapOf(flags.journal ?? "") !== undefined;
  if (flags.demo || (isInCluster && flags.cluster === false)) return undefined;
  try {
    if (flags.journal !== undefined) return await openJournal(context, reading);
    const charts = flags.cluster === false ? undefined : await chartsJournal(context, flags);
    return charts ?? (await localJournal(context, reading));
  } catch (error) {
    if (!(error instanceof NodeGroupsError)) throw error;
    const level = flags.journal === undefined ? "debug" : "warn";
    context.logger[level]({}, `A parked VM will pass for a stopped one. ${error.message}`);
    return undefined;
  }
}

export function namesDirectory(flag: string): boolean {
  return flag.toLowerCase() !== "none" && !LIKE_A_SCHEME.test(flag);
}

/** Undefined if `--journal` names another kind of place. Throws for a mistyped ConfigMap. */
export function configMapOf(flag: string): ConfigMapName | undefined {
  const given = unquote(flag);
  const [, namespace, name] = /^configmap:([^/]+)\/([^/]+)$/i.exec(given) ?? [];
  if (namespace && name) return { namespace, name };
  if (!LIKE_A_SCHEME.test(given)) return undefined;
  throw invalidConfig(
    `--journal ${quote(given)} must be like configmap:NAMESPACE/NAME. For a directory of that name, put ./ before it.`,
  );
}

async function openConfigMap(cluster: Cluster, name: ConfigMapName): Promise<Journal> {
  const { configMapJournal } = await import("@nodegroups/kubernetes");
  return configMapJournal(cluster, name);
}

async function chartsJournal(context: Context, flags: JournalFlags): Promise<Journal | undefined> {
  const cluster = await clusterIfAny(context, flags);
  if (!cluster) return undefined;
  context.progress.update("Looking for the Helm chart's journal");
  const configMap = configMapOf((await chartJournal(context, cluster)) ?? "");
  return configMap && openConfigMap(cluster, configMap);
}

async function clusterJournal(context: Context, flags: JournalFlags): Promise<Journal | undefined> {
  try {
    return await chartsJournal(context, flags);
  } catch (error) {
    // A dry run sends nothing, so it is safe with any journal.
    if (!flags.dryRun || !(error instanceof NodeGroupsError)) throw error;
    context.logger.warn({}, `A real run would stop here. ${error.message}`);
    return undefined;
  }
}

async function localJournal(
  { env, logger }: Context,
  flags: JournalFlags,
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

async function whyUnwritable(
  directory: string,
  { dryRun }: JournalFlags,
): Promise<string | undefined> {
  if (dryRun) return undefined;
  try {
    await mkdir(directory, { recursive: true, mode: 0o700 });
    await access(directory, constants.W_OK);
    return undefined;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code ?? "unknown error";
  }
}
