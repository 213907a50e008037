import { execFile } from "node:child_process";
import { generateKeyPairSync, randomUUID } from "node:crypto";
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { KubeConfig } from "@kubernetes/client-node";
import { condaAvailable, condaInstall } from "../conda.js";
import { Api } from "./api.js";
import { FakeKubelet } from "./kubelet.js";
import { type Daemon, daemon, freePorts, until } from "./processes.js";

const PACKAGES = ["kubernetes-server=1.34", "kubernetes-client=1.34", "etcd"];
const RBAC = "/apis/rbac.authorization.k8s.io/v1";

export interface ControlPlaneOptions {
  /** Also run kube-scheduler. */
  scheduler?: boolean;
  /** What kube-controller-manager runs. Default: `disruption`. With none it is not started. */
  controllers?: readonly string[];
}

export interface Identity {
  /** The path of a kubeconfig file. */
  kubeconfig: string;
  cluster: KubeConfig;
}

export interface ControlPlane extends Identity {
  api: Api;
  kubelet: FakeKubelet;
  /** The folder that holds kubectl. */
  bin: string;
  /** A scratch folder that `stop()` removes. */
  dir: string;
  kubectl(...args: string[]): Promise<{ code: number; stdout: string; stderr: string }>;
  /** Signs in as a service account. With `rules`, first creates it with just those rights. */
  serviceAccount(
    name: string,
    options?: { namespace?: string; rules?: readonly object[] },
  ): Promise<Identity>;
  stop(): Promise<void>;
}

/** Why no control plane can start here, if none can. */
export function controlPlaneMissing(): string | undefined {
  if (process.env.KUBEBUILDER_ASSETS || condaAvailable(PACKAGES)) return undefined;
  return (
    "No Kubernetes control plane: install micromamba, or set KUBEBUILDER_ASSETS to a folder " +
    "with etcd, kube-apiserver, kube-controller-manager, kube-scheduler and kubectl."
  );
}

/** A real etcd, API server and controllers on loopback, with a fake kubelet. */
export async function startControlPlane(options: ControlPlaneOptions = {}): Promise<ControlPlane> {
  const missing = controlPlaneMissing();
  if (missing) throw new Error(missing);
  const bin = process.env.KUBEBUILDER_ASSETS || (await condaInstall(PACKAGES));
  for (let attempt = 1; ; attempt++) {
    const dir = await mkdtemp(join(tmpdir(), "nodegroups-control-plane-"));
    const cleanUps: (() => unknown)[] = [() => rm(dir, { recursive: true, force: true })];
    const stop = async () => {
      while (cleanUps.length > 0) await cleanUps.pop()!();
    };
    try {
      return { ...(await launch(bin, dir, options, cleanUps)), dir, stop };
    } catch (error) {
      await stop();
      // Another test can take a port between our finding it and using it.
      if (attempt === 3 || !/address already in use/.test(String(error))) throw error;
    }
  }
}

