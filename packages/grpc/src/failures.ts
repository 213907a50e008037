import { NodeGroupsError } from "@nodegroups/core";
import { printable } from "@nodegroups/core/driver";

/** A wrapper around a provider may throw anything. */
export function messageOf(error: unknown): string {
  return printable(error instanceof Error ? error.message : String(error));
}

/** What a log entry says about an error besides its message. */
export function fieldsOf(error: unknown): Record<string, unknown> {
  if (!(error instanceof NodeGroupsError)) return {};
  const { code, cloudCode, requestId, deleted } = error;
  return { code, cloudCode, requestId, deleted };
}
