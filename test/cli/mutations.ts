import fc from "fast-check";

function paths(value: unknown, path: string[] = []): string[][] {
  if (typeof value !== "object" || value === null) return [];
  return Object.entries(value).flatMap(([key, child]) => [
    [...path, key],
    ...paths(child, [...path, key]),
  ]);
}

/** Copies of a document in which a few fields hold something else. */
export function mutations(document: unknown) {
  const odd = fc.constantFrom(null, undefined, -1, 1e21, "", [], [null], {}, true, "\x1b[31m");
  const edit = fc.tuple(fc.constantFrom(...paths(document)), fc.oneof(odd, fc.jsonValue()));
  return fc.array(edit, { minLength: 1, maxLength: 4 }).map((edits) => {
    const copy: any = structuredClone(document);
    for (const [path, value] of edits) {
      const parent = path.slice(0, -1).reduce((at, key) => at?.[key], copy);
      if (parent && typeof parent === "object") parent[path.at(-1)!] = structuredClone(value);
    }
    return copy;
  });
}