async function launch(
  bin: string,
  dir: string,
  { scheduler = false, controllers = ["disruption"] }: ControlPlaneOptions,
  cleanUps: (() => unknown)[],
): Promise<Omit<ControlPlane, "dir" | "stop">> {
  const daemons: Daemon[] = [];
  const run = (program: string, args: string[]) => {
    // Collecting garbage less often takes a good part off the start-up time.
    const started = daemon(join(bin, program), args, { ...process.env, GOGC: "400" });
    daemons.push(started);
    cleanUps.push(started.stop);
  };
  const waitFor = <T>(what: string, check: () => Promise<T>) =>
    until(
      what,
      () => {
        for (const each of daemons) each.check();
        return check().catch(() => undefined);
      },
      110_000,
    );

  const [etcd, peer, port] = await freePorts(3);
  const token = randomUUID();
  const { privateKey } = generateKeyPairSync("ec", { namedCurve: "P-256" });
  await writeFile(join(dir, "sa.key"), privateKey.export({ type: "sec1", format: "pem" }));
  await writeFile(join(dir, "tokens.csv"), `${token},admin,admin,system:masters\n`);
  run("etcd", [
    `--data-dir=${dir}/etcd`,
    `--listen-client-urls=http://127.0.0.1:${etcd}`,
    `--advertise-client-urls=http://127.0.0.1:${etcd}`,
    `--listen-peer-urls=http://127.0.0.1:${peer}`,
    "--unsafe-no-fsync",
  ]);
  run("kube-apiserver", [
    `--etcd-servers=http://127.0.0.1:${etcd}`,
    "--bind-address=127.0.0.1",
    "--advertise-address=127.0.0.1",
    `--secure-port=${port}`,
    `--cert-dir=${dir}`,
    "--endpoint-reconciler-type=none",
    "--service-cluster-ip-range=10.0.0.0/24",
    "--authorization-mode=RBAC",
    "--allow-privileged",
    `--token-auth-file=${dir}/tokens.csv`,
    "--service-account-issuer=https://kubernetes.default.svc",
    `--service-account-key-file=${dir}/sa.key`,
    `--service-account-signing-key-file=${dir}/sa.key`,
    "--disable-admission-plugins=ServiceAccount,TaintNodesByCondition",
  ]);

  const server = `https://127.0.0.1:${port}`;
  const ca = await waitFor("a certificate", async () => {
    await readFile(join(dir, "apiserver.key"));
    return readFile(join(dir, "apiserver.crt"), "utf8");
  });
  const api = new Api(server, ca, token);
  cleanUps.push(() => api.close());
  await waitFor("the API server", () => api.get("/readyz"));
  await waitFor("the default namespace", () => api.get("/api/v1/namespaces/default"));

  const signIn = async (name: string, token: string): Promise<Identity> => {
    const kubeconfig = join(dir, `${name}.kubeconfig`);
    const config = {
      apiVersion: "v1",
      kind: "Config",
      clusters: [{ name: "test", cluster: { server, "certificate-authority-data": btoa(ca) } }],
      users: [{ name, user: { token } }],
      contexts: [{ name: "test", context: { cluster: "test", user: name } }],
      "current-context": "test",
    };
    await writeFile(kubeconfig, JSON.stringify(config), { mode: 0o600 });
    const cluster = new KubeConfig();
    cluster.loadFromFile(kubeconfig);
    return { kubeconfig, cluster };
  };
  const admin = await signIn("admin", token);

  const common = [
    `--kubeconfig=${admin.kubeconfig}`,
    "--leader-elect=false",
    "--secure-port=0",
    "--kube-api-qps=500",
    "--kube-api-burst=500",
  ];
  if (scheduler) run("kube-scheduler", common);
  if (controllers.length > 0) {
    run("kube-controller-manager", [...common, `--controllers=${controllers.join(",")}`]);
  }
  const kubelet = new FakeKubelet(api);
  cleanUps.push(() => kubelet.stop());

  return {
    ...admin,
    api,
    kubelet,
    bin,
    kubectl: (...args) =>
      new Promise((resolve) => {
        const own = [`--kubeconfig=${admin.kubeconfig}`, `--cache-dir=${dir}/kubectl`];
        execFile(join(bin, "kubectl"), [...own, ...args], (error, stdout, stderr) =>
          resolve({ code: error ? Number(error.code) || 1 : 0, stdout, stderr }),
        );
      }),
    async serviceAccount(name, { namespace = "default", rules } = {}) {
      const accounts = `/api/v1/namespaces/${namespace}/serviceaccounts`;
      if (rules) {
        await api.post(accounts, { metadata: { name } });
        await grant(api, name, namespace, rules);
      }
      const { status } = await api.post(`${accounts}/${name}/token`, { spec: {} });
      return signIn(`${namespace}-${name}`, status.token);
    },
  };
}

/** Resolves once the authorizer has seen the grant. */
async function grant(api: Api, name: string, namespace: string, rules: readonly object[]) {
  const marker = { nonResourceURLs: ["/granted"], verbs: ["get"] };
  await api.post(`${RBAC}/clusterroles`, { metadata: { name }, rules: [...rules, marker] });
  await api.post(`${RBAC}/clusterrolebindings`, {
    metadata: { name },
    roleRef: { apiGroup: "rbac.authorization.k8s.io", kind: "ClusterRole", name },
    subjects: [{ kind: "ServiceAccount", name, namespace }],
  });
  const spec = {
    user: `system:serviceaccount:${namespace}:${name}`,
    nonResourceAttributes: { path: "/granted", verb: "get" },
  };
  await until(`the rights of ${name}`, async () => {
    const review = await api.post("/apis/authorization.k8s.io/v1/subjectaccessreviews", { spec });
    return review.status.allowed;
  });
}
