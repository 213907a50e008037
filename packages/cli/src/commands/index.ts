import type { CommandDefinition } from "../command.js";
import { deleteNodes } from "./delete-nodes.js";
import { discover } from "./discover.js";
import { drain } from "./drain.js";
import { resolve } from "./resolve.js";
import { scale } from "./scale.js";
import { serve } from "./serve.js";
import { template } from "./template.js";
import { uncordon } from "./uncordon.js";

/** In the order that `--help` lists them. */
export const commands: readonly CommandDefinition[] = [
  discover,
  resolve,
  template,
  scale,
  deleteNodes,
  serve,
  drain,
  uncordon,
];
