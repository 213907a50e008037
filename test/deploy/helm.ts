import { execFile } from "node:child_process";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { beforeAll } from "vitest";
import { parseAllDocuments } from "yaml";
import { file, scratch } from "../cli/run.js";
import { condaAvailable, condaInstall, onPath } from "../support/conda.js";

export const CHART = fileURLToPath(new URL("../../examples/deploy/chart", import.meta.url));
export const AUTOSCALER = {
  enabled: true,
  image: "cluster-autoscaler:test",
  serve: { nodes: ["0:5:a"] },
};

/** In CI a missing program fails its tests, and elsewhere it skips them. */
const missing = (program: string, condaPackage: string) =>
  !process.env.CI && !condaAvailable([condaPackage]) && !onPath(program);

/** Runs a program from conda-forge, or else from the path, and gives its output. */
function useProgram(name: string, condaPackage: string, env = () => ({})) {
  let program = name;
  beforeAll(async () => {
    if (condaAvailable([condaPackage])) program = join(await condaInstall([condaPackage]), name);
  }, 300_000);
  return async (...args: string[]) => {
    const options = { env: { PATH: process.env.PATH, HOME: scratch(), ...env() } };
    return (await promisify(execFile)(program, args, options)).stdout;
  };
}

export const helmMissing = missing("helm", "kubernetes-helm");

export function useHelm(plane?: { kubeconfig: string }) {
  const helm = useProgram("helm", "kubernetes-helm", () => ({ KUBECONFIG: plane?.kubeconfig }));
  return Object.assign(helm, {
    /** The objects of a release `ng` in the namespace `ops`, by `Kind/name`. It needs no cluster. */
    async render(values: object, chart = CHART): Promise<Record<string, any>> {
      const options = [
        "--namespace=ops",
        "--kube-version=1.34.0",
        "--values",
        file("values.json", values),
      ];
      const documents = parseAllDocuments(await helm("template", "ng", chart, ...options));
      const objects = documents.map((document) => document.toJS()).filter(Boolean);
      return Object.fromEntries(
        objects.map((each) => [`${each.kind}/${each.metadata.name}`, each]),
      );
    },
  });
}
