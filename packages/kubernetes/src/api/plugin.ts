import { spawn } from "node:child_process";
import { once } from "node:events";
import { isatty } from "node:tty";
import { type Logger, NodeGroupsError } from "@nodegroups/core";
import { abortable, isRecord, quote, withTimeLimit } from "@nodegroups/core/internal";

/** As long as a device code lasts. */
const LIMIT_MINUTES = 15;
const SILENCE_MS = 3000;
const LONGEST_OUTPUT = 1024 * 1024;
/** A credential is renewed this long before it expires, or with a quarter of its life left. */
export const EARLY_MS = 30_000;

/** Where a plugin runs. */
export interface PluginHost {
  readonly env: Readonly<Record<string, string | undefined>>;
  /** Gets what a plugin says while it has no terminal. Without one, that goes to standard error. */
  readonly logger?: Logger | undefined;
  /** Called before a plugin is given the terminal. */
  readonly onPrompt?: (() => void) | undefined;
}

export interface Issued {
  readonly token: string | undefined;
  readonly cert: string | undefined;
  readonly key: string | undefined;
  readonly renewAt: number;
  readonly expiresAt: number;
}

interface Run {
  readonly result: Promise<Issued>;
  readonly stop: AbortController;
  waiters: number;
}

/**
 * A kubeconfig's `exec` entry, run as kubectl runs it. The runner of `@kubernetes/client-node` sets
 * no `KUBERNETES_EXEC_INFO`, hides prompts, cannot be stopped and keeps a token that was refused.
 */
export class Plugin {
  /** What messages call it. */
  readonly name: string;
  readonly #exec: Readonly<Record<string, unknown>>;
  readonly #host: PluginHost;
  #issued: Issued | undefined;
  #run: Run | undefined;

  constructor(exec: Readonly<Record<string, unknown>>, host: PluginHost) {
    this.name = `the credential plugin ${quote(String(exec.command ?? ""))}`;
    this.#exec = exec;
    this.#host = host;
  }

  get running(): boolean {
    return this.#run !== undefined;
  }

  /** Callers share one run, which is ended when the last of them stops waiting. */
  async credential(cluster: object, signal: AbortSignal | undefined): Promise<Issued> {
    if (this.#issued && Date.now() < this.#issued.renewAt) return this.#issued;
    signal?.throwIfAborted();
    this.#run ??= this.#start(cluster);
    const run = this.#run;
    run.waiters++;
    try {
      return await abortable(run.result, signal);
    } finally {
      if (--run.waiters === 0) {
        run.stop.abort();
        this.#run = undefined;
      }
    }
  }

  /** The server refused this credential. */
  forget(issued: Issued): void {
    if (this.#issued === issued) this.#issued = undefined;
  }

  #start(cluster: object): Run {
    const stop = new AbortController();
    const result = withTimeLimit(
      stop.signal,
      LIMIT_MINUTES * 60_000,
      (limited) => this.#execute(cluster, limited),
      () => this.#failure(`did not finish in ${LIMIT_MINUTES} minutes`),
    )
      .then((output) => this.#parse(output))
      .catch((error: unknown) => {
        // An early renewal may fail: the old credential serves to its end.
        const old = this.#issued;
        if (stop.signal.aborted || !old || Date.now() >= old.expiresAt) throw error;
        return old;
      })
      .then((issued) => {
        // A plugin with a cache of its own has nothing newer until this one has expired.
        const same = issued.expiresAt === this.#issued?.expiresAt;
        this.#issued = same ? { ...issued, renewAt: issued.expiresAt } : issued;
        return this.#issued;
      });
    return { result, stop, waiters: 0 };
  }

  async #execute(cluster: object, signal: AbortSignal): Promise<string> {
    const { command, args, interactiveMode } = this.#exec;
    const { logger, onPrompt } = this.#host;
    if (!command) throw this.#failure("has no command", "Set exec.command");
    const interactive = interactiveMode !== "Never" && isatty(0);
    if (interactiveMode === "Always" && !interactive) {
      throw this.#failure("needs a terminal", "Run this in one, or change its interactiveMode");
    }
    if (interactive) onPrompt?.();
    const child = spawn(String(command), Array.isArray(args) ? args.map(String) : [], {
      env: this.#environment(interactive, cluster),
      stdio: [
        interactive ? "inherit" : "ignore",
        "pipe",
        interactive || !logger ? "inherit" : "pipe",
      ],
    });
    const silence = setTimeout(() => {
      if (!interactive) logger?.info({}, `Waiting for ${this.name}.`);
    }, SILENCE_MS);
    child.stderr?.setEncoding("utf8").on("data", (text: string) => {
      for (const line of text.split(/[\r\n]+/)) if (line.trim()) logger?.warn({}, line);
    });
    let output = "";
    child.stdout?.setEncoding("utf8").on("data", (text: string) => {
      output += text;
      if (output.length > LONGEST_OUTPUT) child.emit("error", this.#failure("printed over 1 MiB"));
    });
    try {
      const [status, killedBy] = await once(child, "close", { signal });
      if (status === 0) return output;
      throw this.#failure(killedBy ? `was ended by ${killedBy}` : `exited with status ${status}`);
    } catch (error) {
      if (signal.aborted || error instanceof NodeGroupsError) throw error;
      const { code } = error as NodeJS.ErrnoException;
      const hint = String(this.#exec.installHint || "Install it, or correct exec.command");
      throw this.#failure(`cannot be run (${code})`, hint.trim().replace(/\.$/, ""));
    } finally {
      clearTimeout(silence);
      child.stdout?.removeAllListeners("data").destroy();
      child.stderr?.destroy();
      child.kill();
    }
  }

  #environment(interactive: boolean, cluster: object): NodeJS.ProcessEnv {
    const { apiVersion, env, provideClusterInfo } = this.#exec;
    const added = (Array.isArray(env) ? env : []).filter(isRecord);
    return {
      ...this.#host.env,
      ...Object.fromEntries(added.map(({ name, value }) => [name, String(value ?? "")])),
      KUBERNETES_EXEC_INFO: JSON.stringify({
        kind: "ExecCredential",
        apiVersion: apiVersion || "client.authentication.k8s.io/v1beta1",
        spec: { ...(provideClusterInfo === true && { cluster }), interactive },
      }),
    };
  }

  async #parse(output: string): Promise<Issued> {
    // kubectl takes YAML too. The parser's own complaint would be about a secret.
    const { parseDocuments } = await import("@nodegroups/core/input");
    const [reply] = await parseDocuments(output, this.name).catch(() => []);
    const status = isRecord(reply) && isRecord(reply.status) ? reply.status : {};
    const [token, cert, key, expiry] = [
      status.token,
      status.clientCertificateData,
      status.clientKeyData,
      status.expirationTimestamp,
    ].map((value) => (typeof value === "string" && value.trim()) || undefined);
    if (!(token || cert) || Boolean(cert) !== Boolean(key)) {
      throw this.#failure("printed no ExecCredential with a token, or a certificate and its key");
    }
    const expiresAt = Date.parse(expiry ?? "") || Infinity;
    const renewAt = expiresAt - Math.min(EARLY_MS, Math.max(0, expiresAt - Date.now()) / 4);
    return { token, cert, key, renewAt, expiresAt };
  }

  /** Never quotes the plugin's output, which can hold a credential. */
  #failure(what: string, advice = "Check that kubectl can sign in with it"): NodeGroupsError {
    return new NodeGroupsError(
      "invalid-config",
      `Cannot sign in with the kubeconfig: ${this.name} ${what}. ${advice}.`,
    );
  }
}
