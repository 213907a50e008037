import type { CommandDefinition } from "../command.js";

/** In the order that `--help` lists them. */
export const commands: readonly CommandDefinition[] = [
  // One command a line.
];
