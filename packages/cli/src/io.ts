export interface OutputStream extends NodeJS.WritableStream {
  readonly isTTY?: boolean;
  readonly columns?: number;
  readonly rows?: number;
}

/** What the program takes from its process. */
export interface Io {
  readonly stdout: OutputStream;
  readonly stderr: OutputStream;
  readonly env: Readonly<Record<string, string | undefined>>;
  /** Aborts on SIGINT, SIGTERM or SIGHUP. */
  readonly signal: AbortSignal;
}

/** Whether the user typed `npx nodegroups`, and so may have no `nodegroups` on the path. */
export function isUnderNpx(env: Io["env"]): boolean {
  return (
    env.npm_lifecycle_event === "npx" && /^['"]?nodegroups\b/.test(env.npm_lifecycle_script ?? "")
  );
}
