import { NodeGroupsError, type TerminationEvent, type TerminationSource } from "@nodegroups/core";
import { isRecord, quote, sleep } from "@nodegroups/core/driver";
import { parseProviderId } from "../model/ids.js";
import { SERVICE, send } from "./http.js";

export interface ScheduledEventsOptions {
  /** The `spec.providerID` of the Node that this process runs on. */
  readonly providerID: string;
  /** The whole URL, with its query. Default: the instance metadata service. */
  readonly endpoint?: string | undefined;
}

const METADATA_URL = "http://169.254.169.254/metadata/scheduledevents?api-version=2020-07-01";
/** The first call enables the service, which may take 2 minutes. */
const FIRST_LIMIT_MS = 130_000;
const LIMIT_MS = 5000;
/** A Preempt gives 30 s, so a request this late gets a second one beside it. */
const LATE_MS = 1500;

/** The notices of this VM's interruptions. Needs no credential, and does no I/O until polled. */
export function scheduledEvents(options: ScheduledEventsOptions): Required<TerminationSource> {
  const vm = resourceName(options.providerID).toLowerCase();
  const url = parseEndpoint(options.endpoint ?? METADATA_URL);
  let limitMs = FIRST_LIMIT_MS;
  return {
    async poll({ signal } = {}): Promise<readonly TerminationEvent[]> {
      const events = eventsFor(vm, await hedgedGet(url, limitMs, signal));
      limitMs = LIMIT_MS;
      return events;
    },
    async approve(eventId, { signal } = {}): Promise<void> {
      const body = { StartRequests: [{ EventId: eventId }] };
      await send(url, { body, limitMs: LIMIT_MS, signal });
    },
  };
}

/** Waits up to `limitMs` for one request, and meanwhile tries short ones in case that one hung. */
async function hedgedGet(url: URL, limitMs: number, caller?: AbortSignal): Promise<string> {
  caller?.throwIfAborted();
  const done = new AbortController();
  const { signal } = done;
  const cancel = (): void => done.abort(caller?.reason);
  caller?.addEventListener("abort", cancel);

  async function tryAgain(): Promise<string> {
    await sleep(LATE_MS, signal);
    for (;;) {
      try {
        return await send(url, { limitMs: LIMIT_MS, signal });
      } catch {
        await sleep(LATE_MS, signal);
      }
    }
  }

  try {
    return await Promise.race([send(url, { limitMs, signal }), tryAgain()]);
  } catch (error) {
    caller?.throwIfAborted();
    throw error;
  } finally {
    caller?.removeEventListener("abort", cancel);
    done.abort();
  }
}

function eventsFor(vm: string, reply: string): TerminationEvent[] {
  const listed = listedEvents(reply).map(toEvent);
  // Events reach every VM of the set, and `web_1` is a prefix of `web_12`: match whole names.
  const ours = listed.filter(
    (event): event is TerminationEvent =>
      event?.resources.some((name) => name.toLowerCase() === vm) === true,
  );
  // An unreadable entry may be ours, but must not hide one that we can act on.
  if (ours.length === 0 && listed.includes(undefined)) {
    throw new NodeGroupsError("unavailable", `${SERVICE} listed an event that cannot be read.`);
  }
  return ours;
}

function listedEvents(reply: string): unknown[] {
  // An idle service may answer with no body at all.
  if (reply.trim() === "") return [];
  try {
    const { Events } = JSON.parse(reply.trim());
    if (Array.isArray(Events)) return Events;
  } catch {
    // The parser's message would quote the reply.
  }
  throw new NodeGroupsError(
    "unavailable",
    `The reply of ${SERVICE} holds no list of events. Check the endpoint.`,
  );
}

function toEvent(entry: unknown): TerminationEvent | undefined {
  if (!isRecord(entry)) return undefined;
  const { EventId, EventType, EventStatus, NotBefore, Resources, Description } = entry;
  if (!isText(EventId) || !isText(EventType) || !Array.isArray(Resources)) return undefined;
  const started = isText(EventStatus) && EventStatus.toLowerCase() === "started";
  const notBefore = !started && isText(NotBefore) ? Date.parse(NotBefore) : Number.NaN;
  return {
    id: EventId,
    type: EventType,
    started,
    ...(Number.isFinite(notBefore) && { notBefore: new Date(notBefore).toISOString() }),
    resources: Resources.filter(isText),
    ...(isText(Description) && { description: Description }),
  };
}

function isText(value: unknown): value is string {
  return typeof value === "string" && value !== "";
}

function parseEndpoint(endpoint: string): URL {
  const url = URL.canParse(endpoint) ? new URL(endpoint) : undefined;
  if (url?.protocol === "http:" || url?.protocol === "https:") return url;
  throw new NodeGroupsError(
    "invalid-config",
    `The Scheduled Events endpoint must be a whole http URL, like ${METADATA_URL}.`,
  );
}

/** The VM's name as events spell it. */
function resourceName(providerID: string): string {
  const id = typeof providerID === "string" ? parseProviderId(providerID) : undefined;
  if (id) return id.scaleSet ? `${id.scaleSet}_${id.name}` : id.name;
  throw new NodeGroupsError(
    "invalid-config",
    `${quote(String(providerID))} is not the providerID of an Azure VM, so it has no Scheduled Events.`,
  );
}
