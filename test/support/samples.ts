import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { brotliDecompressSync } from "node:zlib";
import type { TestContext } from "vitest";

const root =
  process.env.NODEGROUPS_SAMPLES ??
  fileURLToPath(new URL("../../../shared/samples", import.meta.url));

/** The path of a recorded cloud reply. They are not ours to ship, so the test skips without them. */
export function sample(context: TestContext, name: string): string {
  const path = join(root, name);
  context.skip(
    !existsSync(path),
    `no recorded reply ${name}: set NODEGROUPS_SAMPLES to their folder`,
  );
  return path;
}

let parsed: any;

/** About 3,900 bodies that were recorded from Azure. */
export function azureCorpus(context: TestContext) {
  parsed ??= JSON.parse(
    `${brotliDecompressSync(readFileSync(sample(context, "azure/corpus.json.br")))}`,
  );
  return parsed;
}
