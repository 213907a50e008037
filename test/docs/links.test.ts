import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import Slugger from "github-slugger";
import { expect, test } from "vitest";
import { root } from "../../scripts/workspace.mjs";
import { pages, tokensOf } from "./manual.js";

function anchorsOf(page: string) {
  const slugger = new Slugger();
  return tokensOf(page).flatMap((token) =>
    token.type === "heading" ? [slugger.slug(token.text)] : [],
  );
}

function resolves(page: string, href: string) {
  const [path, anchor] = decodeURI(href).split("#");
  const target = path ? join(dirname(page), path) : page;
  if (target.startsWith("..") || !existsSync(join(root, target))) return false;
  return !anchor || !target.endsWith(".md") || anchorsOf(target).includes(anchor);
}

const linksOf = (page: string): string[] =>
  tokensOf(page).flatMap((token) =>
    "href" in token && !URL.canParse(token.href) ? [token.href] : [],
  );

test.each(pages)("the relative links of %s resolve", (page) => {
  expect(linksOf(page).filter((href) => !resolves(page, href))).toEqual([]);
});

test("the README links to every page under docs/", () => {
  const linked = linksOf("README.md").map((href) => join(href.split("#")[0]!));
  expect(pages.filter((page) => dirname(page) === "docs" && !linked.includes(page))).toEqual([]);
});
