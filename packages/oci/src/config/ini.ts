import { invalidConfig, readText } from "@nodegroups/core/driver";

export type Section = ReadonlyMap<string, string>;

/** What a dialect makes of any other line: a key and value, nothing, or undefined for a fault. */
type OddLine = (line: string) => readonly [string, string] | "skip" | undefined;

/**
 * An INI file's sections, with keys in lower case. Values are left whole, since a pass phrase may
 * hold `#`, `;` or quotes, which INI libraries strip. No error quotes a line, as the SDK's do.
 */
export async function readIni(path: string, odd: OddLine): Promise<ReadonlyMap<string, Section>> {
  const sections = new Map<string, Map<string, string>>();
  let section: Map<string, string> | undefined;
  for (const [index, untrimmed] of (await readText(path)).split("\n").entries()) {
    const line = untrimmed.trim();
    if (line === "" || /^[#;]/.test(line)) continue;
    const name = /^\[([^\]]+)\]/.exec(line)?.[1]?.trim();
    if (name) {
      section = sections.get(name) ?? new Map();
      sections.set(name, section);
      continue;
    }
    const entry = (section && /^([\w.-]+)\s*=(.*)$/s.exec(line)?.slice(1)) ?? odd(line);
    if (entry === "skip") continue;
    const [key, value = ""] = entry ?? [];
    if (section && key) {
      section.set(key.toLowerCase(), value.trim());
    } else {
      const expected = section ? "key = value" : "a [section] heading, as this is an INI file";
      throw invalidConfig(`${path}, line ${index + 1}: expected ${expected}.`);
    }
  }
  return sections;
}
