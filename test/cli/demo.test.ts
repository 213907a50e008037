import { simulateAzure } from "@nodegroups/testing";
import { describe, expect, it } from "vitest";
import { file, run } from "./run.js";

const demo = (...args: string[]) => run([...args, "--demo"]);
const names = (items: any[]) => items.map(({ name }) => name).sort();
const DISCOVER = "--node-group-auto-discovery";

describe("discover", () => {
  it("shows all six kinds, an ignored pool and an OpenShift VM", async () => {
    const { status, stdout, stderr } = await demo("discover");
    expect([status, stderr]).toEqual([0, ""]);
    await expect(stdout).toMatchFileSnapshot("snapshots/discover.txt");
  });

  it.each([
    [[DISCOVER, "label:autoscale=false,min=1,max=3"]],
    [[`${DISCOVER}="label: autoscale = false , min=1, max=3"`]],
    [["--nodes", "1:3:system", "--cloud-provider", "azure"]],
    [["--nodes='1 : 3 : system'"]],
  ])("takes the user's own spec, as in %j", async (args) => {
    const { groups } = (await demo("discover", "-o", "json", ...args)).json();
    expect(groups).toMatchObject([{ id: "system", minSize: 1, maxSize: 3, targetSize: 2 }]);
  });

  it("takes an OCI spec with the user's own OCIDs", async () => {
    const spec =
      "max:4,min:0,nodepoolTags:team=qa,compartmentId:ocid1.compartment.oc1..mine,clusterId:ocid1.cluster.oc1.iad.mine";
    const { groups, ignored } = (await demo("discover", "-o", "json", DISCOVER, spec)).json();
    expect([names(groups), names(ignored)]).toEqual([["staging"], ["api"]]);
  });

  it("exits 1 when nothing matches, and when a named group is missing", async () => {
    const nothing = await demo("discover", DISCOVER, "label:a=b,min=0,max=1");
    expect(nothing).toMatchObject({
      status: 1,
      stdout: expect.stringContaining("Nothing matched"),
    });
    const partly = await demo("discover", "--nodes", "1:5:web", "--nodes", "1:5:wbe");
    expect(partly).toMatchObject({ status: 1, stderr: "" });
    expect(partly.stdout).toMatch(/not-found +wbe\n.*"web".*\n\nIncomplete: 1 group matched/);
  });
});

it("shows every command the same quota and the same Nodes", async () => {
  const azure = ["--cloud-provider", "azure"];
  const [doctor, wide, dry, resolved] = await Promise.all([
    demo("doctor", ...azure),
    demo("discover", "-o", "wide", ...azure),
    demo("scale", "gpu", "--by", "3", "--dry-run", ...azure),
    demo("resolve", ...azure),
  ]);
  for (const text of [doctor.stdout, wide.stdout, dry.stderr]) {
    expect(text).toContain("There is quota for 2 more nodes");
  }
  expect(doctor.stdout).toMatch(/node-without-vm +web000009/);
  expect(resolved.stdout).toMatch(/^web000009 .* VM gone$/m);
});

describe("resolve", () => {
  it("explains each built-in node", async () => {
    const { status, json } = await demo("resolve", "-o", "json");
    const byName = Object.fromEntries(json().map((entry: any) => [entry.node, entry]));
    expect(status).toBe(0);
    expect(byName.web000001.group).toBe("web");
    expect(byName["oke-api-0"].group).toBe("ocid1.nodepool.oc1.phx.api");
    expect(byName["oke-staging-0"].reason).toBe("group-ignored");
    expect(byName["openshift-master-1"]).not.toHaveProperty("group");
    expect(byName["openshift-master-1"].message).toContain("no scale set");
  });

  it("takes providerIDs from arguments and files, in any letter case", async () => {
    const { providerID } = (await demo("resolve", "-o", "json")).json()[0];
    const nodes = file("nodes.yaml", "kind: Node\nmetadata: {name: virtual}\n");
    const upper = providerID.replace("/nodes/", "/NODES/");
    const { status, json } = await demo("resolve", upper, "kind://a", "-f", nodes, "-o", "json");
    expect(status).toBe(0);
    expect(json()).toMatchObject([
      { node: upper, providerID: upper, group: "web" },
      { providerID: "kind://a", reason: "foreign-provider-id" },
      { node: "virtual", providerID: "", reason: "no-provider-id" },
    ]);
  });
});

