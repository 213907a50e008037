// The chart's roles, against the table of rights that `doctor` checks.
import { describe, expect, test } from "vitest";
import { JOURNAL, RIGHTS } from "../../packages/kubernetes/src/checks/rights.js";
import { AUTOSCALER, helmMissing, useHelm } from "./helm.js";

const line = (...parts: unknown[]) => parts.filter(Boolean).join(" ");

function neededBy(command: string): Set<string> {
  const chosen = { [JOURNAL.namespace]: "ops", [JOURNAL.name]: "journal" };
  const lines = RIGHTS.filter(({ commands }) => commands.includes(command)).flatMap(
    ({ verbs, resource, namespace = "", name = "" }) =>
      verbs.map((verb) =>
        line(verb, resource, chosen[namespace] ?? namespace, chosen[name] ?? name),
      ),
  );
  return new Set(lines);
}

function grantedTo(account: string, objects: any[]): Set<string> {
  const rulesOf = ({ roleRef }) =>
    objects.find(({ kind, metadata }) => kind === roleRef.kind && metadata.name === roleRef.name)
      .rules;
  const granted = new Set<string>();
  for (const binding of objects.filter(({ subjects }) => subjects?.[0].name === account)) {
    for (const { apiGroups, resources, resourceNames = [""], verbs } of rulesOf(binding)) {
      const types = apiGroups.flatMap((group) =>
        resources.map((resource) => (group ? `${resource}.${group}` : resource)),
      );
      for (const verb of verbs)
        for (const type of types)
          for (const name of resourceNames)
            granted.add(line(verb, type, binding.metadata.namespace, name));
    }
  }
  return granted;
}

describe.skipIf(helmMissing)("the chart's roles", () => {
  const { render } = useHelm();

  test("give each of our commands its rights, and no more", async () => {
    const values = {
      maintenanceHandler: { enabled: true, nodeSelector: { cloud: "oci" } },
      fenceController: { enabled: true },
      autoscaler: { ...AUTOSCALER, serve: { ...AUTOSCALER.serve, journal: { name: "journal" } } },
    };
    const objects = Object.values(await render(values));
    expect(grantedTo("ng-termination-handler", objects)).toEqual(neededBy("termination-handler"));
    expect(grantedTo("ng-maintenance-handler", objects)).toEqual(neededBy("termination-handler"));
    expect(grantedTo("ng-fence-controller", objects)).toEqual(neededBy("fence-controller"));
    // That account is Cluster Autoscaler's too, which records Events in every namespace.
    const needed = [...neededBy("serve")].map((right) => right.replace("events default", "events"));
    expect([...grantedTo("ng-autoscaler", objects)]).toEqual(expect.arrayContaining(needed));
  });

  test.for([
    { parking: { groups: { a: 3 }, maxAge: "24h" } },
    { extraArgs: { park: "a=3", "park-for": "24h" } },
  ])("grow by what parking needs, only when it is on: %j", async (parking) => {
    const install = (more: object) =>
      render({
        fenceController: { enabled: true },
        autoscaler: { ...AUTOSCALER, serve: { ...AUTOSCALER.serve, ...more } },
      });
    const [off, on] = await Promise.all([install({}), install(parking)]);
    const gained = (account: string) =>
      [...grantedTo(account, Object.values(on))].filter(
        (right) => !grantedTo(account, Object.values(off)).has(right),
      );
    expect(gained("ng-autoscaler")).toEqual(["delete nodes"]);
    expect(gained("ng-fence-controller")).toEqual(["get configmaps ops ng-autoscaler-journal"]);
    expect([...grantedTo("ng-autoscaler", Object.values(on))]).toEqual(
      expect.arrayContaining([...neededBy("serve --park")]),
    );

    const pod = (name: string) => on[`Deployment/${name}`].spec.template.spec;
    const journal = "--journal=configmap:ops/ng-autoscaler-journal";
    expect(pod("ng-autoscaler").initContainers[0].args).toEqual(
      expect.arrayContaining([journal, "--park=a=3", "--park-for=24h"]),
    );
    expect(pod("ng-fence-controller").containers[0].args).toContain(journal);
    await expect(install({ ...parking, journal: { enabled: false } })).rejects.toThrow(
      /holds the marks of parked VMs/,
    );
  });

  const granted = async (more: object) =>
    grantedTo(
      "ng-autoscaler",
      Object.values(await render({ autoscaler: { ...AUTOSCALER, ...more } })),
    );

  test.for([
    [["--enable-provisioning-requests"], "update provisioningrequests/status.autoscaling.x-k8s.io"],
    [{ "enable-provisioning-requests": true }, "list podtemplates"],
    [["--capacity-buffer-pod-injection-enabled=true"], "list capacitybuffers.autoscaling.x-k8s.io"],
    [["--capacity-buffer-controller-enabled"], "create pods"],
    [["--capacity-quotas-enabled"], "watch capacityquotas.autoscaling.x-k8s.io"],
    [["--namespace", "own"], "update leases.coordination.k8s.io own cluster-autoscaler"],
    [["--leader-elect-resource-name=b"], "update leases.coordination.k8s.io kube-system b"],
    [["--status-config-map-name=b"], "update configmaps kube-system b"],
  ])("follow the autoscaler's flags: %j", async ([extraArgs, right]) => {
    expect(await granted({ extraArgs })).toContain(right);
    expect(await granted({})).not.toContain(right);
  });

  test("grow by extraRules, and not by a flag that is off", async () => {
    const extraRules = [{ apiGroups: ["example.com"], resources: ["things"], verbs: ["get"] }];
    const more = await granted({ extraRules, extraArgs: ["--enable-provisioning-requests=false"] });
    expect(more).toEqual(new Set([...(await granted({})), "get things.example.com"]));
  });
});
