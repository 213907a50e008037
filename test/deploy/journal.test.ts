// Which journal a command uses when it has a cluster and no --journal.
import { existsSync, readdirSync } from "node:fs";
import { simulateAzure } from "@nodegroups/testing";
import { describe, expect, onTestFinished, test } from "vitest";
import { file, scratch, spawnCli } from "../cli/run.js";
import { useControlPlane } from "../support/control-plane.js";
import { AUTOSCALER, CHART, helmMissing, IMAGE, useHelm } from "./helm.js";

async function scale(KUBECONFIG: string | undefined, ...flags: string[]) {
  const cloud = await simulateAzure({ groups: [{ name: "a", size: 1 }] });
  onTestFinished(() => cloud.close());
  const HOME = scratch();
  const env = { ...(await cloud.environment(scratch())), HOME, KUBECONFIG };
  const { status, stderr } = await spawnCli(["scale", "a", "--by=1", "--nodes=0:5:a", ...flags], {
    env,
  }).ended;
  return { status, stderr, size: cloud.group("a").size, local: readdirSync(HOME).length > 0 };
}

const refused = (words: string | RegExp) => ({ size: 1, stderr: expect.stringMatching(words) });

test.for(["configmp:ns/name", "configmap://ns/name", "configmap/ns/name", "file:///tmp/journal"])(
  "--journal %s is refused, and is not made a directory",
  async (place) => {
    const ended = await scale(undefined, "--journal", place);
    expect(ended).toMatchObject({ status: 2, ...refused("like configmap:NAMESPACE/NAME") });
    expect(existsSync(place)).toBe(false);
  },
);

test("a directory may have a colon further on", async () => {
  expect(await scale(undefined, "--journal", `${scratch()}/a:b`)).toMatchObject({ size: 2 });
});

test("without a kubeconfig the journal is local, and one that cannot be used is warned of", async () => {
  const warning = expect.stringContaining("without a cluster");
  const [absent, broken] = [await scale(undefined), await scale(file("config", "a: ["))];
  expect([absent.local, broken.local, broken.stderr]).toEqual([true, true, warning]);
  expect(absent.stderr).not.toEqual(warning);
});

describe.skipIf(helmMissing)("with a cluster and no --journal", () => {
  const plane = useControlPlane({ controllers: [] });
  const helm = useHelm(plane);

  async function install(namespace: string, serve = {}) {
    const autoscaler = { ...AUTOSCALER, serve: { ...AUTOSCALER.serve, ...serve } };
    const values = file("values.json", { image: IMAGE, autoscaler });
    await helm("install", "ng", CHART, "-n", namespace, "--create-namespace", "-f", values);
    onTestFinished(async () => void (await helm("uninstall", "ng", "-n", namespace)));
  }
  const records = async (namespace: string, name = "ng-autoscaler-journal") =>
    Object.keys((await plane.api.get(`/api/v1/namespaces/${namespace}/configmaps/${name}`)).data);

  test("a command shares the chart's journal, even before serve has written it", async () => {
    await install("one", { journal: { name: "own" } });
    expect(await scale(plane.kubeconfig)).toMatchObject({ status: 0, size: 2, local: false });
    expect(await records("one", "own")).toHaveLength(1);
  });

  test("it keeps its own where no release has one", async () => {
    expect(await scale(plane.kubeconfig)).toMatchObject({ status: 0, local: true });
    await install("off", { journal: { enabled: false } });
    expect(await scale(plane.kubeconfig)).toMatchObject({
      local: true,
      stderr: expect.stringContaining("off/ng keeps no ConfigMap journal"),
    });
  });

  test("it asks which of several journals to use", async () => {
    await install("east");
    await install("west");
    const ended = await scale(plane.kubeconfig);
    expect(ended).toMatchObject({ status: 2, ...refused(/configmap:east.*configmap:west/) });
    const journal = "--journal=configmap:west/ng-autoscaler-journal";
    expect(await scale(plane.kubeconfig, journal)).toMatchObject({ status: 0, size: 2 });
  });

  test("a user who may only drain finds it by the pods", async () => {
    await install("pods");
    const path = "/apis/apps/v1/namespaces/pods/deployments/ng-autoscaler";
    const { metadata, spec } = (await plane.api.get(path)).spec.template;
    const pod = { metadata: { ...metadata, name: "leader" }, spec };
    await plane.api.post("/api/v1/namespaces/pods/pods", pod);
    const rules = [
      { apiGroups: [""], resources: ["pods"], verbs: ["list"] },
      { apiGroups: [""], resources: ["configmaps"], verbs: ["get", "patch", "create"] },
    ];
    const { kubeconfig } = await plane.serviceAccount("drainer", { rules });
    expect(await scale(kubeconfig)).toMatchObject({ status: 0, local: false });
    expect(await records("pods")).toHaveLength(1);
  });

  test("a user who may not look sends nothing until a journal is named", async () => {
    const { kubeconfig } = await plane.serviceAccount("nobody", { rules: [] });
    const ended = await scale(kubeconfig);
    expect(ended).toMatchObject({ status: 1, ...refused(/Give --journal.*grant list/) });
    expect(await scale(kubeconfig, "--dry-run")).toMatchObject({ status: 0, size: 1 });
    expect(await scale(kubeconfig, "--journal", scratch())).toMatchObject({ status: 0, size: 2 });
  });
});
