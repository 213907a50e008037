// For vitest. Programs that run without it import ./control-plane/start.js.
import { afterAll, beforeAll, beforeEach } from "vitest";
import {
  type ControlPlane,
  type ControlPlaneOptions,
  controlPlaneMissing,
  startControlPlane,
} from "./control-plane/start.js";

export { podPath } from "./control-plane/kubelet.js";
export { until } from "./control-plane/processes.js";
export type { ControlPlane };

/**
 * One control plane for the enclosing file or suite, filled in before its first test.
 * Without the binaries the tests are skipped, except in CI, where they fail.
 */
export function useControlPlane(options?: ControlPlaneOptions): ControlPlane {
  const plane = {} as ControlPlane;
  const missing = controlPlaneMissing();
  if (missing && !process.env.CI) {
    process.stderr.write(`Skipping tests. ${missing}\n`);
    beforeEach((context) => context.skip(missing));
    return plane;
  }
  // The first run also downloads the binaries.
  beforeAll(async () => void Object.assign(plane, await startControlPlane(options)), 480_000);
  afterAll(() => plane.stop?.());
  return plane;
}
