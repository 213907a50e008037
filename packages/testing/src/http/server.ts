import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import type { Cloud } from "../engine/cloud.js";
import { type Face, HttpError, type Reply, type Request } from "./exchange.js";
import { Faults, isDropped, landLate } from "./faults.js";
import type { Fault, RecordedCall, Simulator, SimulatorOptions } from "./types.js";

/** Serves `face` on loopback, with what both simulators share: the log, faults and latency. */
export async function serve(
  cloud: Cloud,
  face: Face,
  options: SimulatorOptions & { readonly pageSize: number },
): Promise<Omit<Simulator, "environment">> {
  const { latencyMs = 0, logCalls = true, pageSize } = options;
  const settings = { latencyMs, pageSize, logCalls };
  const stats = { calls: 0, throttled: 0, peakInFlight: 0 };
  const calls: RecordedCall[] = [];
  const faults = new Faults();
  let inFlight = 0;

  function answer(request: Request): Reply {
    cloud.advance();
    try {
      return face.handle(request);
    } catch (error) {
      const known =
        error instanceof HttpError ? error : new HttpError(500, "SimulatorBug", `${error}`);
      return { status: known.status, headers: known.headers, body: face.errorBody(known) };
    }
  }

  async function exchange(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    const received = { ...(await receive(incoming)), origin: url, pageSize: settings.pageSize };
    const aside = face.aside?.({ ...received, endless: false });
    if (aside) return send(response, aside);

    const { method, path, query, body } = received;
    const { authorization: _, ...headers } = received.headers;
    const call = { method, path, query, headers, body, status: undefined, at: Date.now() };
    if (settings.logCalls) calls.push(call);
    stats.calls++;
    stats.peakInFlight = Math.max(stats.peakInFlight, ++inFlight);
    response.once("close", () => inFlight--);

    const fault = faults.take(method, path, query) ?? {};
    const request = { ...received, endless: fault.effect === "endless" };
    const early = fault.applied ? answer(request) : undefined;
    landLate(fault, () => answer(request));
    if (fault.until) await Promise.allSettled([fault.until]);
    if (fault.effect === "hang") return;
    if (isDropped(fault)) return void response.destroy();
    // Started first, so that a call takes the stated time however slowly its reply is built.
    const latency = settings.latencyMs > 0 && sleep(settings.latencyMs, undefined, { ref: false });
    const reply = replacement(face, fault) ?? early ?? answer(request);
    if (latency) await latency;
    if (reply.status === 429) stats.throttled++;
    Object.assign(call, { status: reply.status });
    const added = { [face.requestIdHeader]: randomUUID(), ...fault.headers };
    send(response, { ...reply, headers: { ...reply.headers, ...added } });
  }

  const server = createServer({ noDelay: true }, (incoming, response) => {
    exchange(incoming, response).catch(() => response.destroy());
  });
  // Closing an idle connection would race with a client that reuses it: a fault nobody asked for.
  server.keepAliveTimeout = 0;
  await once(server.listen(options.port ?? 0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

  return {
    url,
    settings,
    calls,
    stats,
    ...cloud.controls(),
    writes: () => calls.filter(({ method }) => method !== "GET"),
    clearCalls() {
      calls.length = 0;
      Object.assign(stats, { calls: 0, throttled: 0, peakInFlight: 0 });
    },
    inject: (fault) => faults.add(fault),
    clearFaults: () => faults.clear(),
    async close() {
      const closed = new Promise((resolve) => server.close(resolve));
      server.closeAllConnections();
      await closed;
    },
  };
}

async function receive(
  incoming: IncomingMessage,
): Promise<
  Pick<RecordedCall, "method" | "path" | "query" | "headers" | "body"> & { target: string }
> {
  const chunks: Buffer[] = await incoming.toArray();
  const target = incoming.url ?? "/";
  const { pathname, searchParams } = new URL(`http://127.0.0.1${target}`);
  const query = [...searchParams.keys()].map((key) => [key, searchParams.getAll(key).join(",")]);
  return {
    method: incoming.method ?? "GET",
    target,
    path: decodeURIComponent(pathname),
    query: Object.fromEntries(query),
    headers: incoming.headers as Record<string, string>,
    body: parse(Buffer.concat(chunks).toString()),
  };
}

function parse(text: string): unknown {
  try {
    return text === "" ? undefined : JSON.parse(text);
  } catch {
    return text;
  }
}

function replacement(face: Face, fault: Fault): Reply | undefined {
  if (fault.status === undefined && fault.body === undefined) return undefined;
  const { status = 200, code = face.codes[status] ?? "UnknownError" } = fault;
  const error = new HttpError(status, code, fault.message ?? "The simulator injected this fault.");
  const headers = { "retry-after": fault.retryAfterSeconds?.toString() };
  return { status, headers, body: fault.body ?? face.errorBody(error) };
}

function send(response: ServerResponse, { status, headers = {}, body }: Reply): void {
  response.statusCode = status;
  if (body !== undefined) response.setHeader("content-type", "application/json; charset=utf-8");
  for (const [name, value] of Object.entries(headers)) {
    if (value !== undefined) response.setHeader(name, value);
  }
  response.end(typeof body === "string" ? body : JSON.stringify(body));
}
