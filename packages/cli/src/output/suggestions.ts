import { shell } from "@nodegroups/core/internal";
import type { Command, Option } from "commander";
import { clusterOptions } from "../flags/common.js";
import {
  inventoryOption,
  pricesOption,
  providerOptions,
  templateOverridesOption,
} from "../flags/provider.js";
import { safetyOptions } from "../flags/writes.js";
import { type Io, isUnderNpx } from "../io.js";
import type { LoadedCommand } from "../loaded-command.js";

// A library suggests a command as a whole `fix`, or in backticks inside a sentence. It quotes the
// words with core's `shell`, and leaves the user's flags to this file.

const WHOLE_COMMAND = /^(?:az|oci|kubectl|(?:npx --no-install )?nodegroups) /;
const INLINE_COMMAND =
  /`((?:az|oci|kubectl|(?:npx --no-install )?nodegroups) (?:'[^']*'|\\.|[^`'\\])*)`/g;

/**
 * The flags that say which clouds, groups, cluster and journal are meant. Others, such as
 * `--timeout` or `--force`, belong to one run, and may mean something else to another command.
 */
function carriedOptions(): Option[] {
  return [
    ...providerOptions(),
    inventoryOption(),
    templateOverridesOption(),
    pricesOption(),
    ...safetyOptions(),
    ...clusterOptions(),
  ];
}

/** Adds the flags that the user gave to the commands that we suggest, quoted for a POSIX shell. */
export class Suggestions {
  readonly #running: Command;
  readonly #all: readonly LoadedCommand[];
  readonly #configPath: string | undefined;
  readonly #program: string;

  /** Without a `configPath` to name again, the values from the file are written out as flags. */
  constructor(
    running: Command,
    all: readonly LoadedCommand[],
    configPath: string | undefined,
    env: Io["env"],
  ) {
    this.#running = running;
    this.#all = all;
    this.#configPath = configPath;
    // Pasted in another folder, plain npx would fetch a stranger's package of that name.
    this.#program = isUnderNpx(env) ? "npx --no-install nodegroups" : "nodegroups";
  }

  /** One of our commands, such as `command("scale", "web", "--by", "-2")`. */
  command(...words: readonly string[]): string {
    return this.#complete(`nodegroups${quoted(words)}`);
  }

  /** A check's fix, which is one command or a sentence. */
  fix(text: string): string {
    return WHOLE_COMMAND.test(text) ? this.#complete(text) : this.within(text);
  }

  /** A sentence, with each command in backticks completed. Logs and errors already get this. */
  within(text: string): string {
    return text.replace(INLINE_COMMAND, (_, line: string) => `\`${this.#complete(line)}\``);
  }

  #complete(line: string): string {
    const [program, name, ...words] = line.split(" ");
    // kubectl does not read our file.
    if (program === "kubectl")
      return line + quoted(this.#given(clusterOptions(), ["cli", "config"]));
    const target = program === "nodegroups" && this.#all.find((one) => one.name === name);
    if (!target) return line;
    const wanted = carriedOptions().filter(
      ({ long = "" }) => target.options.some((one) => one.long === long) && !words.includes(long),
    );
    const flags = this.#configPath
      ? [...this.#given(wanted, ["cli"]), "--config", this.#configPath]
      : this.#given(wanted, ["cli", "config"]);
    return [this.#program, name, ...words].join(" ") + quoted(flags);
  }

  #given(options: readonly Option[], sources: readonly string[]): string[] {
    return options.flatMap((option) => {
      const { long = "", required } = option;
      const attribute = option.attributeName();
      if (!sources.includes(this.#running.getOptionValueSource(attribute) ?? "")) return [];
      const value: unknown = this.#running.getOptionValue(attribute);
      // `--no-park` leaves false in the place of `--park`.
      if (required)
        return [value === false ? [] : value].flat().flatMap((one) => [long, String(one)]);
      return value === !option.negate ? [long] : [];
    });
  }
}

function quoted(words: readonly string[]): string {
  return words.map((word) => shell` ${word}`).join("");
}

/** Takes the commands out of a fix, since a sentence is wrapped and a command must not be. */
export function splitCommands(fix: string): { prose?: string; commands: string[] } {
  if (WHOLE_COMMAND.test(fix)) return { commands: [fix] };
  const commands = [...fix.matchAll(INLINE_COMMAND)].map(([, line = ""]) => line);
  return { prose: fix.replace(INLINE_COMMAND, "the command below"), commands };
}
