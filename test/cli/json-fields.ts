/** The path and type of each field. The keys of a template's maps are data. */
export function fields(value: unknown, path: string): string[] {
  if (Array.isArray(value)) return value.flatMap((item) => fields(item, `${path}[]`));
  if (typeof value !== "object" || value === null)
    return [`${path}: ${value === null ? "null" : typeof value}`];
  const isMap = /\.(labels|capacity|allocatable)$/.test(path);
  return Object.entries(value).flatMap(([key, child]) =>
    fields(child, `${path}.${isMap ? "*" : key}`),
  );
}

/** The text of a snapshot: each field of any of the outputs, once. */
export function listed(outputs: readonly string[][]) {
  return `${[...new Set(outputs.flat())].sort().join("\n")}\n`;
}
