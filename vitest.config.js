import { availableParallelism } from "node:os";
import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";
import { BaseSequencer } from "vitest/node";

const packages = fileURLToPath(new URL("packages", import.meta.url));

/** Vitest starts with the largest files, but these small ones take longest. */
const SLOW = /\/(gate|conformance|model|prompt|replacement)\.test\.ts$/;

class SlowFirst extends BaseSequencer {
  async sort(files) {
    const isSlow = ({ moduleId }) => Number(SLOW.test(moduleId));
    return (await super.sort(files)).toSorted((a, b) => isSlow(b) - isSlow(a));
  }
}

export default defineConfig({
  resolve: {
    // Tests import sources by their public names, so only those that spawn the command need a build.
    alias: [
      { find: /^@nodegroups\/(\w+)$/, replacement: `${packages}/$1/src/index.ts` },
      { find: /^@nodegroups\/(\w+)\/([\w-]+)$/, replacement: `${packages}/$1/src/$2.ts` },
    ],
  },
  test: {
    include: ["packages/*/test/**/*.test.ts", "test/**/*.test.ts", "examples/*/*.test.ts"],
    setupFiles: ["test/support/loopback-only.mjs"],
    // Many tests wait on a server, so even two cores are filled only by several.
    maxWorkers: Math.max(3, availableParallelism() - 1),
    sequence: { sequencer: SlowFirst },
    testTimeout: 60_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 30_000 } },
  },
});
