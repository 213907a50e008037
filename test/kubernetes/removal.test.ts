// The suites share one file because a control plane takes seconds to start.
import { afterEach, describe } from "vitest";
import { useControlPlane } from "../support/control-plane.js";
import { comparison } from "./removal/comparison.js";
import { recovery } from "./removal/recovery.js";
import { removals } from "./removal/removals.js";

const plane = useControlPlane({ controllers: [] });

// Every simulator hands out the same ids, so earlier Nodes would match later VMs.
afterEach(async () => {
  await plane.api?.delete("/api/v1/namespaces/default/pods", { gracePeriodSeconds: 0 });
  await plane.api?.delete("/api/v1/namespaces/default/events");
  await plane.api?.delete("/api/v1/nodes");
});

describe("removeNodes", () => removals(plane));
describe("after a crash", () => recovery(plane));
describe("compareNodes", () => comparison(plane));
