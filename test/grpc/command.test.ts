import { expect, it } from "vitest";
import { run, spawnCli, start } from "../cli/run.js";
import { azureWith, connect, SERVE } from "./support/command.js";
import { gate, until } from "./support/served.js";

it("reports its health, its calls, its groups and failed scale-ups", async () => {
  const { azure, args, env } = await azureWith({ size: 2, behaviour: { launchFailure: {} } });
  const lift = azure.inject({ status: 403, path: "Microsoft.Compute" });
  const command = spawnCli([...args, "--refresh-interval=100ms"], { env });
  const { client, status, ready, metrics } = await connect(command.output);
  expect([await status("/healthz"), await status("/readyz")]).toEqual([200, 503]);
  await until("a failed refresh", async () =>
    /refreshes_total{result="failed"} [1-9]/.test(await metrics()),
  );
  lift();
  azure.inject({ status: 429, retryAfterSeconds: 0, times: 1, path: "Microsoft.Compute" });
  await ready();

  await client.increase("web", 3);
  await until("the failure", async () => (await metrics()).includes("AllocationFailed"));
  const text = await metrics();
  const web = 'cloud="azure",group="web"';
  expect(text.split("\n")).toEqual(
    expect.arrayContaining([
      `nodegroups_group_target_size{${web}} 5`,
      `nodegroups_group_max_size{${web}} 10`,
      `nodegroups_group_stale{${web}} 0`,
      `nodegroups_group_instances{${web},state="running"} 2`,
      `nodegroups_group_instances{${web},state="failed"} 3`,
      `nodegroups_writes_total{${web},action="set-size"} 1`,
      `nodegroups_failed_scale_ups_total{${web},code="AllocationFailed"} 1`,
      'nodegroups_cloud_throttled_total{cloud="azure"} 1',
    ]),
  );
  expect(text).toMatch(/^nodegroups_cloud_calls_total{.*result="permission-denied"} [1-9]/m);
  expect(text).toMatch(/^nodegroups_refresh_age_seconds \d/m);

  azure.group("web").remove();
  await until("its series to go", async () => !(await metrics()).includes("target_size{"));
  command.child.kill("SIGINT");
  expect(await command.ended).toMatchObject({ status: 0, stdout: "" });
});

it("lets a write finish on SIGTERM", async () => {
  const { azure, args, env } = await azureWith({ size: 1 });
  const { child, output, ended } = spawnCli(args, { env });
  const { client, entry, status, ready } = await connect(output);
  await ready();
  const write = gate();
  azure.inject({ method: "write", until: write.until });
  // On a slow machine the answer may be that the outcome is unknown. The write counts either way.
  const answer = client
    .increase("web", 2)
    .catch(({ details }) => expect(details).toMatch(/^outcome/));
  await until("the write", () => azure.writes().length);

  child.kill("SIGTERM");
  await entry("Stopping");
  expect(await status("/readyz")).toBe(503);
  write.open();
  await answer;
  expect((await ended).status).toBe(0);
  expect(azure.group("web").size).toBe(3);
});

it("serves the demo", async () => {
  const command = start([...SERVE, "--demo", "--gpu-label=gpu", "--gpu-type=a", "--gpu-type=b"]);
  const { client, ready } = await connect(command.output);
  await ready();
  expect((await client.groupIds()).length).toBeGreaterThan(3);
  expect(await client.call("GPULabel")).toEqual({ label: "gpu" });
  expect(await client.call("GetAvailableGPUTypes")).toEqual({ gpuTypes: { a: {}, b: {} } });
  command.stop();
  expect((await command.ended).status).toBe(0);
});

it.each([
  [[], "no groups to serve"],
  [["--demo", "--dry-run"], "would drain nodes"],
  [["--demo", "--cert=a.crt"], "Add --key and --cacert"],
  [["--demo", "--address=8086"], "not host:port"],
  [["--demo", "--refresh-interval=0s"], "--refresh-interval"],
  [["--demo", "--nodes=0:1:a", "--node-group-auto-discovery=label:a=b"], "--nodes"],
])("refuses %j", async (args, message) => {
  expect(await run([...SERVE, ...args])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(message),
  });
});
