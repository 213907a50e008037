import type { NodeGroupsError } from "@nodegroups/core";
import type { ExitStatus } from "./command.js";

// This file must work without core, to say that core is missing.

const MISSING_PACKAGE = /Cannot find package '(@nodegroups\/\w+)'/;

interface Failure {
  readonly status: ExitStatus;
  readonly message: string;
  readonly fields: Record<string, unknown>;
}

/** What to tell the user about an error that ended a command. */
export function describeFailure(error: unknown, signal: AbortSignal): Failure {
  const thrown = error instanceof Error ? error : new Error(String(error));
  const missing = missingPackage(thrown);
  if (missing) {
    const message = `This needs the package ${missing}. Install it beside @nodegroups/cli, from the tarball that npm run pack writes.`;
    return { status: 2, message, fields: {} };
  }
  if (signal.aborted && thrown.name === "AbortError") {
    return { status: 1, message: "Interrupted.", fields: {} };
  }
  const { code, cloudCode, requestId, message } = thrown as Partial<NodeGroupsError> & Error;
  const status = code === "invalid-config" || code === "invalid-argument" ? 2 : 1;
  return { status, message, fields: { code, cloudCode, requestId } };
}

/** The package of ours whose absence made an import fail. */
export function missingPackage(error: unknown): string | undefined {
  return error instanceof Error ? MISSING_PACKAGE.exec(error.message)?.[1] : undefined;
}

/** Escapes what could steer a terminal, but for line ends. The escapes are valid in JSON strings. */
export function inert(text: string): string {
  return text.replace(
    /(?!\n)[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu,
    (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}
