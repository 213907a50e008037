// The suites share one file because a control plane takes seconds to start.
import { afterEach, describe } from "vitest";
import { useControlPlane } from "../support/control-plane.js";
import { batches } from "./removal/batches.js";
import { comparison } from "./removal/comparison.js";
import { joining } from "./removal/joining.js";
import { parking } from "./removal/parking.js";
import { protection } from "./removal/protection.js";
import { recovery } from "./removal/recovery.js";
import { removals } from "./removal/removals.js";
import { sharedCordon } from "./removal/shared-cordon.js";

const plane = useControlPlane({ controllers: [] });

// Every simulator hands out the same ids, so earlier Nodes would match later VMs.
afterEach(async () => {
  await plane.api?.delete("/api/v1/namespaces/default/pods", { gracePeriodSeconds: 0 });
  await plane.api?.delete("/api/v1/namespaces/default/events");
  await plane.api?.delete("/api/v1/nodes");
});

describe("removeNodes", () => removals(plane));
describe("nodes that must stay", () => protection(plane));
describe("the course of a batch", () => batches(plane));
describe("beside the termination handler", () => sharedCordon(plane));
describe("waitForNodes", () => joining(plane));
describe("after a crash", () => recovery(plane));
describe("parking", () => parking(plane));
describe("compareNodes", () => comparison(plane));
