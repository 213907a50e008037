import { describe, expect, it } from "vitest";
import { CLUSTER, COMPARTMENT, connect, KINDS, simulator, spec } from "../oci/support.js";
import { patienceFor } from "../support/patience.js";
import { argumentsOf, findings } from "./shell.js";

const decided = (checks) => findings(checks).filter(({ status }) => status !== "unknown");

describe.each(KINDS)("a %s", (kind) => {
  const isOke = kind === "node-pool";

  it("has its reads tried, and its writes unknown", async () => {
    const sim = await simulator([{ name: "pool", kind, size: 1 }]);
    const checks = await connect(sim).provider.check();
    expect(decided(checks)).toEqual([]);
    const [untried, tried] = checks.filter(({ id }) => id === "permission");
    const write = isOke ? "manage cluster-node-pools" : "manage instance-pools";
    expect(untried).toMatchObject({ status: "unknown", message: expect.stringContaining(write) });
    expect(tried).toMatchObject({
      status: "ok",
      message: expect.stringContaining("read instances"),
    });
    expect(tried!.message).not.toContain("manage");
    expect(sim.writes()).toEqual([]);
  });

  it.each([
    [/workRequests/, "warn", [isOke ? "read cluster-work-requests" : "inspect work-requests"]],
    [/\/instances\/ocid/, "warn", ["read instances"]],
    [/shapes/, "warn", ["inspect instances"]],
    [/MaintenanceEvents/, "warn", ["{INSTANCE_MAINTENANCE_EVENT_INSPECT}"]],
    [/Pools$/, "fail", [isOke ? "read cluster-node-pools" : "read instance-pools"]],
    ...(isOke
      ? []
      : [[/instanceConfigurations/, "fail", ["read instance-configurations"]] as const]),
  ])("gets a policy for a denied %s", async (path, status, grants) => {
    const sim = await simulator([{ name: "pool", kind, size: 1 }]);
    sim.inject({ path, status: 404 });
    const found = decided(await connect(sim).provider.check()).filter(
      ({ id }) => id === "permission",
    );
    expect(found).toMatchObject([{ status, subject: COMPARTMENT }]);
    const words = argumentsOf(found[0].fix, { SUBJECT: "group ops", HOME_REGION: "home" });
    expect(words.join(" ")).toMatch(/ --region home .* --name [a-z-]+ /);
    expect(JSON.parse(words.at(-1)!)).toEqual(
      grants.map((grant) => `Allow group ops to ${grant} in compartment id ${COMPARTMENT}`),
    );
  });

  it.each([undefined, "ocid1.capacityreservation.oc1.phx.a"])(
    "needs the right to use a reservation only if it has one: %s",
    async (capacityReservationId) => {
      const body = { nodeConfigDetails: { placementConfigs: [{ capacityReservationId }] } };
      const sim = await simulator([
        { name: "pool", kind, body, launchDetails: { capacityReservationId } },
      ]);
      const [untried] = findings(await connect(sim).provider.check(), "permission");
      expect(untried.message.includes("use compute-capacity-reservations")).toBe(
        Boolean(capacityReservationId),
      );
    },
  );

  it("is held short by a service limit", async () => {
    const limits = [{ name: "standard-e4-core-count", value: 6 }];
    const sim = await simulator([{ name: "pool", kind, size: 1 }], { limits });
    expect(decided(await connect(sim).provider.check())).toMatchObject([
      {
        id: "quota",
        status: "warn",
        message: expect.stringMatching(/past 3 nodes.*standard-e4-core-count/),
      },
    ]);
  });

  it("is not called allowed after a read that never answered", async () => {
    const sim = await simulator([{ name: "pool", kind, size: 1, shape: "VM.Standard2.4" }]);
    const { provider } = connect(sim, patienceFor({ effect: "hang" }));
    await provider.refresh();
    sim.inject({ path: /\/instances\/ocid/, effect: "hang" });
    sim.inject({ path: /shapes/, status: 404 });
    const checks = await provider.check();
    const about = (words) =>
      checks.filter(({ message }) => message.includes(words)).map(({ status }) => status);
    expect([about('"read instances"'), about("No node template")]).toEqual([["unknown"], ["fail"]]);
  });
});

