// What the chart does about other autoscalers, and about its own pods from before an upgrade.
import { describe, expect, onTestFinished, test } from "vitest";
import { file } from "../cli/run.js";
import { useControlPlane } from "../support/control-plane.js";
import { AUTOSCALER, CHART, helmMissing, IMAGE, useHelm } from "./helm.js";

describe.skipIf(helmMissing)("one leader", () => {
  const plane = useControlPlane({ controllers: [] });
  const helm = useHelm(plane);

  async function upgrade(namespace: string, extraArgs: string[] = []) {
    const autoscaler = { ...AUTOSCALER, replicas: 2, extraArgs };
    const options = ["--install", "--create-namespace", "-n", namespace];
    await helm(
      "upgrade",
      "ng",
      CHART,
      ...options,
      "-f",
      file("v.json", { image: IMAGE, autoscaler }),
    );
    const path = `/apis/apps/v1/namespaces/${namespace}/deployments/ng-autoscaler`;
    return (await plane.api.get(path)).spec.strategy;
  }

  async function lead(namespace: string, holderIdentity: string, agoMs = 0) {
    const leases = `/apis/coordination.k8s.io/v1/namespaces/${namespace}/leases`;
    const renewTime = new Date(Date.now() - agoMs).toISOString().replace("Z", "000Z");
    const lease = { metadata: { name: "cluster-autoscaler" }, spec: { holderIdentity, renewTime } };
    await plane.api.post(leases, lease);
    onTestFinished(() => plane.api.delete(`${leases}/cluster-autoscaler`));
  }

  test("an upgrade that moves the Lease stops the old pods first, and a later one rolls", async () => {
    await upgrade("moves", ["--namespace=moves"]);
    await lead("moves", "ng-autoscaler-1");
    expect(await upgrade("moves")).toEqual({ type: "Recreate" });
    expect(await upgrade("moves", ["--v=2"])).toMatchObject({
      rollingUpdate: { maxUnavailable: 1, maxSurge: 0 },
    });
    expect(await upgrade("moves", ["--leader-elect-resource-name=b"])).toEqual({
      type: "Recreate",
    });
  });

  test("an install beside a leader in another namespace must choose", async () => {
    await lead("kube-public", "stopped", 600_000);
    await lead("kube-system", "awaited");
    await upgrade("waits");
    await lead("default", "upstream-1");
    await expect(upgrade("beside")).rejects.toThrow(/upstream-1 leads.*--namespace=default/);
    await upgrade("beside", ["--namespace=default"]);
  });

  test("an upgrade does not leave a Lease that another autoscaler holds", async () => {
    await upgrade("shared", ["--namespace=shared"]);
    await plane.kubelet.addPod("upstream-2", { namespace: "shared" });
    await lead("shared", "upstream-2");
    await expect(upgrade("shared")).rejects.toThrow("upstream-2 leads");
  });

  test("an upgrade does not leave the priorities behind", async () => {
    const priorities = (namespace: string) =>
      plane.api.post(`/api/v1/namespaces/${namespace}/configmaps`, {
        metadata: { name: "cluster-autoscaler-priority-expander" },
        data: { priorities: "10: [a]" },
      });
    await upgrade("ranks", ["--namespace=ranks", "--expander=priority"]);
    await priorities("ranks");
    await expect(upgrade("ranks", ["--expander=priority"])).rejects.toThrow("Copy the ConfigMap");
    await priorities("kube-system");
    await upgrade("ranks", ["--expander=priority"]);
  });
});
