import { describe, expect, test, vi } from "vitest";
import { connect, growable, ids, simulate, start, TAGS } from "./setup.js";

const STAMP = { "nodegroups-template": expect.stringMatching(/^v1:/) };
const puts = (sim: any): any[] => sim.writes().filter(({ method }: any) => method === "PUT");

describe.each(["availability-set", "standalone"] as const)("kind %s", (kind) => {
  const workers = (size: number) => ({
    groups: [{ name: "workers", kind, size, tags: { ...TAGS, team: "a" } }],
  });

  test("is read-only without a template, and with allowWrites only shrinks", async () => {
    const { sim, group } = await start(workers(2));
    expect(group("workers").readOnlyReason).toMatch(/vmTemplates/);
    const allowed = connect(sim, { allowWrites: ["workers"] });
    await allowed.provider.refresh();
    await expect(allowed.group("workers").increaseSize(1)).rejects.toMatchObject({
      code: "unsupported",
    });
    await allowed.group("workers").deleteNodes([sim.vms()[0]!.providerID]);
    expect(sim.vms()).toHaveLength(1);
  });

  test("grows by VMs of their own names, which leave behind only a data disk that is set to stay", async () => {
    const pool = { id: "/subscriptions/s/resourceGroups/Elsewhere/providers/x/pools/p" };
    const sim = await simulate(workers(1));
    const template: any = { ...sim.vmTemplate(), name: "cloned", tags: { Team: "b", own: "1" } };
    const { storageProfile, networkProfile, osProfile } = template.properties;
    osProfile.computerName = "fixed";
    storageProfile.osDisk.name = "os";
    storageProfile.dataDisks = [
      { lun: 0, name: "data", createOption: "Empty", diskSizeGB: 8, deleteOption: "Delete" },
      { lun: 1, name: "image", createOption: "FromImage" },
      { lun: 2, name: "kept", createOption: "Empty", diskSizeGB: 8, deleteOption: "Detach" },
    ];
    delete networkProfile.networkApiVersion;
    const ipOf = (network: any) =>
      network.networkInterfaceConfigurations[0].properties.ipConfigurations[0].properties;
    ipOf(networkProfile).loadBalancerBackendAddressPools = [pool];
    const original = structuredClone(template);
    const { provider, group } = connect(sim, { azure: { vmTemplates: { workers: template } } });
    await provider.refresh();

    await group("workers").increaseSize(2);
    expect(template).toEqual(original);
    for (const { path, headers, body } of puts(sim)) {
      const name = path.split("/").at(-1);
      expect(name).toMatch(/^workers-[0-9a-f]{10}$/);
      expect(headers["if-none-match"]).toBe("*");
      expect(body.name).toBeUndefined();
      const poolName = kind === "standalone" ? "workers" : undefined;
      const team = kind === "standalone" ? { Team: "b" } : { team: "a" };
      expect(body.tags).toEqual({ ...TAGS, ...team, own: "1", poolName, ...STAMP });
      expect(body.properties.osProfile.computerName).toBe(name);
      expect(body.properties.storageProfile.osDisk.name).toBe(`${name}-os`);
      expect(ipOf(body.properties.networkProfile)).toEqual(ipOf(networkProfile));
    }
    await provider.refresh();
    const vms = sim.group("workers").vms();
    expect(ids(group("workers").instances())).toEqual(vms.map((vm) => vm.providerID).sort());
    expect(vms).toHaveLength(3);

    await group("workers").deleteNodes(vms.slice(1).map((vm) => vm.providerID));
    await provider.refresh();
    expect(sim.resources().map(({ id }) => id.split("-").at(-1))).toEqual(["kept", "kept"]);
  });

  test("goes to zero and back, keeping the tags that its VMs had", async () => {
    const { sim, provider, group } = await start(workers(1), growable);
    await group("workers").deleteNodes([sim.vms()[0]!.providerID]);
    expect((await provider.refresh()).groups).toMatchObject([{ kind, targetSize: 0 }]);
    expect((await group("workers").template()).capacity.cpu).toBe("2");
    await group("workers").increaseSize(1);
    const restarted = await connect(sim).provider.refresh();
    expect(restarted.groups).toMatchObject([{ id: "workers", kind, targetSize: 1 }]);
  });

  test("starts from zero when it is named", async () => {
    const { sim, group, report } = await start(workers(0), (one) => ({
      ...growable(one),
      nodes: ["0:3:workers"],
    }));
    expect(report.groups).toMatchObject([{ kind, targetSize: 0 }]);
    await group("workers").increaseSize(1);
    expect(sim.group("workers").vms()).toHaveLength(1);
  });

  test("stays a group, with its bounds, whatever tags the template has", async () => {
    const { sim, provider, group } = await start(workers(1), (one) => {
      const tags = { AutoScale: "no", max: "1", poolName: "other" };
      return { azure: { vmTemplates: { workers: { ...one.vmTemplate(), tags } } } };
    });
    await group("workers").increaseSize(1);
    expect(puts(sim)[0].body.tags).toMatchObject({ ...TAGS, team: "a" });
    expect((await provider.refresh()).groups).toMatchObject([
      { id: "workers", maxSize: 300, targetSize: 2 },
    ]);
  });

  test("gives each VM its own tags, not those of a preview or of the only other VM", async () => {
    const { sim, provider, group } = await start(workers(0), (one) => {
      const make = (name: string) => ({ ...one.vmTemplate(), tags: { ...TAGS, name } });
      return { azure: { vmTemplates: { workers: make } } };
    });
    await group("workers").increaseSize(1);
    await provider.refresh();
    await group("workers").increaseSize(1);
    const names = puts(sim).map(({ path }) => path.split("/").at(-1));
    expect(puts(sim).map(({ body }) => body.tags.name)).toEqual([names[0], names[1]]);
  });

  test("names an instance after its VM, as its Node is", async () => {
    const sim = await simulate(workers(0));
    const body = { properties: { osProfile: { computerName: "host" } } };
    sim.group("workers").addVm({ name: "worker-a", body });
    const { groups } = await connect(sim).provider.refresh();
    expect(groups[0]?.instances).toMatchObject([{ name: "worker-a" }]);
  });

  test("makes one VM when the reply to its creation is lost", async () => {
    const { sim, group } = await start(workers(1), growable);
    sim.inject({ method: "PUT", effect: "reset", applied: true, times: 1 });
    await group("workers").increaseSize(1);
    expect(sim.vms()).toHaveLength(2);
    expect(ids(group("workers").instances())).toEqual(ids(sim.vms().map(asInstance)));
  });

  test("shows a VM that could not be allocated", async () => {
    const { sim, provider, group } = await start(workers(1), growable);
    sim.group("workers").behave({ launchFailure: { code: "AllocationFailed" } });
    await group("workers").increaseSize(1);
    const [{ instances }] = (await provider.refresh()).groups as any;
    expect(instances.flatMap(({ error }: any) => error ?? [])).toMatchObject([
      { code: "AllocationFailed", outOfResources: true },
    ]);
  });

  test("calls a template function once for each VM, with its name", async () => {
    const sim = await simulate(workers(1));
    const make = vi.fn(async (_name: string) => sim.vmTemplate());
    const { provider, group } = connect(sim, { azure: { vmTemplates: { workers: make } } });
    await provider.refresh();
    await group("workers").increaseSize(2);
    expect(make.mock.calls.flat()).toEqual(puts(sim).map(({ path }) => path.split("/").at(-1)));
    expect(make).toHaveBeenCalledTimes(2);
  });
});

