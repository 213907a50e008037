import { spawn } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";

export interface Daemon {
  /** Throws with the end of its output if the program has ended. */
  check(): void;
  output(): string;
  stop(): Promise<void>;
}

// The program gets a process group of its own, which a watcher ends once our end of the pipe
// closes. That happens however this process dies, so nothing outlives it.
const TETHER = 'exec 3<&0; (read _ <&3; kill -9 0) >/dev/null 2>&1 & exec "$@"';

/** Room for the whole log of an autoscaler that runs for minutes. */
const KEPT_OUTPUT = 5_000_000;

/** Runs a program until `stop()`, or until this process ends. */
export function daemon(program: string, args: readonly string[], env = process.env): Daemon {
  const child = spawn("sh", ["-c", TETHER, "sh", program, ...args], { detached: true, env });
  const exited = once(child, "exit");
  let output = "";
  for (const stream of [child.stdout, child.stderr]) {
    stream.on("data", (chunk) => {
      output += chunk;
      if (output.length > 2 * KEPT_OUTPUT) output = output.slice(-KEPT_OUTPUT);
    });
  }
  return {
    output: () => output,
    check() {
      if (child.exitCode === null && child.signalCode === null) return;
      throw new Error(`${program} ended:\n${output.slice(-2000)}`);
    },
    async stop() {
      child.stdin.destroy();
      await exited;
    },
  };
}

/** Distinct loopback ports that were free a moment ago. */
export async function freePorts(count: number): Promise<number[]> {
  const servers = Array.from({ length: count }, () => createServer().listen(0, "127.0.0.1"));
  await Promise.all(servers.map((server) => once(server, "listening")));
  const ports = servers.map((server) => (server.address() as AddressInfo).port);
  await Promise.all(servers.map((server) => once(server.close(), "close")));
  return ports;
}

/** The first truthy value that `check` gives. */
export async function until<T>(
  what: string,
  check: () => T | Promise<T>,
  timeoutMs = 50_000,
): Promise<NonNullable<T>> {
  const end = Date.now() + timeoutMs;
  for (let pause = 10; ; pause = Math.min(pause * 2, 200)) {
    const value = await check();
    if (value) return value;
    if (Date.now() > end) throw new Error(`Timed out waiting for ${what}`);
    await sleep(pause);
  }
}
