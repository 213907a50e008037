import { oci } from "@nodegroups/oci";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { connect, KINDS, onePool, paths, simulator } from "./support.js";

const { identify } = oci({ env: {} });
const VM = "ocid1.instance.oc1.phx.abc";
const NODE_POOL = "ocid1.nodepool.oc1.phx.np";
const INSTANCE_POOL = "ocid1.instancepool.oc1.phx.ip";
const PREFIX = "oci.oraclecloud.com/";
const node = (providerID, annotations = {}, labels = {}) => ({
  metadata: { name: "n", annotations, labels },
  spec: { providerID },
});

describe("identify", () => {
  const inNodePool = { [`${PREFIX}node-pool-id`]: NODE_POOL };
  const inInstancePool = { [`${PREFIX}instancepool-id`]: INSTANCE_POOL };
  const split = (name, id) => ({
    [`${name}_prefix`]: id.slice(0, id.lastIndexOf(".")),
    [`${name}_suffix`]: id.split(".").at(-1),
  });

  test.each([
    ["a bare OCID", node(VM), undefined],
    ["oci://", node(`oci://${VM}`), undefined],
    ["a node pool's annotation", node(VM, inNodePool), NODE_POOL],
    ["an instance pool's annotation", node(VM, inInstancePool), INSTANCE_POOL],
    [
      "an instance pool's labels",
      node(VM, {}, split("instancepool-id", INSTANCE_POOL)),
      INSTANCE_POOL,
    ],
    ["non_pool_member", node(VM, { [`${PREFIX}instancepool-id`]: "non_pool_member" }), undefined],
    [
      "a self-managed node",
      node(VM, { ...inNodePool, ...inInstancePool }, { [`${PREFIX}node.info.byon`]: "true" }),
      INSTANCE_POOL,
    ],
    ["instance labels", node("", {}, split("instance-id", VM)), undefined],
    ["an instance annotation", node(undefined, { [`${PREFIX}instance-id`]: VM }), undefined],
  ])("reads %s", (_, given, groupKey) => {
    expect(identify(given)).toEqual({ key: VM, id: VM, groupKey });
  });

  test("finds the pool of upstream's placeholder, and of a Node with no providerID yet", () => {
    expect(identify(node(`instance_placeholder${INSTANCE_POOL}-3`))).toMatchObject({
      groupKey: INSTANCE_POOL,
    });
    expect(identify(node("", inNodePool))).toMatchObject({ groupKey: NODE_POOL });
  });

  test("leaves another cloud's node alone, whatever its annotations", () => {
    expect(identify(node("aws:///us-east-1a/i-1", inNodePool))).toBeUndefined();
    expect(identify({})).toBeUndefined();
  });

  test.each([
    NODE_POOL,
    "oci://",
    "oci://x",
    `${VM}/../x`,
    "ocid1.instanceconfiguration.oc1.phx.a",
  ])("says that %s is no instance", (id) =>
    expect(identify(node(id))).toMatchObject({ reason: "malformed-provider-id" }),
  );

  test("gives every spelling of an instance one key", () => {
    const ocid = fc.stringMatching(
      /^ocid1\.instance(integ)?\.oc[1-9]\d?\.([a-z]{3}|[a-z]{2}-[a-z]{4,9}-\d)(\.[a-z]{0,3})?\.[a-z0-9]{1,60}$/,
    );
    fc.assert(
      fc.property(
        ocid,
        fc.constantFrom("", "oci://", " OCI://"),
        fc.boolean(),
        (id, scheme, up) => {
          expect(identify(node(scheme + (up ? id.toUpperCase() : id)))).toMatchObject({ key: id });
        },
      ),
      { seed: 7, numRuns: 500 },
    );
  });

  test("takes any text, and accepts none that could leave a URL's path", () => {
    const junk = fc.string({ unit: "binary", maxLength: 4 });
    fc.assert(
      fc.property(fc.nat(VM.length), junk, fc.jsonValue(), (at, put, mark) => {
        const id = VM.slice(0, at) + put + VM.slice(at);
        const found: any = identify(node(id, { [`${PREFIX}node-pool-id`]: mark }));
        expect(found?.id ?? "").toMatch(/^[\w.-]*$/);
        expect(found?.message ?? "").not.toMatch(/\p{Cc}/u);
      }),
      { seed: 7, numRuns: 3000 },
    );
  });
});

describe("resolve", () => {
  test.each(KINDS)("finds a member of a %s by its id alone", async (kind) => {
    const { provider, pool, group } = await onePool({ kind, size: 2 });
    const { providerID } = pool.vms()[1]!;
    expect(provider.resolve(`oci://${providerID}`)).toMatchObject({ instance: { id: providerID } });
    expect(provider.nodeGroupForNode(node(providerID))).toBe(group);
  });

  test("gives nodes outside managed pools no group, no error and no call", async () => {
    const { provider, sim } = await onePool({ size: 1 });
    sim.clearCalls();
    const reasons = [
      node(VM, {}, { [`${PREFIX}node.info.byon`]: "true" }),
      node("ocid1.virtualnode.oc1.phx.abc"),
      node(VM, { [`${PREFIX}node-pool-id`]: NODE_POOL }),
      node(VM),
    ].map((given) => (provider.resolve(given) as any).reason);
    expect(reasons).toEqual(["not-in-a-group", "virtual-node", "unlisted", "not-in-a-group"]);
    await provider.refresh();
    expect(paths(sim)).toEqual(["/nodePools"]);
  });
});

describe("an instance, with no specs", () => {
  test.each([
    ["RUNNING", "running"],
    ["STOPPING", "running"],
    ["TERMINATING", "running"],
    ["SOMETHING_NEW", "running"],
    ["STOPPED", "stopped"],
    ["TERMINATED", "gone"],
  ])("that is %s is %s", async (lifecycleState, status) => {
    const sim = await simulator();
    const vm = sim.addVm({ name: "vm", body: { lifecycleState } });
    expect(await connect(sim).provider.instanceStatus(vm.providerID)).toBe(status);
  });

  test("is not gone on a 404, which also means no permission", async () => {
    await expect(connect(await simulator()).provider.instanceStatus(VM)).rejects.toMatchObject({
      code: "not-found",
      cloudCode: "NotAuthorizedOrNotFound",
      message: expect.stringMatching(/does not exist.*permission/),
    });
  });

  test("is powered off with STOP", async () => {
    const sim = await simulator();
    const vm = sim.addVm({ name: "vm" });
    const { provider } = connect(sim);
    await provider.powerOff(vm.providerID);
    expect(sim.writes()).toMatchObject([{ method: "POST", query: { action: "STOP" } }]);
    expect(await provider.instanceStatus(vm.providerID)).toBe("stopped");
  });

  test("that a node does not name costs no call", async () => {
    const sim = await simulator();
    const { provider } = connect(sim);
    for (const id of ["ocid1.virtualnode.oc1.phx.a", `instance_placeholder${INSTANCE_POOL}-1`]) {
      expect(await provider.instanceStatus(id)).toBe("unmanaged");
      await expect(provider.powerOff(id)).rejects.toMatchObject({ code: "unsupported" });
    }
    expect(sim.calls).toEqual([]);
  });
});
