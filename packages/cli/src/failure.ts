import type { NodeGroupsError } from "@nodegroups/core";
import type { ExitStatus } from "./command.js";

// This file must work without core, to say that core is missing.

const MISSING_PACKAGE = /Cannot find package '(@nodegroups\/\w+)'/;
/** Node's words for an import that a package of another commit cannot satisfy. */
const MISMATCH = /'@nodegroups\/[\w/]+' does not provide|"exports" in .*@nodegroups[\\/]/;

export interface Failure {
  readonly status: ExitStatus;
  /** An `ErrorCode`, `interrupted` or `internal`. */
  readonly code: string;
  readonly message: string;
  readonly fields: Record<string, unknown>;
}

/** What to tell the user about an error that ended a command. */
export function describeFailure(error: unknown, signal: AbortSignal): Failure {
  const thrown = error instanceof Error ? error : new Error(String(error));
  const missing = missingPackage(thrown);
  if (missing) {
    const message = `This needs the package ${missing}. Install it beside @nodegroups/cli, from the tarball that npm run pack writes.`;
    return { status: 2, code: "invalid-config", message, fields: {} };
  }
  if (MISMATCH.test(thrown.message)) {
    const message = `The @nodegroups packages are from different commits. Install them all from one run of npm run pack. ${thrown.message}`;
    return { status: 2, code: "invalid-config", message, fields: {} };
  }
  if (signal.aborted && thrown.name === "AbortError") {
    return { status: 1, code: "interrupted", message: "Interrupted.", fields: {} };
  }
  const { code, cloudCode, requestId, message } = thrown as Partial<NodeGroupsError> & Error;
  const status = code === "invalid-config" || code === "invalid-argument" ? 2 : 1;
  const known = thrown.name === "NodeGroupsError" ? code : undefined;
  return { status, code: known ?? "internal", message, fields: { code, cloudCode, requestId } };
}

/** What a command that fails prints under `-o json`, in place of its result. */
export function failureJson({ code, message, fields }: Omit<Failure, "status">): string {
  return jsonText({ error: { ...fields, code, message } });
}

export function jsonText(value: unknown): string {
  return inert(JSON.stringify(value, undefined, 2));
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
