// test/autoscaler/moving.test.ts makes this check against a real autoscaler.
import { describe, expect, it, onTestFinished } from "vitest";
import { ociCloud } from "../cli/oci-cloud.js";
import { run } from "../cli/run.js";
import { useControlPlane } from "../support/control-plane.js";

const SERVE = {
  initContainers: [{ name: "serve", image: "a", args: ["serve"] }],
  containers: [{ name: "main", image: "a", args: ["--cloud-provider=externalgrpc"] }],
};
const BUILT_IN = {
  containers: [{ name: "main", image: "a", command: ["./ca", "--cloud-provider", "oci"] }],
};

/** In the key order of 1.30 to 1.34. Later releases sort the keys. */
const statusOf = (...groups: any[]) =>
  `time: 2026-01-02 03:04:05.678 +0000 UTC\nautoscalerStatus: Running\nnodeGroups:\n${groups
    .map(
      ({ id, target = 2, min = 1, max = 6, scaleUp = "NoActivity" }) => `- name: ${id}
  health:
    status: Healthy
    cloudProviderTarget: ${target}
    minSize: ${min}
    maxSize: ${max}
    lastProbeTime: "2026-01-02T03:04:05.678Z"
  scaleUp:
    status: ${scaleUp}
    lastProbeTime: null
`,
    )
    .join("")}`;

describe("doctor's autoscaler check", () => {
  const plane = useControlPlane({ controllers: [] });

  async function add(collection: string, object: any) {
    await plane.api.post(collection, object);
    onTestFinished(() => plane.api.delete(`${collection}/${object.metadata.name}`));
  }

  async function autoscaler(status: string, options: any = {}) {
    const { namespace = "kube-system", pod = SERVE, elected = true, agoMs = 0 } = options;
    const core = `/api/v1/namespaces/${namespace}`;
    const at = Date.now() - agoMs;
    const local = new Date(at - 5 * 3600_000)
      .toISOString()
      .replace("T", " ")
      .replace("Z", " -0500 EST");
    const annotations = { "cluster-autoscaler.kubernetes.io/last-updated": local };
    const metadata = { name: "cluster-autoscaler-status", annotations };
    await add(`${core}/configmaps`, { metadata, data: { status } });
    const holderIdentity = `leader-in-${namespace}`;
    if (pod) await add(`${core}/pods`, { metadata: { name: holderIdentity }, spec: pod });
    if (!elected) return;
    const renewTime = new Date(at).toISOString().replace("Z", "000Z");
    await add(`/apis/coordination.k8s.io/v1/namespaces/${namespace}/leases`, {
      metadata: { name: "cluster-autoscaler" },
      spec: { holderIdentity, renewTime, leaseDurationSeconds: options.leaseSeconds ?? 15 },
    });
  }

  async function pools() {
    const on = { size: 2, tags: { on: "yes" } };
    const { cloud, env, spec } = await ociCloud([
      { name: "a", ...on },
      { name: "b", ...on },
      { name: "untagged", size: 2 },
    ]);
    const [a, b, untagged] = cloud.groups().map(({ id }) => ({ id }));
    const check = async (kubeconfig = plane.kubeconfig) =>
      (await run(["doctor", ...spec, "--kubeconfig", kubeconfig, "-o", "json"], { env }))
        .json()
        .checks.filter(({ id }) => id === "autoscaler");
    return { a, b, untagged, check };
  }

  const finding = (status: string, words: string, more = {}) => ({
    status,
    message: expect.stringContaining(words),
    ...more,
  });

  it("takes what a stopped autoscaler left for no autoscaler", async () => {
    const { a, check } = await pools();
    await autoscaler(statusOf(a), { agoMs: 120_000 });
    expect(await check()).toMatchObject([finding("ok", "No Cluster Autoscaler")]);
  });

  it("takes a long Lease for held until it expires", async () => {
    const { a, b, check } = await pools();
    await autoscaler(statusOf(a, b), { agoMs: 120_000, leaseSeconds: 270 });
    expect(await check()).toMatchObject([finding("ok", "the same 2 groups")]);
  });

  it("passes one that scales the same groups through serve, whatever its headroom", async () => {
    const { a, b, check } = await pools();
    await autoscaler(statusOf(a, { ...b, max: 2 }));
    expect(await check()).toMatchObject([finding("ok", "the same 2 groups")]);
  });

  it("names each difference from one that writes to the cloud itself", async () => {
    const { a, b, untagged, check } = await pools();
    const other = { ...a, min: 0, max: 4, target: 3, scaleUp: "InProgress" };
    await autoscaler(statusOf(other, untagged), { pod: BUILT_IN, namespace: "default" });
    expect(await check()).toMatchObject([
      finding("warn", "--cloud-provider=oci", {
        fix: expect.stringContaining("--namespace=default"),
      }),
      finding("warn", "minimum is 0 for the autoscaler, and 1", { subject: a.id }),
      finding("warn", "maximum is 4 for the autoscaler, and 6"),
      finding("warn", "target is 3 for the autoscaler, and 2"),
      finding("warn", "is adding nodes"),
      finding("warn", "The autoscaler scales this group", { subject: untagged.id }),
      finding("warn", "the autoscaler does not", { subject: b.id }),
    ]);
  });

  it.for([
    [{ pod: null }, "probably writes to the cloud itself"],
    [{ elected: false }, "holds no Lease"],
  ] as const)("warns of one with %j", async ([options, words]) => {
    const { a, b, check } = await pools();
    await autoscaler(statusOf(a, b), options);
    expect(await check()).toMatchObject([finding("warn", words), finding("ok", "the same")]);
  });

  it("fails two leaders of one group", async () => {
    const { a, b, check } = await pools();
    await autoscaler(statusOf(a, b));
    await autoscaler(statusOf(a), { namespace: "default" });
    expect((await check())[0]).toMatchObject(finding("fail", `both scale ${a.id}`));
  });

  it.for([
    ["autoscalerStatus: Initializing\n", "is Initializing"],
    [
      "Cluster-autoscaler status at 2023-01-02 03:04:05:\nCluster-wide:\n  Health:  Healthy",
      "1.30",
    ],
    ["autoscalerStatus: Running\nnodeGroups: [{ name: a, health: {} }]", "1.30"],
  ])("does not compare with the status %j", async ([status, words]) => {
    await autoscaler(status);
    expect(await (await pools()).check()).toMatchObject([finding("unknown", words)]);
  });

  it("looks in kube-system for a user who may not list, and does not take nothing there for none", async () => {
    const resources = ["leases", "configmaps", "pods"];
    const rules = [{ apiGroups: ["", "coordination.k8s.io"], resources, verbs: ["get"] }];
    const { kubeconfig } = await plane.serviceAccount("getter", { rules });
    const { a, b, check } = await pools();
    const journal = finding("warn", "unless it has a --journal");
    expect(await check(kubeconfig)).toMatchObject([journal, finding("unknown", "is running")]);
    await autoscaler(statusOf(a, b));
    expect(await check(kubeconfig)).toMatchObject([journal, finding("ok", "the same")]);
  });
});
