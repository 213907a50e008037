import { execFileSync } from "node:child_process";

/** The arguments that a real shell gives the program of a suggested command. */
export function argumentsOf(command: string | undefined, env = {}) {
  const programs = ["az", "oci", "kubectl", "nodegroups"].map(
    (name) => `${name}() { printf '%s\\0' "$@"; }`,
  );
  const output = execFileSync("/bin/sh", ["-c", [...programs, command].join("\n")], { env });
  return output.toString().split("\0").slice(0, -1);
}

export const findings = (checks, id?: string) =>
  checks.filter((check) => check.status !== "ok" && (!id || check.id === id));
