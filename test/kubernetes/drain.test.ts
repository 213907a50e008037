// The suites share one file because a control plane takes seconds to start.
import { describe } from "vitest";
import { useControlPlane } from "../support/control-plane.js";
import { commands } from "./drain/commands.js";
import { denials } from "./drain/denials.js";
import { evictions } from "./drain/evictions.js";
import { faults } from "./drain/faults.js";
import { kubectlParity } from "./drain/kubectl-parity.js";
import { signingIn } from "./drain/signing-in.js";
import { topology } from "./drain/topology.js";
import { journals } from "./journal/config-map.js";

const plane = useControlPlane();

describe.concurrent("beside kubectl drain", () => kubectlParity(plane));
describe.concurrent("evictions", () => evictions(plane));
describe.concurrent("faults", () => faults(plane));
describe.concurrent("commands", () => commands(plane));
describe("configMapJournal", () => journals(plane));
describe("admission webhooks", () => denials(plane));
describe("signing in", () => signingIn(plane));
describe("control-plane topology", () => topology(plane));
