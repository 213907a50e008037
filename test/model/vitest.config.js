import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const root = fileURLToPath(new URL("../..", import.meta.url));

// The long mode loads the built packages as Node does, which is half again as fast.
export default defineConfig({
  root,
  // The server's socket is mocked, and that needs its source.
  resolve: { alias: { "@nodegroups/grpc": `${root}packages/grpc/src/index.ts` } },
  test: {
    include: ["test/model/model.test.ts"],
    setupFiles: ["test/support/loopback-only.mjs"],
    server: { deps: { external: [/\/dist\//] } },
    execArgv: [
      "--single-threaded-gc",
      "--min-semi-space-size=128",
      "--max-semi-space-size=128",
      "--initial-old-space-size=1500",
      "--stack-trace-limit=3",
    ],
    env: { MODEL_LONG: "1" },
  },
});