it("finds the one spec that matches nothing", async () => {
  const sim = await simulator([{ name: "pool", size: 1 }]);
  const idle = spec("node-pool", "team=none");
  const checks = await connect(sim, { autoDiscovery: [spec("node-pool"), idle] }).provider.check();
  expect(decided(checks)).toMatchObject([{ id: "discovery", status: "warn", subject: idle }]);
});

it("finds the pools that OKE's own autoscaler sizes", async () => {
  const [ours, theirs] = ["ocid1.nodepool.oc1.phx.a", "ocid1.nodepool.oc1.phx.ab"];
  const sim = await simulator(
    [
      { name: "a", id: ours, size: 1 },
      { name: "ab", id: theirs, size: 1 },
    ],
    {
      addOns: { ClusterAutoscaler: { nodes: `1:5:${theirs}` } },
    },
  );
  const { provider } = connect(sim);
  const found = decided(await provider.check());
  expect(found).toMatchObject([{ id: "hazard", subject: theirs }]);
  expect(argumentsOf(found[0].fix)).toContain(CLUSTER);
  sim.inject({ path: "addons", status: 404 });
  expect(findings(await provider.check(), "hazard")).toMatchObject([{ status: "unknown" }]);
});

it("finds the instance pools that OCI autoscales", async () => {
  const sim = await simulator(
    ["enabled", "disabled", undefined].map((autoscaling) => ({
      name: `${autoscaling}`,
      kind: "instance-pool",
      autoscaling,
    })),
  );
  const { provider } = connect(sim);
  const found = findings(await provider.check(), "hazard");
  expect(found).toMatchObject([{ status: "warn", subject: sim.group("enabled").id }]);
  expect(argumentsOf(found[0].fix).slice(-2)).toEqual(["--is-enabled", "false"]);
  sim.inject({ path: "autoScalingConfigurations", status: 404 });
  expect(findings(await provider.check(), "hazard")).toMatchObject([{ status: "unknown" }]);
});

it("asks for no autoscaling configuration where only other endpoints are overridden", async () => {
  const sim = await simulator([{ name: "pool", kind: "instance-pool" }]);
  const endpoints = { ...sim.options.endpoints, autoscaling: undefined };
  const { provider } = connect({
    groups: () => sim.groups(),
    options: { ...sim.options, endpoints },
  });
  expect(findings(await provider.check(), "hazard")).toMatchObject([
    { status: "unknown", message: expect.stringContaining("give endpoints.autoscaling") },
  ]);
});

const placed = (...configs) => ({
  body: {
    nodeConfigDetails: {
      placementConfigs: configs.map((preemptibleNodeConfig, at) => ({
        availabilityDomain: `x:AD-${at + 1}`,
        preemptibleNodeConfig,
      })),
    },
  },
});
const launched = (launchDetails) => ({ kind: "instance-pool", launchDetails });

it.each([
  ["Node cycling is on", { body: { nodePoolCyclingDetails: { isNodeCyclingEnabled: true } } }],
  ["nodes are preemptible, so", placed({}, {})],
  ["preemptible in AD-2 only", placed(undefined, {})],
  ["nothing drains them", launched({ preemptibleInstanceConfig: {} })],
  ["reboots its VMs", launched({ availabilityConfig: { isLiveMigrationPreferred: false } })],
  ["reboots its VMs", launched({ preferredMaintenanceAction: "REBOOT" })],
  ["leaves a VM stopped", launched({ availabilityConfig: { recoveryAction: "STOP_INSTANCE" } })],
])("names a setting under which OCI acts by itself: %s", async (words, pool) => {
  const sim = await simulator([{ name: "pool", size: 1, ...pool }]);
  expect(findings(await connect(sim).provider.check(), "hazard")).toMatchObject([
    { status: "warn", subject: sim.group("pool").id, message: expect.stringContaining(words) },
  ]);
});

it.each([
  ["node-pool", 1000],
  ["instance-pool", 500],
])("names the limit of a %s, if its maximum is over %i", async (kind, most) => {
  const sim = await simulator([{ name: "pool", kind, size: 1 }]);
  const { id } = sim.group("pool");
  const hazards = async (max) =>
    findings(await connect(sim, { nodes: [`0:${max}:${id}`] }).provider.check(), "hazard");
  expect(await hazards(most)).toEqual([]);
  expect(await hazards(most + 1)).toMatchObject([
    { status: "warn", subject: id, message: expect.stringContaining(`allows ${most} nodes`) },
  ]);
});
