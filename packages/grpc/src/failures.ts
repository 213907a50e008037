import { NodeGroupsError } from "@nodegroups/core";

/** What a log entry says about an error besides its message. */
export function fieldsOf(error: unknown): Record<string, unknown> {
  if (!(error instanceof NodeGroupsError)) return {};
  const { code, cloudCode, requestId, deleted } = error;
  return { code, cloudCode, requestId, deleted };
}
