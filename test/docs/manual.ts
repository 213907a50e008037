import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { marked, type Token } from "marked";
import { root } from "../../scripts/workspace.mjs";

/** Every piece of a Markdown file, nested ones included, in reading order. */
export function tokensOf(page: string) {
  const tokens: Token[] = [];
  marked.walkTokens(marked.lexer(readFileSync(join(root, page), "utf8")), (token) => {
    tokens.push(token);
  });
  return tokens;
}

const markdownIn = (folder: string) =>
  readdirSync(join(root, folder))
    .filter((name) => name.endsWith(".md"))
    .map((name) => join(folder, name));

const examples = readdirSync(join(root, "examples"), { withFileTypes: true })
  .filter((entry) => entry.isDirectory())
  .map(({ name }) => join("examples", name));

/** Relative to the repository. */
export const pages = [".", "docs", ...examples].flatMap(markdownIn);

export function codeBlocks(language: RegExp) {
  return pages.flatMap((page) =>
    tokensOf(page)
      .flatMap((token) => (token.type === "code" && language.test(token.lang ?? "") ? [token] : []))
      .map(({ text }, index) => ({ page, number: index + 1, text: text as string })),
  );
}
