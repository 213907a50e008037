import { expect, test } from "vitest";
import { FAULTS } from "./faults.js";
import { loadRules, withFault } from "./rules.js";
import { search } from "./search.js";
import { WORLDS } from "./worlds.js";

const gate = await loadRules();

// Long mode: GATE_WORLD is a world in JSON, such as {"writes":3,"faults":1}.
const { GATE_WORLD } = process.env;
const worlds = Object.entries(GATE_WORLD ? { [GATE_WORLD]: JSON.parse(GATE_WORLD) } : WORLDS);

test.for(worlds)("no history does harm: %s", { timeout: 0 }, ([, world]) => {
  const { harm, states } = search(gate, world);
  expect(harm).toBeUndefined();
  expect(states).toBeGreaterThan(50);
});

test.skipIf(GATE_WORLD).for(FAULTS)("the search needs the clause: %s", async (fault) => {
  const [, world, text, planted] = fault;
  expect(search(await withFault(text, planted), WORLDS[world]).harm).toBeDefined();
});
