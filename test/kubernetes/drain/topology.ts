import { expect, test } from "vitest";
import { type ControlPlane, until } from "../../support/control-plane.js";
import { newSite, run } from "./site.js";

const INFRASTRUCTURES = "/apis/config.openshift.io/v1/infrastructures";

export function topology(plane: ControlPlane) {
  async function nodeWith(annotation: string | undefined, roles: string[]) {
    const site = await newSite(plane, {
      annotations: { "machineconfiguration.openshift.io/controlPlaneTopology": annotation! },
      labels: Object.fromEntries(roles.map((role) => [`node-role.kubernetes.io/${role}`, ""])),
    });
    await site.pod("app");
    return site;
  }

  async function check(annotation, roles, outcome, cluster?) {
    const site = await nodeWith(annotation, roles);
    expect(await site.drain({}, cluster)).toMatchObject({ outcome, cordoned: true });
    expect(await site.running()).toEqual(outcome === "skipped" ? ["app"] : []);
    expect(await site.cordoned()).toBe(true);
  }

  async function declare(controlPlaneTopology: string | null) {
    if (!(await plane.api.get(`${INFRASTRUCTURES}/cluster`))) {
      const schema = { type: "object", "x-kubernetes-preserve-unknown-fields": true };
      const version = { name: "v1", served: true, storage: true, subresources: { status: {} } };
      await plane.api.post("/apis/apiextensions.k8s.io/v1/customresourcedefinitions", {
        metadata: { name: "infrastructures.config.openshift.io" },
        spec: {
          group: "config.openshift.io",
          scope: "Cluster",
          names: { plural: "infrastructures", kind: "Infrastructure" },
          versions: [{ ...version, schema: { openAPIV3Schema: schema } }],
        },
      });
      await until("the new resource", () => plane.api.get(INFRASTRUCTURES));
      await plane.api.post(INFRASTRUCTURES, {
        apiVersion: "config.openshift.io/v1",
        kind: "Infrastructure",
        metadata: { name: "cluster" },
        spec: { controlPlaneTopology: "SingleReplica" },
      });
    }
    await plane.api.patch(`${INFRASTRUCTURES}/cluster/status`, {
      status: { controlPlaneTopology, infrastructureTopology: "SingleReplica" },
    });
  }

  test.each([
    ["SingleReplica", ["master", "worker"], "skipped"],
    ["SingleReplica", ["control-plane", "worker"], "skipped"],
    ["SingleReplica", [], "skipped"],
    ["SingleReplica", ["worker"], "drained"],
    ["DualReplica", ["master"], "drained"],
    ["SomethingNew", ["master"], "drained"],
  ])("annotation %s with roles %j: %s", (annotation, roles, outcome) =>
    check(annotation, roles, outcome),
  );

  test.each([
    ["SingleReplica", undefined, ["control-plane"], "skipped"],
    ["SingleReplica", "HighlyAvailable", ["control-plane"], "skipped"],
    ["SingleReplica", "SingleReplica", ["worker"], "drained"],
    ["HighlyAvailable", "SingleReplica", ["control-plane"], "drained"],
    ["SomethingNew", "SingleReplica", ["control-plane"], "drained"],
    [null, "SingleReplica", ["control-plane"], "skipped"],
    [null, undefined, ["control-plane"], "drained"],
  ])("Infrastructure %s, annotation %s, roles %j: %s", async (declared, ...rest) => {
    await declare(declared);
    await check(...rest);
  });

  test("without the right to read the Infrastructure object, the annotation decides", async () => {
    await declare("HighlyAvailable");
    const rules = [{ apiGroups: [""], resources: ["nodes"], verbs: ["get", "patch"] }];
    const { cluster } = await plane.serviceAccount("cordoner", { rules });
    await check("SingleReplica", ["master"], "skipped", cluster);
  });

  test("the command says why it skipped, and succeeds", async () => {
    await declare("SingleReplica");
    const { node } = await nodeWith(undefined, ["master"]);
    const { status, stdout } = await run(["drain", node, "--kubeconfig", plane.kubeconfig]);
    expect(status).toBe(0);
    expect(stdout).toMatch(/cordoned and its drain skipped.*SingleReplica/s);
  });
}
