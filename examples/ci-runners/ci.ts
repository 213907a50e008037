/** What the policy needs of a CI server. */
export interface Ci {
  /** How many jobs wait for a runner, and the names of the runners that have one. */
  load(): Promise<{ queued: number; busy: string[] }>;
  /** Stops a runner from taking jobs. False if it has just taken one. */
  retire(name: string): Promise<boolean>;
}

/** For a server with `GET load` and `DELETE runners/NAME`. Put your CI's own calls here. */
export function httpCi(url: string): Ci {
  async function call(method: string, path: string, ...allowed: number[]): Promise<Response> {
    const reply = await fetch(`${url}/${path}`, { method, signal: AbortSignal.timeout(30_000) });
    if (reply.ok || allowed.includes(reply.status)) return reply;
    throw new Error(`${method} ${path} failed with ${reply.status}.`);
  }
  return {
    load: async () => (await call("GET", "load")).json() as ReturnType<Ci["load"]>,
    // A 404 is a runner that never registered, or was retired before.
    retire: async (name) =>
      (await call("DELETE", `runners/${encodeURIComponent(name)}`, 404, 409)).status !== 409,
  };
}
