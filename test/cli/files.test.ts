import { truncateSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { NodeGroupsError } from "@nodegroups/core";
import { decodeText, parseDocuments, readText } from "@nodegroups/core/input";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { file, scratch } from "./run.js";

const parse = (text: string) => parseDocuments(text, "in.txt");

async function refusal(work: Promise<unknown>) {
  const error: any = await work.catch((thrown) => thrown);
  expect(error).toBeInstanceOf(NodeGroupsError);
  expect(error.code).toBe("invalid-config");
  return error.message;
}

describe("readText", () => {
  const clean = "team: café\nsize: 3\n";
  const utf16 = (text: string) => Buffer.from(text, "utf16le");

  it.each([
    ["UTF-8 with a byte-order mark", Buffer.from(`\ufeff${clean}`)],
    ["UTF-16 with CRLF, as PowerShell saves", utf16(`\ufeff${clean.replaceAll("\n", "\r\n")}`)],
    ["big-endian UTF-16", utf16(`\ufeff${clean}`).swap16()],
    ["CR line ends", Buffer.from(clean.replaceAll("\n", "\r"))],
    ["two marked files joined", Buffer.from("\ufeffteam: café\n\ufeffsize: 3\n")],
  ])("reads %s", async (_form, bytes) => {
    expect(await readText(file("in.txt", bytes))).toBe(clean);
  });

  it("names the file and why it cannot be read", async () => {
    const folder = scratch();
    expect(await refusal(readText(`${folder}/a.json`))).toMatch(/a\.json: there is no such file/);
    expect(await refusal(readText(folder))).toContain(`${folder}: it is a directory`);
  });

  it.each([
    ["UTF-16 with no mark", utf16(clean), 2],
    ["Windows-1252", Buffer.from(clean, "latin1"), 10],
    ["gzip", gzipSync(clean), 2],
  ])("refuses %s, and says what it reads", async (_form, bytes, column) => {
    expect(await refusal(readText(file("in.txt", bytes)))).toContain(
      `in.txt, line 1, column ${column}: it is not text in UTF-8, or in UTF-16 with a byte-order mark`,
    );
  });

  it("does not repeat contents that were given in place of a path", async () => {
    expect(await refusal(readText('{"aadClientSecret": "hunter2"}'))).not.toContain("hunter2");
  });

  it("refuses a file over the size limit", async () => {
    const path = file("huge.json", "");
    truncateSync(path, 481 * 2 ** 20);
    expect(await refusal(readText(path))).toMatch(/huge\.json is larger than the limit of 480 MiB/);
  });
});

describe("parseDocuments", () => {
  it.each([
    ["JSON among blank lines", '\n\n{"a": [1, "x"]}\n\n'],
    [
      "JSON with comments and trailing commas",
      '// it\'s "mine" {\n{"a": [1, /* ] */ "x",],}\n// end',
    ],
    ["JSON after the CLI's warnings", 'WARNING: This is in preview.\n\n{"a": [1, "x"]}'],
    ["JSON under a YAML comment", '# mine\n{"a": [1, "x"]}'],
    ["YAML", "a:\n- 1\n- x"],
    ["YAML in flow style", "{a: [1, x]}"],
    ["YAML among empty documents", "---\n---\na: [1, x]\n---\n# end\n"],
    ["YAML with a merge key", "<<: {a: [1, x]}"],
  ])("reads %s", async (_form, text) => {
    expect(await parse(text)).toEqual([{ a: [1, "x"] }]);
  });

  it.each(['{"a":1}{"b":"}\\\\"}', '{"a":1}\n---\n{"b":"}\\\\"}', "a: 1\n---\nb: '}\\'"])(
    "reads several documents in %j",
    async (text) => expect(await parse(text)).toEqual([{ a: 1 }, { b: "}\\" }]),
  );

  it("finds no document in an empty file", async () => {
    expect(await parse(" \n")).toEqual([]);
  });

  it("keeps timestamps and words such as no as text", async () => {
    expect(await parse("[2024-01-02T03:04:05Z, no]")).toEqual([["2024-01-02T03:04:05Z", "no"]]);
  });

  it.each([
    ['{\n"a": 1\n"hunter2":2\n}', "line 3, column 1: not valid JSON (comma expected)"],
    ['{\n"a": hunter2\n}', "line 2, column 6: not valid JSON"],
    ["{\n“a”: “hunter2”\n}", "line 2, column 1: not valid JSON"],
    ['{\n"a": "hunter2', "line 2, column 6: the JSON ends before its brackets close"],
    ['{"a": 1}\nhunter2', "line 2, column 1: not valid JSON"],
    ["a: 1\nb: *hunter2", "(unidentified alias)"],
    ["a: 1\nb: !hunter2 x", "line 2, column 4: not valid JSON or YAML (unknown scalar tag)"],
    ["a: !hunter2!x y", "(undeclared tag handle)"],
    ["a: !hunter2^ y", "(tag name cannot contain such characters)"],
    ["hunter2: 1\nhunter2: 2", "line 2, column 1: not valid JSON or YAML (duplicated mapping key)"],
    ["a:\n\tb: hunter2", "line 2, column 1: not valid JSON or YAML (tab characters"],
    ["```yaml\na: hunter2\n```", "line 1, column 1: not valid JSON or YAML"],
    ["a:\u00a0hunter2\nb: 1", "not valid JSON or YAML"],
    ['a: "hunter2', "unexpected end of the stream"],
  ])("names the place and cause in %j, without quoting it", async (text, expected) => {
    const message = await refusal(parse(text));
    expect(message).toMatch(/^in\.txt, line \d/);
    expect(message).toContain(expected);
    expect(message).not.toContain("hunter2");
  });

  it.each([
    ["JSON", (depth: number) => "[".repeat(depth) + "]".repeat(depth)],
    ["JSON with a comment", (depth: number) => `//\n${"[".repeat(depth)}${"]".repeat(depth)}`],
    ["block YAML", (depth: number) => `${"- ".repeat(depth)}x`],
    ["flow YAML", (depth: number) => `${"{a: ".repeat(depth)}x${"}".repeat(depth)}`],
  ])("takes 100 levels of %s and no more", async (_form, nest) => {
    expect(await parse(nest(100))).toHaveLength(1);
    for (const depth of [101, 200_000]) {
      expect(await refusal(parse(nest(depth)))).toContain("over the limit of 100 levels");
    }
  });

  it("takes an alias for each of 5,000 nodes, but no endless or explosive ones", async () => {
    const [{ all }]: any = await parse(`one: &a {k: v}\nall:\n${"- *a\n".repeat(5000)}`);
    expect(all).toEqual(Array(5000).fill({ k: "v" }));
    const doubling = Array.from({ length: 40 }, (_, n) => `- &a${n + 1} [*a${n}, *a${n}]`);
    expect(await refusal(parse(`- &a0 x\n${doubling.join("\n")}`))).toContain("10 million values");
    expect(await refusal(parse("&a [*a]"))).toContain("100 levels");
    expect(await refusal(parse(`- &a x\n${"- *a\n".repeat(100_001)}`))).toContain(
      "maxAliases (100000)",
    );
  });

  it("refuses more values than memory should hold", async () => {
    const crowd = "0,".repeat(10_000_001);
    expect(await refusal(parse(`["a",${crowd}0]`))).toContain("10 million values");
    expect(await refusal(parse(`a: [${crowd}0]`))).toContain("10 million values");
  });

  it("says that a large export was cut short", async () => {
    const text = `[\n${'{"name": "node"},\n'.repeat(100_000)}{"na`;
    expect(await refusal(parse(text))).toMatch(/line 100002, .*cut short/);
  });

  it("reads any JSON as JSON.parse does", async () => {
    await fc.assert(
      fc.asyncProperty(fc.array(fc.jsonValue()), fc.constantFrom(0, 2), async (value, indent) => {
        const text = JSON.stringify(value, undefined, indent);
        expect(await parse(text)).toEqual([JSON.parse(text)]);
      }),
      { seed: 1, numRuns: 500 },
    );
  });

  it("gives a value or its own error for any bytes or syntax", async () => {
    const marks = [
      ..."{}[]\",:\n\t -#&*!|>?%\\/a1'",
      "---\n",
      ": ",
      "<<",
      "//",
      "/*",
      "*/",
      "&a ",
      "*a",
    ];
    const syntax = fc.string({ unit: fc.constantFrom(...marks), maxLength: 30 });
    await fc.assert(
      fc.asyncProperty(fc.oneof(fc.uint8Array(), syntax.map(Buffer.from)), async (bytes) => {
        const result = await (async () => parse(decodeText(bytes, "in.txt")))().catch((e) => e);
        expect(Array.isArray(result) || result instanceof NodeGroupsError).toBe(true);
      }),
      { seed: 1, numRuns: 3000 },
    );
  });
});
