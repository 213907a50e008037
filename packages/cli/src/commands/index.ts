import type { CommandDefinition } from "../command.js";
import { drain } from "./drain.js";
import { uncordon } from "./uncordon.js";

/** In the order that `--help` lists them. */
export const commands: readonly CommandDefinition[] = [
  // One command a line.
  drain,
  uncordon,
];
