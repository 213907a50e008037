import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, onTestFinished } from "vitest";
import type * as Adopt from "../../src/gate/adopt.js";
import type * as Gate from "../../src/gate/gate.js";
import type * as Observe from "../../src/gate/observe.js";
import type * as Parking from "../../src/gate/parking.js";
import type * as Terms from "../../src/gate/terms.js";

export type Rules = typeof Gate & typeof Observe & typeof Adopt & typeof Terms & typeof Parking;

const path = (relative: string) => fileURLToPath(new URL(relative, import.meta.url));
const FOLDER = path("../../src/gate");
const CACHE = path("../../../../.cache");
const SOURCES = readdirSync(FOLDER).map((name) => [name, readFileSync(join(FOLDER, name), "utf8")]);

/** The gate's functions. */
export async function loadRules(folder = FOLDER): Promise<Rules> {
  const names = ["gate", "observe", "adopt", "terms", "parking"];
  return Object.assign(
    {},
    ...(await Promise.all(names.map((name) => import(`${folder}/${name}.ts`)))),
  );
}

/** The same, from a copy in which `planted` takes the place of `text`. */
export function withFault(text: string, planted: string): Promise<Rules> {
  expect(SOURCES.join().split(text), "the text must occur once in the gate").toHaveLength(2);
  mkdirSync(CACHE, { recursive: true });
  const folder = mkdtempSync(join(CACHE, "gate-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, source] of SOURCES) {
    writeFileSync(join(folder, name), source.replace(text, planted));
  }
  return loadRules(folder);
}
