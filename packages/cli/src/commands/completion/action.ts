import type { Context, ExitStatus } from "../../command.js";
import { bashScript } from "./bash.js";
import { fishScript } from "./fish.js";
import { completions } from "./model.js";
import { zshScript } from "./zsh.js";

const SCRIPTS = { bash: bashScript, zsh: zshScript, fish: fishScript };

export async function run(
  context: Context,
  _flags: unknown,
  [shell]: [keyof typeof SCRIPTS],
): Promise<ExitStatus> {
  context.printRaw(SCRIPTS[shell](completions(context.commands)));
  return 0;
}
