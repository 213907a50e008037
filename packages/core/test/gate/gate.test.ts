import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import * as gate from "../../src/gate/gate.js";
import { FAULTS } from "./faults.js";
import { search } from "./search.js";
import { WORLDS } from "./worlds.js";

const path = (relative: string) => fileURLToPath(new URL(relative, import.meta.url));
const FOLDER = path("../../src/gate");
const SOURCE = readFileSync(join(FOLDER, "gate.ts"), "utf8");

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
  expect(SOURCE.split(text), "the text must occur once in gate.ts").toHaveLength(2);
  mkdirSync(path("../../../../.cache"), { recursive: true });
  const folder = mkdtempSync(path("../../../../.cache/gate-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const state = JSON.stringify(join(FOLDER, "state.ts"));
  writeFileSync(
    join(folder, "gate.ts"),
    SOURCE.replace(text, planted).replace('"./state.js"', state),
  );
  const { harm } = search(await import(join(folder, "gate.ts")), WORLDS[world]);
  expect(harm).toBeDefined();
});
