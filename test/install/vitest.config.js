import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

// These install from the npm registry, so they are not part of `npm test`.
export default defineConfig({
  test: {
    include: ["test/*/*.install.ts"],
    globalSetup: fileURLToPath(new URL("repository.ts", import.meta.url)),
    testTimeout: 480_000,
    hookTimeout: 480_000,
  },
});