const asInstance = ({ providerID }: { providerID: string }) => ({ id: providerID });

describe("at size zero", () => {
  test("discovery reads a pool's tags from its template", async () => {
    const { report } = await start({}, (sim) => ({
      azure: {
        vmTemplates: {
          body: { ...sim.vmTemplate(), tags: TAGS },
          made: () => ({ ...sim.vmTemplate(), tags: TAGS }),
          untagged: sim.vmTemplate(),
          broken: () => ({}) as any,
        },
      },
    }));
    expect(ids(report.groups)).toEqual(["body", "made"]);
    expect(report.ignored).toMatchObject([
      { id: "untagged", code: "tag-missing" },
      { id: "broken", code: "invalid-template" },
    ]);
  });

  test("a template is not taken for a pool while its availability set cannot be listed", async () => {
    const sim = await simulate({ groups: [{ name: "workers", kind: "availability-set" }] });
    const lift = sim.inject({ path: "availabilitySets", status: 403 });
    const { provider } = connect(sim, { ...growable(sim), nodes: ["0:3:workers"] });
    expect((await provider.refresh()).groups).toEqual([]);
    lift();
    expect((await provider.refresh()).groups).toMatchObject([{ kind: "availability-set" }]);
  });

  test("an availability set answers to its pool name, as remembered or from its template", async () => {
    const vmTags = { poolName: "workers" };
    const nodes = ["0:3:workers"];
    const { sim, provider, group } = await start(
      { groups: [{ name: "as", kind: "availability-set", size: 1, vmTags }] },
      (one) => ({ ...growable(one), nodes }),
    );
    await group("as").deleteNodes([sim.vms()[0]!.providerID]);
    expect((await provider.refresh()).groups).toMatchObject([{ id: "as", targetSize: 0 }]);

    const workers = sim.vmTemplate();
    workers.properties.availabilitySet = {
      id: `/subscriptions/${sim.options.subscriptionId}/resourceGroups/nodes/providers/Microsoft.Compute/availabilitySets/AS`,
    };
    const restarted = connect(sim, { nodes, azure: { vmTemplates: { workers } } });
    await restarted.provider.refresh();
    await restarted.group("as").increaseSize(1);
    expect(puts(sim)[0].body.tags).toEqual({ ...vmTags, ...STAMP });
    expect((await restarted.provider.refresh()).groups).toMatchObject([{ targetSize: 1 }]);
  });

  test("a pool is in the resource group that its template names, else the first", async () => {
    const { report } = await start({ resourceGroups: ["one", "two"] }, (sim) => ({
      nodes: ["0:1:a", "0:1:b"],
      azure: { vmTemplates: { a: sim.vmTemplate(), "two/b": sim.vmTemplate() } },
    }));
    expect(ids(report.groups)).toEqual(["one/a", "two/b"]);
  });
});

