import { timestamp } from "../engine/json.js";
import type { Json } from "../engine/types.js";
import type { Route } from "../http/exchange.js";
import { COMPUTE, listing, passes } from "./replies.js";
import { ocid, required, type Tenancy } from "./tenancy.js";
import type { OciMaintenance, OciMaintenanceOptions } from "./types.js";

const USUAL_NOTICE_MS = 14 * 24 * 3_600_000;

/** Instance maintenance events. An ended one stays listed, as on OCI. */
export class Maintenance {
  readonly #tenancy: Tenancy;
  readonly #events: Json[] = [];

  constructor(tenancy: Tenancy) {
    this.#tenancy = tenancy;
  }

  schedule(options: OciMaintenanceOptions): OciMaintenance {
    const { providerID, action = "REBOOT_MIGRATION", inMs = USUAL_NOTICE_MS } = options;
    const vm = this.#tenancy.cloud.vms.get(providerID.toLowerCase());
    if (!vm) throw new Error(`The simulator has no instance ${providerID}`);
    const id = ocid("instancemaintenanceevent", `${this.#events.length}`);
    const event = {
      id,
      instanceId: vm.instanceId,
      compartmentId: this.#tenancy.owner(vm.group).compartmentId,
      instanceAction: action,
      lifecycleState: "SCHEDULED",
      maintenanceCategory: "FLEXIBLE",
      maintenanceReason: "HARDWARE_REPLACEMENT",
      alternativeResolutionActions: [],
      canReschedule: true,
      createdBy: "SYSTEM",
      timeCreated: timestamp(Date.now()),
      timeWindowStart: timestamp(Date.now() + inMs),
      startWindowDuration: "P1D",
      timeStarted: null,
      timeFinished: null,
      ...options.body,
    };
    this.#events.push(event);
    const change = (fields: Json): void => void Object.assign(event, fields);
    return {
      id,
      reschedule: (ms) => change({ timeWindowStart: timestamp(Date.now() + ms) }),
      start: () => change({ lifecycleState: "STARTED", timeStarted: timestamp(Date.now()) }),
      end: (state = "SUCCEEDED") =>
        change({ lifecycleState: state, timeFinished: timestamp(Date.now()) }),
    };
  }

  route(): Route {
    const filters = ["compartmentId", "instanceId", "lifecycleState", "instanceAction"];
    return [
      "GET",
      `${COMPUTE}/instanceMaintenanceEvents`,
      (request) => {
        required(request.query.compartmentId);
        const found = this.#events.filter((event) =>
          filters.every((name) => passes(request.query[name], event[name])),
        );
        return listing(request, found, (event) => event);
      },
    ];
  }
}
