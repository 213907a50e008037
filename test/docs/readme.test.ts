import { execFile } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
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

test("the README's library sample runs after az login, and buys no VM", async () => {
  const sim = await simulateAzure({ groups: [{ name: "workers", size: 2 }] });
  onTestFinished(() => sim.close());
  sim.group("workers").update({ tags: { autoscale: "true" } });
  const home = mkdtempSync(join(tmpdir(), "readme-"));
  onTestFinished(() => rmSync(home, { recursive: true }));
  const { ARM_CLOUD, AZURE_ENVIRONMENT_FILEPATH, ARM_SUBSCRIPTION_ID, ARM_RESOURCE_GROUP } =
    await sim.environment(home);

  // The workspace has the packages under the names that their tarballs give them.
  const sample = codeBlocks(/^ts$/)
    .find(({ page }) => page === "README.md")!
    .text.replace('"nodegroups"', '"@nodegroups/core"')
    .replace('"nodegroups/', '"@nodegroups/');
  const guard = ["--import", join(root, "test/support/loopback-only.mjs")];
  const { stdout } = await promisify(execFile)(
    process.execPath,
    [...guard, "--input-type=module", "--eval", sample, "sample.mjs", ARM_RESOURCE_GROUP!],
    {
      cwd: join(root, "test"),
      env: { ARM_CLOUD, AZURE_ENVIRONMENT_FILEPATH, ...signedIn(home, ARM_SUBSCRIPTION_ID) },
    },
  );
  expect(stdout).toMatch(/^workers 2 .*\n$/);
  expect(sim.writes()).toEqual([]);
});