test("an availability set is checked before a write, from the list that discovery reads", async () => {
  const groups = [{ name: "workers", kind: "availability-set", size: 1, tags: TAGS }] as const;
  const { sim, group } = await start({ groups }, growable);
  sim.inject({ path: /availabilitySets\/workers/i, status: 403 });
  await group("workers").increaseSize(1);
  sim.group("workers").remove();
  await expect(group("workers").increaseSize(1)).rejects.toMatchObject({ code: "not-found" });
  expect(puts(sim)).toHaveLength(1);
});

test.each(["body", "function"])("a Windows VM from a %s has its Node's name", async (form) => {
  const sim = await simulate();
  const make = (name = "") => {
    const body = sim.vmTemplate();
    body.properties.osProfile = { windowsConfiguration: {}, customData: name };
    return body;
  };
  const { provider, group } = connect(sim, {
    nodes: ["0:1:workers"],
    azure: { vmTemplates: { workers: form === "body" ? make() : make } },
  });
  await provider.refresh();
  await group("workers").increaseSize(1);
  const [{ path, body }] = puts(sim);
  const name = path.split("/").at(-1);
  expect(name).toMatch(/^work-[0-9a-f]{10}$/);
  expect(body.properties.osProfile).toMatchObject({
    computerName: name,
    customData: form === "body" ? "" : name,
  });
});
