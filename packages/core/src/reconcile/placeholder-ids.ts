// Autoscalers keep these ids, so every later release must still read them.
const PREFIX = "nodegroups://placeholder/";

/** `nodegroups://placeholder/<cloud>/<group id>/<request>-<n>`, each part URL-encoded. */
export function placeholderId(
  group: { readonly cloud: string; readonly id: string },
  request: string,
  index: number,
): string {
  const parts = [group.cloud, group.id, `${request}-${index}`];
  return PREFIX + parts.map(encodeURIComponent).join("/");
}

/** Whether an instance id stands for a VM that was requested and does not exist. */
export function isPlaceholderId(id: string): boolean {
  return id.startsWith(PREFIX);
}

export function placeholderGroup(id: string): { cloud: string; id: string } | undefined {
  if (!isPlaceholderId(id)) return undefined;
  try {
    const [cloud, group, request] = id.slice(PREFIX.length).split("/").map(decodeURIComponent);
    return cloud && group && request ? { cloud, id: group } : undefined;
  } catch {
    return undefined;
  }
}
