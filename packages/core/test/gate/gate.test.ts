import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import { FAULTS } from "./faults.js";
import { loadRules } from "./rules.js";
import { search } from "./search.js";
import { WORLDS } from "./worlds.js";

const path = (relative: string) => fileURLToPath(new URL(relative, import.meta.url));
const FOLDER = path("../../src/gate");
const SOURCES = readdirSync(FOLDER).map((name) => [name, readFileSync(join(FOLDER, name), "utf8")]);
const gate = await loadRules(FOLDER);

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
  expect(SOURCES.join().split(text), "the text must occur once in the gate").toHaveLength(2);
  mkdirSync(path("../../../../.cache"), { recursive: true });
  const folder = mkdtempSync(path("../../../../.cache/gate-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, source] of SOURCES) {
    writeFileSync(join(folder, name), source.replace(text, planted));
  }
  const { harm } = search(await loadRules(folder), WORLDS[world]);
  expect(harm).toBeDefined();
});
