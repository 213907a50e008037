import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { isRecord } from "@nodegroups/core/internal";

export interface SimulatedEvent {
  readonly type: string;
  /** VM names. A Uniform scale set's VM is `<set>_<instance id>`. */
  readonly resources: readonly string[];
  readonly id?: string;
  /** How far ahead `NotBefore` lies. Default: the least notice that Azure gives for the type. */
  readonly noticeMs?: number;
  /** As for a hardware failure, which comes with no notice. */
  readonly started?: boolean;
  readonly description?: string;
}

/** Never answer, close the connection, or send this reply. */
export type ScheduledEventsFault =
  | "hang"
  | "reset"
  | { readonly status: number; readonly body?: string; readonly headers?: Record<string, string> };

export interface ScheduledEventsSimulator {
  /** The whole URL, for `scheduledEvents({ endpoint })` and `--endpoint`. */
  readonly endpoint: string;
  /** Each request's method, in order. */
  readonly calls: readonly string[];
  /** The ids of the events that were approved, in order. */
  readonly approved: readonly string[];
  /** Lists an event, or replaces the one with the same id. Returns the id. */
  schedule(event: SimulatedEvent): string;
  start(id: string): void;
  /** Finished and cancelled events just vanish. */
  finish(id: string): void;
  /** Spoils the next `times` requests, in place of any earlier fault. 0 mends the service. */
  fail(fault: ScheduledEventsFault, times?: number): void;
  /** Holds every reply for this long, as the service does while it is being enabled. */
  delay(ms: number): void;
  close(): Promise<void>;
}

const PATH = "/metadata/scheduledevents";
const NOTICE_MS: Readonly<Record<string, number>> = {
  Preempt: 30_000,
  Terminate: 300_000,
  Redeploy: 600_000,
};
const LONGEST_NOTICE_MS = 900_000;

/** Azure's Scheduled Events service, on loopback. */
export async function simulateScheduledEvents(): Promise<ScheduledEventsSimulator> {
  const events = new Map<string, Record<string, unknown>>();
  const calls: string[] = [];
  const approved: string[] = [];
  let incarnation = 0;
  let faults: { fault: ScheduledEventsFault; left: number } | undefined;
  let heldUntil = 0;

  function start(id: string): void {
    const event = events.get(id);
    if (!event) throw new Error(`No event ${id} is scheduled.`);
    Object.assign(event, { EventStatus: "Started", NotBefore: "" });
    incarnation++;
  }

  async function answer(request: IncomingMessage): Promise<[number, unknown]> {
    const url = new URL(request.url ?? "", "http://localhost");
    if (url.pathname !== PATH) return [404, { error: "Not found" }];
    if (request.headers.metadata !== "true" || !url.searchParams.has("api-version")) {
      return [400, { error: "The Metadata header and api-version are required" }];
    }
    if (request.method === "GET") {
      return [200, { DocumentIncarnation: incarnation, Events: [...events.values()] }];
    }
    if (request.method !== "POST") return [405, { error: "Method not allowed" }];
    const body = await json(request).catch(() => undefined);
    const asked = isRecord(body) && Array.isArray(body.StartRequests) ? body.StartRequests : [];
    const ids: string[] = asked.map((entry) => entry?.EventId);
    if (ids.length === 0 || !ids.every((id) => events.has(id))) {
      return [400, { error: "Bad request" }];
    }
    approved.push(...ids);
    ids.forEach(start);
    return [200, {}];
  }

  function handle(request: IncomingMessage, response: ServerResponse): void {
    calls.push(request.method ?? "");
    const fault = faults && faults.left-- > 0 ? faults.fault : undefined;
    if (fault === "reset") response.destroy();
    else if (typeof fault === "object") {
      response.writeHead(fault.status, fault.headers).end(fault.body);
    } else if (!fault) {
      setTimeout(
        async () => {
          const [status, body] = await answer(request);
          response.writeHead(status, { "content-type": "application/json" });
          response.end(JSON.stringify(body));
        },
        Math.max(0, heldUntil - Date.now()),
      ).unref();
    }
  }

  const server = createServer(handle).listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;

  return {
    endpoint: `http://127.0.0.1:${port}${PATH}?api-version=2020-07-01`,
    calls,
    approved,
    schedule({ type, resources, id = randomUUID(), noticeMs, started, description = "" }): string {
      const notBefore = new Date(Date.now() + (noticeMs ?? NOTICE_MS[type] ?? LONGEST_NOTICE_MS));
      events.set(id, {
        EventId: id,
        EventType: type,
        ResourceType: "VirtualMachine",
        Resources: resources,
        EventStatus: started ? "Started" : "Scheduled",
        NotBefore: started ? "" : notBefore.toUTCString(),
        Description: description,
        EventSource: "Platform",
        DurationInSeconds: -1,
      });
      incarnation++;
      return id;
    },
    start,
    finish(id): void {
      if (events.delete(id)) incarnation++;
    },
    fail(fault, times = 1): void {
      faults = { fault, left: times };
    },
    delay(ms): void {
      heldUntil = Date.now() + ms;
    },
    async close(): Promise<void> {
      const closed = new Promise((resolve) => server.close(resolve));
      server.closeAllConnections();
      await closed;
    },
  };
}