describe("template", () => {
  it("shows the resources and taints of an empty group", async () => {
    const { stdout } = await demo("template", "gpu");
    expect(stdout).toMatch(/^nvidia\.com\/gpu +1 +1$/m);
    expect(stdout).toMatch(/^sku +gpu +NoSchedule$/m);
  });

  it("applies overrides from a file, to a pool called by its name", async () => {
    const overrides = file("o.yaml", "api:\n  labels: {tier: gold}\n  capacity: {pods: '31'}\n");
    const { json } = await demo("template", "api", "--template-overrides", overrides, "-o", "json");
    expect(json()).toMatchObject({ labels: { tier: "gold" }, capacity: { cpu: "4", pods: "31" } });
  });

  it.each([
    ["gpu:\n  labels: {a: b}\napi:\n  labels:\n", /line 4: .*"api": labels .* is empty/],
    ["# mine\nlabels:\n", /line 2: .*Indent labels under the name of a group/],
    ["api:\n  labels:\n    a: b\n    spot: true\n", /line 4: .*labels .*"spot"/],
    ["api:\n  taints:\n  - {key: a, effect: NoSchedule}\n  - key: b\n", /line 4: .*entry 2/],
    ['{ // mine\n"api": {\n"labels":\nnull } }', /line 3: .*labels .* is empty/],
  ])("names the key and the line of a fault in the overrides %j", async (text, message) => {
    const { stderr } = await demo("template", "api", "--template-overrides", file("o.yaml", text));
    expect(stderr).toMatch(new RegExp(`o\\.yaml, ${message.source}`));
  });

  it.each([
    ["gup", 'There is no group "gup". The nearest is "gpu".'],
    ["system", '"system" is not selected: tag "autoscale"'],
  ])("says why %s is no group", async (name, message) => {
    const { status, stderr } = await demo("template", name);
    expect([status, stderr]).toEqual([1, expect.stringContaining(message)]);
  });
});

describe("writes", () => {
  it.each(["web", "batch", "legacy", "edge", "api", "render"])("grows %s", async (name) => {
    const { status, json } = await demo("scale", name, "--by", "1", "-o", "json");
    const { outcome, previousSize, targetSize, writes } = json();
    expect([status, outcome, targetSize, writes.length]).toEqual([
      0,
      "accepted",
      previousSize + 1,
      1,
    ]);
  });

  it("creates each VM that --to needs in a group of plain VMs", async () => {
    expect((await demo("scale", "legacy", "--to", "5", "-o", "json")).json()).toMatchObject({
      previousSize: 2,
      targetSize: 5,
      writes: Array(3).fill({ action: "create" }),
    });
  });

  it("shows the cloud's reason when a launch fails", async () => {
    const { status, stdout } = await demo("scale", "gpu", "--by", "2", "--wait");
    expect(status).toBe(1);
    expect(stdout).toContain("AllocationFailed");
    expect(stdout).toContain("scale gpu --by -2");
  });

  it("writes to a read-only group only with --allow-writes or a --vm-template", async () => {
    const refused = await demo("delete-nodes", "infra-0");
    expect([refused.status, refused.stderr]).toEqual([1, expect.stringContaining("read-only")]);
    expect((await demo("delete-nodes", "infra-0", "--allow-writes", "infra")).status).toBe(0);

    const azure = await simulateAzure();
    const body = file("vm.json", azure.vmTemplate());
    await azure.close();
    const grow = ["scale", "infra", "--by", "1", "--nodes", "0:3:infra"];
    expect((await demo(...grow)).status).toBe(1);
    expect((await demo(...grow, "--vm-template", `infra=${body}`)).status).toBe(0);
  });

  it("never turns to the cluster in KUBECONFIG", async () => {
    const env = { KUBECONFIG: file("config", "not: [a kubeconfig") };
    const { status, stdout } = await run(["delete-nodes", "node/web000001", "--wait", "--demo"], {
      env,
    });
    expect([status, stdout]).toEqual([0, expect.stringMatching(/web000001 +web +deleted/)]);
    expect((await run(["resolve", "--demo"], { env })).status).toBe(0);
  });
});
