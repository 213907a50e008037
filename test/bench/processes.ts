import { type ChildProcess, fork, spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath, pathToFileURL } from "node:url";
import type { Access, Workload } from "./workload.js";

interface Parts {
  cloud: typeof import("./parts/cloud.js");
  library: typeof import("./parts/library.js");
  sdk: typeof import("./parts/sdk.js");
  "constant-server": typeof import("./parts/constant-server.js");
}

export type Remote<Name extends keyof Parts> = AsyncDisposable & {
  [K in keyof Parts[Name]]: Parts[Name][K] extends (...args: infer A) => infer R
    ? (...args: A) => Promise<Awaited<R>>
    : never;
};

/** A path from the repository's root. */
export function fromRoot(path: string): string {
  // This file runs from test/bench/dist/bench.
  return fileURLToPath(new URL(`../../../../${path}`, import.meta.url));
}

export const COMMAND = fromRoot("packages/cli/bin/nodegroups.js");
export const GUARD = ["--import", pathToFileURL(fromRoot("test/support/loopback-only.mjs")).href];

/** Runs a module of parts/ in a process of its own, and calls its exports there. */
export function start<Name extends keyof Parts>(name: Name, flags: string[] = []): Remote<Name> {
  const child = fork(new URL("parts/host.js", import.meta.url), [name], {
    execArgv: ["--expose-gc", ...GUARD, ...flags],
  });
  const waiting = new Map<number, (reply: { value?: unknown; error?: string }) => void>();
  let nextId = 0;
  child.on("message", (reply: any) => waiting.get(reply.id)?.(reply));
  child.on("exit", () => {
    for (const settle of waiting.values()) settle({ error: `The ${name} process ended.` });
  });
  const call = (method: string, args: unknown[]): Promise<unknown> =>
    new Promise((resolve, reject) => {
      const id = nextId++;
      waiting.set(id, ({ value, error }) => {
        waiting.delete(id);
        if (error) reject(new Error(error));
        else resolve(value);
      });
      child.send({ id, method, args });
    });
  return new Proxy({} as Remote<Name>, {
    get(_, key) {
      if (key === Symbol.asyncDispose) return () => stop(child);
      if (typeof key === "symbol" || key === "then") return undefined;
      return (...args: unknown[]) => call(key, args);
    },
  });
}

export interface Stage extends AsyncDisposable {
  readonly cloud: Remote<"cloud">;
  readonly library: Remote<"library">;
  readonly access: Access;
  /** How many calls the cloud gets during `work`. */
  calls(work: () => Promise<unknown>): Promise<number>;
}

/** A simulated cloud, and a provider for it that has not refreshed yet. */
export async function stage(workload: Workload, flags?: string[]): Promise<Stage> {
  const [cloud, library] = [start("cloud"), start("library", flags)];
  const access = await cloud.open(workload);
  await library.open(access);
  return {
    cloud,
    library,
    access,
    async calls(work) {
      await cloud.takeStats();
      await work();
      return (await cloud.takeStats()).calls;
    },
    async [Symbol.asyncDispose]() {
      await library[Symbol.asyncDispose]();
      await cloud[Symbol.asyncDispose]();
    },
  };
}

/** Runs Node to its end, with no variables but those given. Throws if it fails. */
export async function runNode(args: readonly string[], env = {}): Promise<void> {
  const child = spawn(process.execPath, args, { env, stdio: ["ignore", "ignore", "pipe"] });
  let errors = "";
  child.stderr.on("data", (chunk) => (errors += chunk));
  const [status] = await once(child, "close");
  if (status !== 0) throw new Error(`node ${args.join(" ")} failed:\n${errors}`);
}

export async function stop(child: ChildProcess): Promise<void> {
  if (child.exitCode !== null || child.signalCode !== null) return;
  child.kill();
  await once(child, "exit");
}
