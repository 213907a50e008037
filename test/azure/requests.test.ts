import { readFileSync } from "node:fs";
import { inspect } from "node:util";
import { azure } from "@nodegroups/azure";
import { describe, expect, test } from "vitest";
import { sample } from "../support/samples.js";
import { connect, KINDS, simulate, start, TAGS } from "./setup.js";

const workers = (more = {}) => ({ groups: [{ name: "workers", size: 2, tags: TAGS, ...more }] });
const LIST = /virtualMachineScaleSets$/;

describe("writes", () => {
  test("a resize is a sparse PATCH with the ETag", async () => {
    const { sim, group } = await start(workers());
    const { etag } = sim.group("workers");
    await group("workers").increaseSize(3);
    expect(sim.writes()).toMatchObject([{ method: "PATCH", headers: { "if-match": etag } }]);
    expect(sim.writes()[0]?.body).toEqual({ sku: { capacity: 5 } });
  });

  test.each(["vmss-uniform", "vmss-flexible"])("a %s deletes in one batch", async (kind) => {
    const { sim, group } = await start(workers({ kind, name: "Workers" }));
    const vms = sim.vms();
    await group("Workers").deleteNodes(vms.map(({ providerID }) => providerID.toUpperCase()));
    const instanceIds = vms.map(({ instanceId }) => instanceId);
    expect(sim.writes()).toMatchObject([{ body: { instanceIds } }]);
    expect(sim.writes()[0]?.query).not.toHaveProperty("forceDeletion");
  });

  test("a forced delete that is refused is sent unforced", async () => {
    const env = { AZURE_ENABLE_FORCE_DELETE: "true" };
    const { sim, group } = await start(workers(), { azure: { env } });
    sim.inject({ method: "POST", status: 409, code: "OperationNotAllowed", times: 1 });
    await group("workers").deleteNodes([sim.vms()[0]!.providerID]);
    expect(sim.writes().map(({ query }) => query.forceDeletion)).toEqual(["true", undefined]);
  });

  test("the SDK does not send a write twice", async () => {
    const { sim, group } = await start(workers());
    sim.inject({ method: "POST", status: 500 });
    await expect(group("workers").deleteNodes([sim.vms()[0]!.providerID])).rejects.toMatchObject({
      code: "outcome-unknown",
    });
    expect(sim.writes()).toHaveLength(1);
  });
});

describe("one VM", () => {
  const lone = async (kind: string) => {
    const sim = await simulate(workers({ kind }));
    const options = { autoDiscovery: [], azure: { resourceGroups: [], subscriptionId: undefined } };
    return { sim, vm: sim.vms()[0]!, ...connect(sim, options) };
  };

  test.each(KINDS)("of kind %s is deallocated with no spec or resource group", async (kind) => {
    const { provider, vm } = await lone(kind);
    await provider.powerOff(vm.providerID);
    expect(await provider.instanceStatus(vm.providerID)).toBe("stopped");
    expect(vm.power).toBe("deallocated");
  });

  test.each(["vmss-uniform", "standalone"])(
    "of kind %s on an ephemeral disk stops",
    async (kind) => {
      const { provider, vm } = await lone(kind);
      const osDisk = { diffDiskSettings: { option: "Local" } };
      vm.set({ body: { properties: { storageProfile: { osDisk } } } });
      await provider.powerOff(vm.providerID);
      expect(await provider.instanceStatus(vm.providerID)).toBe("stopped");
      expect(vm.power).toBe("stopped");
    },
  );

  test("is not stopped while on its way there or back", async () => {
    const { provider, vm } = await lone("standalone");
    for (const power of ["stopping", "deallocating", "starting", undefined] as const) {
      vm.set({ power });
      expect(await provider.instanceStatus(vm.providerID)).toBe("running");
    }
    const statuses = [{ code: "ProvisioningState/updating" }, { code: "PowerState/deallocated" }];
    vm.set({ body: { properties: { instanceView: { statuses } } } });
    expect(await provider.instanceStatus(vm.providerID)).toBe("running");
  });

  test.each([
    { status: 404, code: "SubscriptionNotFound" },
    { status: 404, body: "<html>Not Found</html>" },
    { status: 403 },
  ])("is not gone after %j", async (fault) => {
    const { sim, provider, vm } = await lone("standalone");
    sim.inject(fault);
    await expect(provider.instanceStatus(vm.providerID)).rejects.toMatchObject({
      status: fault.status,
    });
  });

  test("keeps the text of its name out of the query", async () => {
    const { sim, provider, vm } = await lone("standalone");
    expect(await provider.instanceStatus(`${vm.providerID}?x=1#`)).toBe("gone");
    expect(Object.keys(sim.calls[0]!.query)).toEqual(["api-version"]);
  });
});

