import {
  type Logger,
  NodeGroupsError,
  type PacedTerminationSource,
  type TerminationEvent,
} from "@nodegroups/core";
import {
  abortable,
  Cache,
  checkOptions,
  invalidConfig,
  quote,
  RULE,
  readError,
  safeLogger,
  withTimeLimit,
} from "@nodegroups/core/driver";
import { Api, type Reader } from "../api/api.js";
import { compute } from "../api/services.js";
import { checkOciOptions, OCI_RULES, type OciOptions } from "../config/options.js";
import { identify } from "../ids/identify.js";
import { parseOcid } from "../ids/ocid.js";
import { comingEvents } from "./events.js";
import { Pace } from "./pace.js";

export interface MaintenanceEventsOptions extends OciOptions {
  /** The `spec.providerID` of the Node to watch. */
  readonly providerID: string;
  /** Hears of settings that have no effect or are unsafe. */
  readonly logger?: Logger | undefined;
}

const RULES = { ...OCI_RULES, providerID: RULE.text, logger: RULE.object };
const REQUEST_MS = 20_000;
const MOST_PAGES = 100;
/** An instance can be moved, and its old compartment would then list no events for it. */
const COMPARTMENT_TTL_MS = 3_600_000;

/** The maintenance that OCI plans for one instance. It only reads, and does no I/O until polled. */
export function maintenanceEvents(options: MaintenanceEventsOptions): PacedTerminationSource {
  checkOptions(options, "maintenanceEvents()", RULES, "invalid-config");
  const { providerID, logger, ...cloud } = options;
  const instanceId = instanceOf(providerID);
  const api = new Api(checkOciOptions(cloud));
  const compartment = new Cache<string>(COMPARTMENT_TTL_MS);
  const pace = new Pace();

  async function findCompartment(call: Reader): Promise<string> {
    const { instance } = await api.read(call, compute, "GetInstance", (client) =>
      client.getInstance({ instanceId }),
    );
    if (typeof instance.compartmentId === "string") return instance.compartmentId;
    throw new NodeGroupsError("unavailable", `OCI gave no compartment for ${instanceId}.`);
  }

  async function list(call: Reader): Promise<unknown[]> {
    const compartmentId = await compartment.get(instanceId, () => findCompartment(call));
    const listed: unknown[] = [];
    let page: string | undefined;
    for (let pages = 0; pages < MOST_PAGES; pages++) {
      const reply = await api.read(call, compute, "ListInstanceMaintenanceEvents", (client) =>
        client.listInstanceMaintenanceEvents({
          compartmentId: encodeURIComponent(compartmentId),
          instanceId,
          page: page && encodeURIComponent(page),
        }),
      );
      listed.push(...reply.items);
      page = reply.opcNextPage;
      if (!page) return listed;
    }
    throw new NodeGroupsError(
      "unavailable",
      "OCI keeps sending more pages of maintenance events. Check the endpoint.",
    );
  }

  return {
    async poll({ signal } = {}): Promise<readonly TerminationEvent[]> {
      try {
        const events = comingEvents(await list(reader(logger, signal)), instanceId);
        pace.succeeded(events);
        return events;
      } catch (thrown) {
        signal?.throwIfAborted();
        const error = readError(thrown, "OCI");
        pace.failed(error);
        throw error;
      }
    },
    nextPollMs: (leadTimeMs) => pace.nextMs(leadTimeMs),
  };
}

/** Sends each request once: the next poll is the retry. */
function reader(logger: Logger | undefined, signal: AbortSignal | undefined): Reader {
  return {
    logger: safeLogger(logger),
    read: (_operation, send) =>
      withTimeLimit(signal, REQUEST_MS, (limited) => abortable(send(limited), limited)),
  };
}

function instanceOf(providerID: string): string {
  const found = identify({ spec: { providerID } });
  if (found && "id" in found && parseOcid(found.id)?.kind === "instance") return found.id;
  throw invalidConfig(
    `${quote(String(providerID))} is not the providerID of an OCI instance, so it has no maintenance events.`,
  );
}
