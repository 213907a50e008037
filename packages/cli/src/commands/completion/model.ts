import type { Option } from "commander";
import { configOption } from "../../flags/common.js";
import { isRepeatable, valueName } from "../../flags/values.js";
import type { LoadedCommand } from "../../loaded-command.js";

export interface Flag {
  /** With their dashes. */
  readonly names: readonly string[];
  readonly description: string;
  readonly repeatable: boolean;
  /** Undefined for a switch. A value with no choices that is not a file is not completed. */
  readonly value?: { name: string; isFile: boolean; choices: readonly string[] } | undefined;
}

export interface Completable {
  readonly name: string;
  readonly brief: string;
  /** For its first argument. */
  readonly choices: readonly string[];
  readonly flags: readonly Flag[];
}

/** What there is to complete, in terms that no shell has a part in. */
export interface Completions {
  /** Those that may come before the command. */
  readonly flags: readonly Flag[];
  readonly commands: readonly Completable[];
}

const HELP: Flag = { names: ["--help"], description: "show the usage", repeatable: false };
const VERSION: Flag = { names: ["--version"], description: "show the version", repeatable: false };

export function completions(all: readonly LoadedCommand[]): Completions {
  const commands = all.map(({ name, brief, choices = [], options }) => ({
    name,
    brief,
    choices,
    flags: [...options.filter(({ hidden }) => !hidden).flatMap(flagOf), HELP],
  }));
  const choices = all.map(({ name }) => name);
  return {
    flags: [...flagOf(configOption()), HELP, VERSION],
    commands: [...commands, { name: "help", brief: "Show a command's usage", choices, flags: [] }],
  };
}

function flagOf(option: Option): Flag[] {
  const { short, long, description, argChoices: choices = [] } = option;
  // A shell would take the `=` of `--dry-run=server` for the start of a value.
  if (long?.includes("=")) return [];
  const name = valueName(option);
  const isFile = name === "file" || name === "place";
  return [
    {
      names: [short, long].filter((one) => one !== undefined),
      description: description.replace(/(?:;| \(|, like ).*/, ""),
      repeatable: isRepeatable(option),
      value: name === undefined ? undefined : { name, isFile, choices },
    },
  ];
}