describe("errors", () => {
  const quota = "Operation results in exceeding approved LowPriorityCores quota.";
  test.each([
    [409, "OperationNotAllowed", quota, "out-of-resources"],
    [400, "QuotaExceeded", "", "out-of-resources"],
    [400, "SubnetIsFull", "", "out-of-resources"],
    [400, "PublicIPCountLimitReached", "", "out-of-resources"],
    [409, "SkuNotAvailable", "", "out-of-resources"],
    [409, "ZonalAllocationFailed", "", "out-of-resources"],
    [409, "OperationNotAllowed", "The VM is being deleted.", "conflict"],
    [429, "OperationNotAllowed", "Too many requests.", "throttled"],
    [429, "RetryableErrorDueToAnotherOperation", "", "conflict"],
    [403, "AuthorizationFailed", "", "permission-denied"],
    [409, "ScopeLocked", "", "permission-denied"],
    [404, "ResourceNotFound", "", "not-found"],
    [400, "InvalidParameter", "Bad.", "invalid-argument"],
  ])("%i %s %j is %s", async (status, cloudCode, message, code) => {
    const { sim, group } = await start(workers(), { settleTimeMs: 10 });
    const headers = { "x-ms-request-id": "request-1" };
    sim.inject({ method: "PATCH", status, headers, body: { error: { code: cloudCode, message } } });
    await expect(group("workers").increaseSize(1)).rejects.toMatchObject({
      code,
      cloudCode,
      status,
      requestId: "request-1",
    });
  });

  test("a throttled reply may lack its wrapper", async () => {
    const { sim, group } = await start(workers());
    const body = { code: "OperationNotAllowed", details: [{ code: "TooManyRequests" }] };
    sim.inject({ method: "PATCH", status: 429, retryAfterSeconds: 60, body });
    await expect(group("workers").increaseSize(1)).rejects.toMatchObject({
      code: "throttled",
      cloudCode: "OperationNotAllowed",
      retryAfterMs: 60_000,
    });
  });

  test("a lack of capacity is found among an operation's details", async () => {
    const { sim, provider, group } = await start(workers({ behaviour: { launchFailure: {} } }));
    const details = [{ code: "AllocationFailed", target: "2", message: "No room." }];
    const body = { status: "Failed", error: { code: "MultipleErrorsOccurred", details } };
    sim.inject({ path: "/operations/", status: 200, body });
    await group("workers").increaseSize(1);
    await provider.refresh();
    expect(group("workers").instances()[2]?.error).toEqual({
      code: "AllocationFailed",
      message: "No room.",
      outOfResources: true,
    });
  });

  test("an unreadable poll does not pass for success", async () => {
    const { sim, provider, group } = await start(workers({ behaviour: { launchFailure: {} } }));
    sim.inject({ path: "/operations/", status: 200, body: "<html>", times: 1 });
    await group("workers").increaseSize(1);
    await provider.refresh();
    await provider.refresh();
    expect(group("workers").instances()[2]?.error?.outOfResources).toBe(true);
  });

  test.for([
    ["etagMismatch", "conflict"],
    ["resourceNotFound", "not-found"],
    ["resourceGroupNotFound", "not-found"],
    ["badInstanceId", "invalid-argument"],
  ] as const)("the recorded %s is %s", async ([name, code], context) => {
    const path = sample(context, "azure/operations-and-errors.json");
    const { status, body } = JSON.parse(readFileSync(path, "utf8"))[name];
    const { sim, provider } = await start(workers());
    sim.inject({ path: LIST, status, body });
    expect((await provider.refresh()).problems).toMatchObject([
      { code, message: expect.stringContaining(body.error.message) },
    ]);
  });

  test.each(["<html>Sign in</html>", {}, { value: [{ name: "no id" }] }])(
    "a list of %j is not taken for an empty one",
    async (body) => {
      const { sim, provider } = await start(workers());
      sim.inject({ path: LIST, status: 200, body });
      expect((await provider.refresh()).groups).toMatchObject([{ targetSize: 2, stale: true }]);
    },
  );

  test("endless pages end in a problem", async () => {
    const { sim, provider } = await start(workers());
    sim.inject({
      path: LIST,
      status: 200,
      body: { value: [], nextLink: `${sim.url}/virtualMachineScaleSets` },
    });
    expect((await provider.refresh()).problems[0]?.message).toMatch(/more pages/);
  });
});

