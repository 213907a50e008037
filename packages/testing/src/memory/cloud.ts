import { NodeGroupsError, parseQuantity } from "@nodegroups/core";
import { codeForStatus } from "@nodegroups/core/driver";
import { Cloud } from "../engine/cloud.js";
import { Group } from "../engine/group.js";
import { Refusal } from "../engine/writes.js";
import { Faults, isDropped, landLate } from "../http/faults.js";
import { memoryDriver, NO_CAPACITY, SCHEME, type Transport } from "./driver.js";
import { Quotas } from "./quotas.js";
import type { MemoryCloud, MemoryCloudOptions, MemoryGroupOptions } from "./types.js";

const REFUSALS = {
  "stale-etag": ["conflict", 412],
  busy: ["conflict", 409],
  "group-busy": ["conflict", 409],
  quota: ["out-of-resources", 409],
} as const;

/** The simulators' engine behind a driver of its own: no server, no SDK. */
export function simulateInMemory(options: MemoryCloudOptions = {}): MemoryCloud {
  const { growth = "size", etags = true, mayBeRelative = false } = options;
  const cloud = new Cloud(options.behaviour);
  const faults = new Faults();

  const machines = new Map<string, MemoryGroupOptions>();
  const quotas = new Quotas(cloud, machines);
  quotas.set(options.quotas ?? {});

  const addGroup: MemoryCloud["addGroup"] = (group) => {
    // A template would pass over a bad quantity in silence.
    Object.values(group.capacity ?? {}).forEach(parseQuantity);
    machines.set(group.name, group);
    return new Group(cloud, group, {
      id: group.name,
      kind: "memory",
      sized: growth === "size",
      numbered: growth === "size",
      leaves: "vm",
      noCapacity: NO_CAPACITY,
      admit: (count) => quotas.admit(group, count),
      names(serial, given) {
        const name = `${group.name}-${given ?? serial}`;
        return { name, nodeName: name, instanceId: name, providerID: `${SCHEME}${name}` };
      },
    });
  };
  options.groups?.forEach(addGroup);

  function attempt<T>(act: () => T): () => T {
    cloud.advance();
    try {
      const result = act();
      return () => result;
    } catch (error) {
      return () => {
        if (!(error instanceof Refusal)) throw error;
        const [code, status] = REFUSALS[error.why.reason];
        throw new NodeGroupsError(code, `Refused: ${error.message}.`, {
          status,
          cloudCode: error.message,
        });
      };
    }
  }

  const transport: Transport = async (method, name, act) => {
    const fault = faults.take(method, name) ?? {};
    const { applied, until, effect, status, code, message } = fault;
    landLate(fault, () => attempt(act));
    const early = applied ? attempt(act) : undefined;
    await Promise.allSettled([until]);
    if (effect === "hang") await new Promise(() => {});
    if (isDropped(fault)) throw new NodeGroupsError("outcome-unknown", "The reply was lost.");
    if (status === undefined) return (early ?? attempt(act))();
    const details = {
      status,
      cloudCode: code,
      retryAfterMs: fault.retryAfterSeconds && fault.retryAfterSeconds * 1000,
    };
    throw new NodeGroupsError(codeForStatus(status), message ?? `Injected ${status}.`, details);
  };

  return {
    ...cloud.controls(),
    driver: memoryDriver(cloud, transport, machines, quotas, { growth, etags, mayBeRelative }),
    addGroup,
    setQuotas: (limits) => quotas.set(limits),
    inject: (fault) => faults.add(fault),
    clearFaults: () => faults.clear(),
  };
}
