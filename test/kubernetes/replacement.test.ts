// The suites share one control plane and run side by side, each test on a group of its own.
import { describe } from "vitest";
import { useControlPlane } from "../support/control-plane.js";
import { command } from "./replacement/command.js";
import { crashes } from "./replacement/crashes.js";
import { guards } from "./replacement/guards.js";
import { rolling } from "./replacement/rolling.js";
import { useWorld } from "./replacement/world.js";

const controllers = ["deployment", "replicaset", "disruption"];
const world = useWorld(useControlPlane({ scheduler: true, controllers }));

describe.concurrent("replaceNodes", () => rolling(world));
describe.concurrent("what stops a replacement", () => guards(world));
describe.concurrent("after a crash", () => crashes(world));
describe("replace-nodes", () => command(world));
