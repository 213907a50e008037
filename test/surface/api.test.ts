import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join, relative } from "node:path";
import { CompilerState, Extractor, ExtractorConfig } from "@microsoft/api-extractor";
import { afterAll, beforeAll, expect, test } from "vitest";
import { entryPoints, root } from "../../scripts/workspace.mjs";
import { stability } from "./stability.js";

const PROMISES = {
  stable: "Stable: a change here must not break a program that uses it.",
  unstable: "Unstable: outside the compatibility promise.",
  internal: "Internal: only for the other packages here, and outside the compatibility promise.",
};

const scratch = mkdtempSync(join(tmpdir(), "nodegroups-api-"));
afterAll(() => rmSync(scratch, { recursive: true }));

const entries = entryPoints().map((entry) => {
  const name = entry.module === "index" ? entry.folder : `${entry.folder}-${entry.module}`;
  const project = join(root, "packages", entry.folder);
  const types = join(project, "dist", `${entry.module}.d.ts`);
  return {
    ...entry,
    project,
    types,
    report: join(root, "api", stability(entry), `${name}.api.md`),
  };
});

function configOf({ project, types, report, module }) {
  return ExtractorConfig.prepare({
    configObjectFullPath: undefined,
    packageJsonFullPath: join(project, "package.json"),
    configObject: {
      projectFolder: project,
      mainEntryPointFilePath: types,
      newlineKind: "lf",
      compiler: {
        skipLibCheck: true,
        overrideTsconfig: {
          compilerOptions: {
            strict: true,
            module: "NodeNext",
            target: "ES2023",
            types: ["node"],
            skipLibCheck: true,
          },
          files: [types],
        },
      },
      apiReport: {
        enabled: true,
        reportFileName: basename(report),
        reportFolder: scratch,
        reportTempFolder: scratch,
        // The types that these take are in core's other reports.
        includeForgottenExports: module !== "metrics" && module !== "trial",
      },
    },
  });
}

// Importing core/driver adds to CloudAdapter, so core's own report is compiled without the rest.
let shared: CompilerState;
beforeAll(() => {
  const additionalEntryPoints = entries.map(({ types }) => types);
  shared = CompilerState.create(configOf(entries[0]), { additionalEntryPoints });
});

const written = new Map<string, string>();

test.each(entries)(
  "the types of $specifier match their report (update: npm run api)",
  async (entry) => {
    Extractor.invoke(configOf(entry), {
      compilerState: entry.specifier === "@nodegroups/core" ? undefined : shared,
      localBuild: true,
      messageCallback: (message) => {
        message.handled = true;
      },
    });
    const extracted = readFileSync(join(scratch, basename(entry.report)), "utf8");
    const declarations = extracted
      .slice(extracted.indexOf("```ts"))
      .replace(/^ *\/\/ (@public|\(undocumented\)|\(No @packageDocumentation).*\n/gm, "")
      .replace(/^```ts\n+/, "```ts\n")
      .replace(/\n+```\n*$/, "\n```\n");
    const report = `# ${entry.specifier}\n\n${PROMISES[stability(entry)]}\n\n${declarations}`;
    written.set(entry.report, report);
    await expect(report).toMatchFileSnapshot(entry.report);
  },
);

test("no report is left of an export that has gone", () => {
  const reports = readdirSync(join(root, "api"), { recursive: true, encoding: "utf8" });
  const current = entries.map(({ report }) => relative(join(root, "api"), report));
  expect(reports.filter((path) => path.endsWith(".md") && !current.includes(path))).toEqual([]);
});

test("the stable reports name no unstable type", () => {
  const read = ({ report }) => written.get(report) ?? readFileSync(report, "utf8");
  const unstable = entries.filter((entry) => stability(entry) !== "stable");
  const exported = unstable.flatMap((entry) => read(entry).match(/(?<=^export \w+ )\w+/gm) ?? []);
  for (const text of entries.filter((entry) => stability(entry) === "stable").map(read)) {
    // A report also declares, without `export`, the types that its exports lead to.
    const reached = text.match(/(?<=^(?:interface|type|class) )\w+/gm) ?? [];
    expect(reached.filter((name) => exported.includes(name))).toEqual([]);
    expect(unstable.filter(({ specifier }) => text.includes(`'${specifier}'`))).toEqual([]);
  }
});
