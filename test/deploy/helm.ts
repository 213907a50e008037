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

export const IMAGE = { repository: "registry.example/ng" };

const HELM = ["kubernetes-helm"];

/** In CI a missing Helm fails its tests, and elsewhere it skips them. */
export const helmMissing = !process.env.CI && !condaAvailable(HELM) && !onPath("helm");

export function useHelm(plane?: { kubeconfig: string }) {
  let program = "helm";
  beforeAll(async () => {
    if (condaAvailable(HELM)) program = join(await condaInstall(HELM), "helm");
  }, 300_000);
  async function helm(...args: string[]) {
    const env = { PATH: process.env.PATH, HOME: scratch(), KUBECONFIG: plane?.kubeconfig };
    return (await promisify(execFile)(program, args, { env })).stdout;
  }
  return Object.assign(helm, {
    program: () => program,
    /** The objects of a release `ng` in the namespace `ops`, by `Kind/name`. It needs no cluster. */
    async render(values: object, chart = CHART): Promise<Record<string, any>> {
      const options = [
        "--namespace=ops",
        "--kube-version=1.34.0",
        "--values",
        file("values.json", { image: IMAGE, ...values }),
      ];
      const documents = parseAllDocuments(await helm("template", "ng", chart, ...options));
      const objects = documents.map((document) => document.toJS()).filter(Boolean);
      return Object.fromEntries(
        objects.map((each) => [`${each.kind}/${each.metadata.name}`, each]),
      );
    },
  });
}
