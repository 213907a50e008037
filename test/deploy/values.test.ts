import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { AUTOSCALER, helmMissing, useHelm } from "./helm.js";

const MANUAL = new URL("../../docs/deployment.md", import.meta.url);
const WORKLOADS = {
  terminationHandler: "DaemonSet/ng-termination-handler",
  maintenanceHandler: "DaemonSet/ng-maintenance-handler",
  fenceController: "Deployment/ng-fence-controller",
  autoscaler: "Deployment/ng-autoscaler",
};

const autoscaler = (more: object) => ({ autoscaler: { ...AUTOSCALER, ...more } });
const serve = (more: object, rest = {}) =>
  autoscaler({ serve: { ...AUTOSCALER.serve, ...more }, ...rest });
const podOf = (objects: any, name = WORKLOADS.autoscaler) => objects[name].spec.template.spec;
const budgets = (objects: object) =>
  Object.keys(objects).filter((name) => name.startsWith("PodDisruptionBudget"));

describe.skipIf(helmMissing)("the chart's values", () => {
  const { render } = useHelm();

  test("every example in the manual renders", async () => {
    const blocks = [...readFileSync(MANUAL, "utf8").matchAll(/```yaml\n(.*?)```/gs)];
    expect(blocks.length).toBeGreaterThan(3);
    for (const [, text] of blocks) expect(await render(parse(text)), text).not.toEqual({});
  });

  test("a null drops a default", async () => {
    const nulls = { resources: null, nodeSelector: null, podLabels: null, extraArgs: null };
    expect(podOf(await render(autoscaler(nulls)))).toMatchObject({
      nodeSelector: null,
      containers: [{ resources: null }],
    });
  });

  test("extraArgs may be a map, as in upstream's chart", async () => {
    const extraArgs = {
      "balancing-label_1": "a",
      "balancing-label_2": "b: c",
      "cores-total": 1_000_000,
      "ignore-taint": ["x", "y"],
      logtostderr: null,
      "scale-down-enabled": false,
    };
    const objects = await render({
      ...serve({ extraArgs: { "no-headroom": true, "settle-time": "3m" } }, { extraArgs }),
      terminationHandler: { extraArgs: { "poll-interval": "2s" } },
      fenceController: { enabled: true, extraArgs: { "log-level": "debug" } },
    });
    const { containers, initContainers } = podOf(objects);
    expect(containers[0].args.slice(-7)).toEqual([
      "--balancing-label=a",
      "--balancing-label=b: c",
      "--cores-total=1000000",
      "--ignore-taint=x",
      "--ignore-taint=y",
      "--logtostderr",
      "--scale-down-enabled=false",
    ]);
    expect(initContainers[0].args.slice(-2)).toEqual(["--no-headroom", "--settle-time=3m"]);
    const last = (name: string) => podOf(objects, name).containers[0].args.at(-1);
    expect(last(WORKLOADS.terminationHandler)).toBe("--poll-interval=2s");
    expect(last(WORKLOADS.fenceController)).toBe("--log-level=debug");
  });

  test.for([
    [{}, true],
    [{ nodes: ["0:5:ocid1.nodepool.oc1.phx.a"] }, false],
    [{ autoDiscovery: ["compartmentId:ocid1.compartment.oc1..a,instancepoolTags:a=b"] }, false],
    [{ nodes: ["0:5:ocid1.nodepool.oc1.phx.a", "0:5:workers"] }, true],
    [{ autoDiscovery: ["label:peer=ocid1.cluster.oc1.phx.a"] }, true],
  ])("with the specs %j, Azure's handler is installed: %s", async ([serve, installed]) => {
    const objects = await render({
      autoscaler: { serve },
      monitoring: { alerts: { enabled: true } },
    });
    const text = JSON.stringify(objects);
    const signs = ["DaemonSet/", "ClusterRole/", "NodegroupsHandlerBlind"];
    expect(signs.filter((sign) => text.includes(sign))).toEqual(installed ? signs : []);
  });

  test("on OCI the maintenance handler needs no other setting, and Azure's can be asked for", async () => {
    const oci = serve({ nodes: ["0:5:ocid1.nodepool.oc1.phx.a"] });
    const objects = await render({ ...oci, maintenanceHandler: { enabled: true } });
    const { nodeAffinity } = podOf(objects, WORKLOADS.maintenanceHandler).affinity;
    const [term] = nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms;
    const virtualNode = { key: "node-role.kubernetes.io/virtual-node", operator: "DoesNotExist" };
    expect(term.matchExpressions).toContainEqual(virtualNode);
    const asked = await render({ ...oci, terminationHandler: { enabled: true } });
    expect(asked).toHaveProperty([WORKLOADS.terminationHandler]);
  });

  test.for(Object.entries(WORKLOADS))("%s takes the settings of a pod", async ([part, name]) => {
    const digest = `sha256:${"a".repeat(64)}`;
    const settings = {
      affinity: { podAffinity: {} },
      env: [{ name: "HTTPS_PROXY", value: "http://proxy.example" }],
      envFrom: [{ secretRef: { name: "variables" } }],
      extraVolumes: [{ name: "trust", configMap: { name: "trust" } }],
      extraVolumeMounts: [{ name: "trust", mountPath: "/trust" }],
      serviceAccountName: "own",
      serviceAccountAnnotations: { identity: "1" },
    };
    const objects = await render({
      image: { repository: "registry.example/ng", tag: 2, digest },
      terminationHandler: { enabled: false },
      [part]: { ...(part === "autoscaler" && AUTOSCALER), ...settings, enabled: true },
    });
    const pod = podOf(objects, name);
    const [container] = pod.containers;
    expect((pod.initContainers?.[0] ?? container).image).toBe(`registry.example/ng:2@${digest}`);
    expect({
      affinity: pod.affinity,
      env: container.env.slice(-1),
      envFrom: container.envFrom,
      extraVolumes: pod.volumes.slice(-1),
      extraVolumeMounts: container.volumeMounts.slice(-1),
      serviceAccountName: pod.serviceAccountName,
      serviceAccountAnnotations: objects["ServiceAccount/own"].metadata.annotations,
    }).toEqual(settings);
    const subjects = Object.values(objects).flatMap((each) => each.subjects ?? []);
    expect(new Set(subjects.map((subject) => subject.name))).toEqual(new Set(["own"]));
  });

  test("serve takes mounts and a journal of the user's choice, under an account that exists", async () => {
    const extraVolumeMounts = [{ name: "trust", mountPath: "/trust" }];
    const objects = await render(
      serve({ extraVolumeMounts, journal: { name: "shared" } }, { createServiceAccount: false }),
    );
    const [sidecar] = podOf(objects).initContainers;
    expect(sidecar.volumeMounts).toEqual(extraVolumeMounts);
    expect(sidecar.args).toContain("--journal=configmap:ops/shared");
    expect(objects["Role/ops:ng-autoscaler"].rules.at(-1).resourceNames).toEqual(["shared"]);
    expect(objects).not.toHaveProperty(["ServiceAccount/ng-autoscaler"]);

    const without = await render(serve({ journal: { enabled: false } }));
    expect(podOf(without).initContainers[0].args).toContain("--journal=none");
    expect(without).not.toHaveProperty(["Role/ops:ng-autoscaler"]);
  });

  test("several replicas are spread and given a budget", async () => {
    const objects = await render({
      ...autoscaler({ replicas: 2 }),
      fenceController: { enabled: true },
    });
    const { spec } = objects[WORKLOADS.autoscaler];
    // With no cluster to ask, the pods that run now may use another Lease.
    expect(spec).toMatchObject({ replicas: 2, strategy: { type: "Recreate" } });
    const [apart] =
      podOf(objects).affinity.podAntiAffinity.preferredDuringSchedulingIgnoredDuringExecution;
    expect(apart.podAffinityTerm.labelSelector).toEqual(spec.selector);
    expect(objects["PodDisruptionBudget/ng-autoscaler"].spec.selector).toEqual(spec.selector);
    expect(budgets(objects)).toHaveLength(2);
    for (const more of [{}, { replicas: 2, disruptionBudget: { enabled: false } }]) {
      expect(budgets(await render(autoscaler(more)))).toEqual([]);
    }
  });

  test("a new grpcTimeout restarts the autoscaler, which reads it once", async () => {
    const template = async (more: object) =>
      (await render(autoscaler(more)))[WORKLOADS.autoscaler].spec.template;
    expect(await template({ grpcTimeout: "1m" })).not.toEqual(await template({}));
  });

  test.for([
    [{ image: {} }, "Set image.repository"],
    [{ image: { repository: "nodegroups" } }, "a stranger's image"],
    [autoscaler({ image: "" }), "autoscaler.image"],
    [autoscaler({ serve: {} }), "autoscaler.serve.nodes"],
    [serve({ autoDiscovery: ["b"] }), "not both"],
    [serve({ journal: { enabled: false } }, { replicas: 2 }), "journal.enabled"],
    [autoscaler({ replicas: 2, extraArgs: ["--leader-elect=false"] }), "need a leader"],
    [{ terminationHandler: { webhook: { template: "a" } } }, "secretName"],
    [{ maintenanceHandler: { enabled: true } }, "one handler"],
    [{ fenceController: { enabled: true, cloudConfigs: ["a"] } }, "fenceController.secretName"],
    [{ replicas: 2 }, /schema.*replicas/s],
    [serve({ cloudConfig: "a" }), /schema.*cloudConfig/s],
    [{ terminationHandler: { webhook: { url: "a" } } }, /schema.*url/s],
    [{ maintenanceHandler: { approve: true } }, /schema.*approve/s],
    [{ image: { digest: "abc" } }, /schema.*digest/s],
    [autoscaler({ grpcTimeout: 30 }), /schema.*grpcTimeout/s],
    [autoscaler({ replicas: 2, extraArgs: { "leader-elect": false } }), "need a leader"],
    [autoscaler({ extraArgs: "--expander=least-waste" }), /schema.*extraArgs/s],
    [serve({ extraArgs: { headroom: false } }), "--no- form"],
  ])("%j is refused", async ([values, message]) => {
    await expect(render(values)).rejects.toThrow(message);
  });
});
