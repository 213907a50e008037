import { expect, test } from "vitest";
import { FAULTS } from "./faults.js";
import { loadRules, withFault } from "./rules.js";
import { search } from "./search.js";
import { LARGE, WORLDS } from "./worlds.js";

const gate = await loadRules();

// GATE_WORLD is `all`, or one world in JSON, such as {"writes":3,"faults":1}.
const { GATE_WORLD } = process.env;
const chosen =
  GATE_WORLD && GATE_WORLD !== "all" ? { [GATE_WORLD]: JSON.parse(GATE_WORLD) } : WORLDS;
const worlds = Object.entries(chosen).filter(
  ([name]) => GATE_WORLD || !LARGE.includes(name as never),
);

test.for(worlds)("no history does harm: %s", { timeout: 0 }, ([, world]) => {
  const { harm, states } = search(gate, world);
  expect(harm).toBeUndefined();
  expect(states).toBeGreaterThan(50);
});

test.skipIf(GATE_WORLD).for(FAULTS)("the search needs the clause: %s", async (fault) => {
  const [, world, text, planted] = fault;
  expect(search(await withFault(text, planted), WORLDS[world]).harm).toBeDefined();
});
