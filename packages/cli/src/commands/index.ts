import type { CommandDefinition } from "../command.js";
import { deleteNodes } from "./delete-nodes.js";
import { discover } from "./discover.js";
import { drain } from "./drain.js";
import { fence } from "./fence.js";
import { resolve } from "./resolve.js";
import { safeTime } from "./safe-time.js";
import { scale } from "./scale.js";
import { serve } from "./serve.js";
import { template } from "./template.js";
import { terminationHandler } from "./termination-handler.js";
import { uncordon } from "./uncordon.js";
import { unfence } from "./unfence.js";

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
  terminationHandler,
  safeTime,
  fence,
  unfence,
];
