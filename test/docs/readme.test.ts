import { execFile } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { promisify } from "node:util";
import { simulateAzure } from "@nodegroups/testing";
import { expect, onTestFinished, test } from "vitest";
import { root } from "../../scripts/workspace.mjs";
import { codeBlocks } from "./manual.js";

/** A home as `az login` leaves it, with a stand-in for `az` that hands out a token. */
function signedIn(home: string, subscription: string | undefined) {
  const subscriptions = [
    { id: "00000000-0000-0000-0000-00000000beef", isDefault: false },
    { id: subscription, isDefault: true },
  ];
  mkdirSync(join(home, ".azure"));
  writeFileSync(
    join(home, ".azure/azureProfile.json"),
    `\uFEFF${JSON.stringify({ subscriptions })}`,
  );
  const token = JSON.stringify({ accessToken: "token", expires_on: 4_000_000_000 });
  writeFileSync(join(home, "az"), `#!/bin/sh\necho '${token}'\n`, { mode: 0o755 });
  return { HOME: home, PATH: [home, "/bin"].join(delimiter) };
}

test("the README's sample runs after az login, and buys VMs only with --buy", async () => {
  const sim = await simulateAzure({ groups: [{ name: "spot", spot: true }, { name: "regular" }] });
  onTestFinished(() => sim.close());
  const home = mkdtempSync(join(tmpdir(), "readme-"));
  onTestFinished(() => rmSync(home, { recursive: true }));
  const { ARM_CLOUD, AZURE_ENVIRONMENT_FILEPATH, ARM_SUBSCRIPTION_ID, ARM_RESOURCE_GROUP } =
    await sim.environment(home);
  const env = {
    ARM_CLOUD,
    ARM_RESOURCE_GROUP,
    AZURE_ENVIRONMENT_FILEPATH,
    AZURE_PRICES_ENDPOINT: sim.options.pricesEndpoint,
    ...signedIn(home, ARM_SUBSCRIPTION_ID),
  };

  // The workspace has the packages under the names that their tarballs give them.
  const sample = codeBlocks(/^ts$/)
    .find(({ page }) => page === "README.md")!
    .text.replace('"nodegroups"', '"@nodegroups/core"')
    .replace('"nodegroups/', '"@nodegroups/');
  writeFileSync(join(home, "get.mjs"), sample);
  symlinkSync(join(root, "test/node_modules"), join(home, "node_modules"));
  const guard = ["--import", join(root, "test/support/loopback-only.mjs")];
  const run = (...args: string[]) =>
    promisify(execFile)(process.execPath, [...guard, "get.mjs", ...args], { cwd: home, env });

  expect((await run()).stdout).toBe("spot: asked 4, got 0\nregular: asked 2, got 0\n");
  expect(sim.writes()).toEqual([]);
  expect((await run("--buy")).stdout).toBe("spot: asked 4, got 4\nregular: asked 2, got 2\n");
  expect(sim.vms()).toHaveLength(6);
});
