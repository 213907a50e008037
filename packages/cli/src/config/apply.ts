import { NodeGroupsError } from "@nodegroups/core";
import { nearest, quote } from "@nodegroups/core/internal";
import type { Command, Option } from "commander";
import type { CommandDefinition } from "../command.js";
import type { Io } from "../io.js";
import type { LoadedCommand } from "../loaded-command.js";
import { type ConfigFile, readConfigFile } from "./file.js";
import { Fault, keyOf, keysOf, type Setting, settingOf } from "./settings.js";

/** Core refuses these together, so the flags themselves declare no conflict. */
const SPECS = ["nodes", "node-group-auto-discovery"];
/** The demo uses a cluster if it is given one. A file that was written for real work gives none. */
const NOT_FOR_THE_DEMO = ["kubeconfig", "context"];

export interface AppliedConfig extends Pick<ConfigFile, "reusablePath"> {
  /** For an error about a value that only the action could check, a sentence that gives its line. */
  originOf(message: string): Promise<string | undefined>;
}

/** Fills in the flags that the command line left out, from `--config` or `NODEGROUPS_CONFIG`. */
export async function applyConfig(
  definition: CommandDefinition,
  command: Command,
  all: readonly LoadedCommand[],
  io: Io,
): Promise<AppliedConfig | undefined> {
  const path: string | undefined =
    command.optsWithGlobals().config ?? (io.env.NODEGROUPS_CONFIG || undefined);
  // `completion` has no flags, and a fault in the file must not break a shell's start.
  if (path === undefined || definition.options().length === 0) return undefined;
  const file = await readConfigFile(path, io);
  try {
    for (const key of Object.keys(file.entries)) checkEntry(file, key, all);
    if (definition.noDryRun) refuseDryRun(file, command, all);
    const settings = settingsFor(file, command, definition.ignoredKeys ?? []);
    checkConflicts(settings);
    setValues(command, settings);
    return {
      reusablePath: file.reusablePath,
      originOf: (message) => originOf(message, file, settings),
    };
  } catch (error) {
    if (!(error instanceof Fault)) throw error;
    const where = await file.where(error.place);
    throw new NodeGroupsError("invalid-config", `${where}: ${error.message}`);
  }
}

/** Some command must take the entry, so that a slip shows whichever command is run first. */
function checkEntry(file: ConfigFile, key: string, all: readonly LoadedCommand[]): void {
  let fault: unknown;
  for (const { options } of all) {
    try {
      if (settingOf(file, key, options)) return;
    } catch (error) {
      fault ??= error;
    }
  }
  if (fault) throw fault;
  if (key === "config") throw new Fault([key], "One configuration file cannot name another.");
  const known = all.flatMap(({ options }) => options.flatMap(keysOf));
  const guess = nearest(key.replace(/^-+/, ""), known) ?? "";
  throw new Fault([key], `No command has the key ${quote(key)}. The nearest is ${quote(guess)}.`);
}

function refuseDryRun(file: ConfigFile, command: Command, all: readonly LoadedCommand[]): void {
  const key = "dry-run";
  const options = all.flatMap((one) => one.options);
  if (!(key in file.entries) || !settingOf(file, key, options)?.active) return;
  throw new Fault(
    [key],
    `${command.name()} has no dry run, and would make real changes. Run it with a file that has no ${key}.`,
  );
}

/** The entries that this command knows, less those that a flag replaces or conflicts with. */
function settingsFor(file: ConfigFile, command: Command, ignored: readonly string[]): Setting[] {
  const typed = command.options.filter(
    (option) => command.getOptionValueSource(option.attributeName()) === "cli",
  );
  const beats = (flag: Option, option: Option): boolean =>
    keyOf(flag) === keyOf(option) ||
    conflict(flag, option) ||
    (keyOf(flag) === "demo" && NOT_FOR_THE_DEMO.includes(keyOf(option)));
  const open = command.options.filter(
    (option) => !ignored.includes(keyOf(option)) && !typed.some((flag) => beats(flag, option)),
  );
  return Object.keys(file.entries).flatMap((key) => settingOf(file, key, open) ?? []);
}

function conflict(a: Option, b: Option): boolean {
  // Commander's types leave this field out.
  const excludes = (one: Option, other: Option): boolean =>
    (one as Option & { conflictsWith: string[] }).conflictsWith.includes(other.attributeName());
  return excludes(a, b) || excludes(b, a) || [a, b].every((one) => SPECS.includes(keyOf(one)));
}

function checkConflicts(settings: readonly Setting[]): void {
  for (const [at, { key, option, active }] of settings.entries()) {
    const rival = settings
      .slice(0, at)
      .find(
        (one) => one.option === option || (active && one.active && conflict(one.option, option)),
      );
    if (rival) throw new Fault([key], `${key} cannot be used with ${rival.key}. Remove one.`);
  }
}

function setValues(command: Command, settings: readonly Setting[]): void {
  const fill = (attribute: string, value: unknown): void => {
    const isFree = (command.getOptionValueSource(attribute) ?? "default") === "default";
    if (isFree && value !== undefined) command.setOptionValueWithSource(attribute, value, "config");
  };
  for (const { option, value } of settings) fill(option.attributeName(), value);
  for (const { option } of settings.filter(({ active }) => active)) {
    const { implied = {} } = option as Option & { implied?: Record<string, unknown> };
    for (const [attribute, value] of Object.entries(implied)) fill(attribute, value);
  }
}

/** Messages quote the value that they refuse, give its path, or begin with its flag. */
async function originOf(
  message: string,
  file: ConfigFile,
  settings: readonly Setting[],
): Promise<string | undefined> {
  const words = settings.flatMap((setting) => setting.words);
  const word =
    words.find(({ text }) => message.includes(quote(text))) ??
    words.find(({ text }) => message.includes(`Cannot read ${text.replace(/^[^/=]*=/, "")}:`)) ??
    words.find(({ place: [key] }) => new RegExp(`^--${key}[ :]`).test(message));
  return word && `That value is from ${await file.where(word.place)} (${word.place[0]}).`;
}