describe("the token", () => {
  test("goes to no other origin, by page, redirect or operation", async () => {
    const other = await simulate();
    const { sim, provider, group } = await start(workers());
    const link = `${other.url}/elsewhere`;
    for (const fault of [
      { status: 200, body: { value: [], nextLink: link } },
      { status: 307, headers: { location: link } },
    ]) {
      const lift = sim.inject({ path: LIST, ...fault });
      expect((await provider.refresh()).groups).toMatchObject([{ stale: true }]);
      lift();
    }
    const headers = { "azure-asyncoperation": link };
    sim.inject({ method: "PATCH", applied: true, status: 200, body: {}, headers });
    await group("workers").increaseSize(1);
    await provider.refresh();
    expect(group("workers").instances()).toHaveLength(3);
    expect(other.calls).toEqual([]);
  });
});

test("secrets reach no log, error, report or inspection", async () => {
  const sim = await simulate(workers({ kind: "standalone" }));
  const template: any = sim.vmTemplate();
  template.properties.userData = "SECRET-user";
  Object.assign(template.properties.osProfile, {
    customData: "SECRET-custom",
    adminPassword: "SECRET-password",
  });
  let broken: "token" | "template" | undefined;
  const driver = azure({
    ...sim.options,
    env: { ARM_CLIENT_SECRET: "SECRET-client", ARM_VM_TYPE: "SECRET-misplaced" },
    credential: {
      async getToken() {
        if (broken === "token") throw new Error("AADSTS7000215: client_secret=SECRET-client");
        return { token: "SECRET-token", expiresOnTimestamp: 0 };
      },
    },
    vmTemplates: {
      workers() {
        if (broken === "template") throw new Error("SECRET-thrown");
        return template;
      },
    },
  });
  const { provider, group, logs } = connect(sim, { clouds: [driver] });
  const seen: unknown[] = [await provider.refresh()];
  const fail = async (code: string) => {
    const error = await group("workers")
      .increaseSize(1)
      .catch((thrown) => thrown);
    expect(error).toMatchObject({ code });
    seen.push(error);
    sim.clearFaults();
    broken = undefined;
  };

  const message = "Bad: SECRET-custom SECRET-password SECRET-user Bearer SECRET-token";
  sim.inject({ method: "PUT", status: 400, message });
  await fail("invalid-argument");
  sim.inject({ method: "PUT", effect: "reset" });
  await fail("outcome-unknown");
  sim.inject({ method: "PUT", status: 201, body: '{"customData": "SECRET-custom' });
  await group("workers")
    .increaseSize(1)
    .catch((error) => seen.push(error));
  sim.clearFaults();
  broken = "token";
  await fail("permission-denied");
  broken = "template";
  await fail("invalid-config");
  sim.group("workers").behave({
    launchFailure: {
      code: "VMExtensionProvisioningError",
      message: 'The extension failed. Error message: "[stdout] SECRET-script"',
    },
  });
  await group("workers").increaseSize(1);
  seen.push(await provider.refresh(), await group("workers").template());

  const everything = [seen, logs, driver, provider, provider.nodeGroups()];
  const text = inspect(everything, { depth: null, showHidden: true, getters: true });
  expect(text).toContain("AADSTS7000215");
  expect(text).toContain("The extension failed.");
  expect(text).not.toContain("SECRET");
});
