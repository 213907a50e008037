import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { scratch, spawnCli } from "../cli/run.js";
import { until } from "../support/control-plane.js";

/** Does a kubelet's part: runs the command with a container's arguments, variables and files. */
export async function runWorkload(plane, { metadata, spec }, container, nodeName, moreEnv = {}) {
  const { namespace } = metadata;
  const pod = spec.template.spec;
  const read = async (kind, name) => {
    const { data } = await plane.api.get(`/api/v1/namespaces/${namespace}/${kind}/${name}`);
    const decode = kind === "secrets" ? atob : String;
    return Object.fromEntries(Object.entries(data).map(([key, text]) => [key, decode(text)]));
  };
  const { kubeconfig } = await plane.serviceAccount(pod.serviceAccountName, { namespace });
  const env = { KUBECONFIG: kubeconfig, ...moreEnv };
  for (const { name, value, valueFrom: { fieldRef, secretKeyRef: secret } = {} } of container.env ??
    []) {
    env[name] = secret ? (await read("secrets", secret.name))[secret.key] : value;
    if (fieldRef?.fieldPath === "spec.nodeName") env[name] = nodeName;
  }
  let { args } = container;
  for (const { name, mountPath } of container.volumeMounts ?? []) {
    const { configMap, secret } = pod.volumes.find((volume) => volume.name === name);
    const files = await (secret
      ? read("secrets", secret.secretName)
      : read("configmaps", configMap.name));
    const folder = scratch();
    for (const [key, text] of Object.entries(files)) writeFileSync(join(folder, key), text);
    args = args.map((arg) => arg.replace(mountPath, folder));
  }
  expect(args).toContain(`--health-address=:${container.ports[0].containerPort}`);
  const { output, child, ended } = spawnCli([...args, "--health-address=127.0.0.1:0"], { env });
  const [, port] = await until("the health port", () => {
    if (child.exitCode !== null) throw new Error(output.stderr);
    return /"port":(\d+)/.exec(output.stderr);
  });
  for (const { httpGet } of [container.livenessProbe, container.readinessProbe]) {
    await until(
      httpGet.path,
      async () => (await fetch(`http://127.0.0.1:${port}${httpGet.path}`)).ok,
    );
  }
  return Object.assign(output, { port, stop: () => child.kill("SIGKILL") && ended });
}
