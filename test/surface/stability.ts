interface EntryPoint {
  readonly folder: string;
  readonly module: string;
}

/** Exported only for the other packages of this repository. */
export const isInternal = ({ module }: EntryPoint) =>
  !["index", "driver", "metrics"].includes(module);

export function stability(entry: EntryPoint) {
  if (isInternal(entry)) return "internal";
  return entry.module === "driver" || entry.folder === "testing" ? "unstable" : "stable";
}
