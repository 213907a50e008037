import { onTestFinished } from "vitest";
import { scratch } from "../../cli/run.js";
import { AutoscalerClient } from "./client.js";
import { startClouds } from "./clouds.js";
import { until } from "./served.js";

export const SERVE = ["serve", "--address=127.0.0.1:0", "--health-address=127.0.0.1:0"];

/** For a child process only: the Azure SDK finds the simulated identity in `process.env`. */
export async function azureWith(group: object) {
  const clouds = await startClouds([{ name: "web", ...group }]);
  onTestFinished(async () => void (await clouds.close()));
  const args = [...SERVE, `--node-group-auto-discovery=${clouds.specs[0]}`];
  return { ...clouds, args, env: await clouds.azure.environment(scratch()) };
}

/** Finds the two ports in the log, every line of which must be JSON. */
export async function connect(output: { stderr: string }, userAgent?: string) {
  const entries = () =>
    output.stderr
      .split("\n")
      .slice(0, -1)
      .map((line) => JSON.parse(line));
  const entry = (text: string) =>
    until(text, () => entries().find(({ msg }) => msg.includes(text)));
  const health = `http://127.0.0.1:${(await entry("Serving health")).port}`;
  const client = new AutoscalerClient(
    (await entry("Serving Cluster Autoscaler")).port,
    "new",
    undefined,
    userAgent,
  );
  onTestFinished(() => client.close());
  const status = async (path: string) => (await fetch(health + path)).status;
  return {
    client,
    entry,
    entries,
    health,
    status,
    ready: () => until("readiness", async () => (await status("/readyz")) === 200),
    metrics: async () => (await fetch(`${health}/metrics`)).text(),
  };
}
