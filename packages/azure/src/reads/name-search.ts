import { NodeGroupsError } from "@nodegroups/core";
import { Cache, type Call, hasCode, type Identity } from "@nodegroups/core/driver";
import { unless } from "../arm/errors.js";
import { listPath, setPath, subscriptionPath } from "../arm/paths.js";
import type { Session } from "../config/session.js";
import { type Place, placeKey, providerIdOf, type ResourceId, type VmId } from "../model/ids.js";
import { textAt } from "../model/json.js";
import { toInstance, toScaleSet, toVm, type Vm } from "../model/resources.js";

/** Nodes that are lost together share their listings. */
const SHARED_MS = 5000;
const SETS = "virtualMachineScaleSets";
const VMS = "virtualMachines";

interface NamedSet {
  readonly id: ResourceId;
  readonly flexible: boolean;
  /** What its VMs' host names start with, in lower case. */
  readonly prefix: string;
}

/** Looks for the VM that a Node really runs on, in case its providerID is wrong. */
export class NameSearch {
  readonly #session: Session;
  readonly #vms = new Cache<Vm[]>(SHARED_MS);
  readonly #sets = new Cache<NamedSet[]>(SHARED_MS);

  constructor(session: Session) {
    this.#session = session;
  }

  /**
   * The VMs that have one of these names, or the name in `missing` under another resource group.
   * It searches that id's resource group, the configured ones, and their subscriptions if it may.
   */
  async find(missing: VmId, names: readonly string[], call: Call): Promise<Identity[]> {
    const fits = ({ id, computerName = "" }: Vm): boolean =>
      fullName(id) === fullName(missing) ||
      [fullName(id), computerName.toLowerCase()].some((name) => names.includes(name));
    const mayHold = ({ id, flexible, prefix }: NamedSet): boolean =>
      !flexible &&
      (id.name.toLowerCase() === missing.scaleSet?.toLowerCase() ||
        names.some((name) => name.startsWith(prefix)));
    const search = async (scope: Place | string): Promise<Vm[]> => {
      const [vms, sets] = await Promise.all([
        this.#list(this.#vms, scope, VMS, toVm, call),
        this.#list(this.#sets, scope, SETS, toNamedSet, call),
      ]);
      const instances = sets.filter(mayHold).map(({ id }) => this.#instances(id, call));
      return [...vms, ...(await Promise.all(instances)).flat()].filter(fits);
    };

    const configured = (await this.#session.places(call).catch(unless("invalid-config"))) ?? [];
    const others = configured.filter((place) => placeKey(place) !== placeKey(missing));
    const subscriptions = [missing, ...others].map((one) => one.subscription.toLowerCase());
    const wider = await Promise.all([
      ...others.map((place) => search(place).catch(unless("not-found"))),
      ...[...new Set(subscriptions)].map((one) => search(one).catch(unlessRefused)),
    ]);
    const elsewhere = wider.flatMap((vms) => vms ?? []);
    const own = await search(missing).catch((error: unknown) => {
      // A VM in another resource group is the better explanation.
      if (elsewhere.some(({ id }) => placeKey(id) !== placeKey(missing))) return [];
      throw error;
    });
    return [...own, ...elsewhere].map(({ key, id }) => ({ key, id: providerIdOf(id) }));
  }

  /** `scope` is a resource group, or a subscription's id. */
  #list<T>(
    cache: Cache<T[]>,
    scope: Place | string,
    type: typeof SETS | typeof VMS,
    translate: (body: unknown) => T | undefined,
    call: Call,
  ): Promise<T[]> {
    const request =
      typeof scope === "string"
        ? { operation: `${type}.listAll`, path: subscriptionPath(scope, type) }
        : { operation: `${type}.list`, path: listPath(scope, type) };
    return cache.get(request.path.toLowerCase(), async () =>
      (await this.#session.arm(call)).list(call, request, translate),
    );
  }

  #instances(set: ResourceId, call: Call): Promise<Vm[]> {
    const path = `${setPath(set, SETS)}/${VMS}`;
    return this.#vms.get(path.toLowerCase(), async () => {
      const arm = await this.#session.arm(call);
      const request = { operation: "virtualMachineScaleSetVMs.list", path };
      const listing = arm.list(call, request, (body) => toInstance(body, set));
      return (await listing.catch(unless("not-found"))) ?? [];
    });
  }
}

/** A role on one resource group may not list the subscription. A passing fault is no answer. */
function unlessRefused(error: unknown): undefined {
  if (!(error instanceof NodeGroupsError) || hasCode(error, "throttled", "unavailable"))
    throw error;
  return undefined;
}

/** The VM's resource name, in lower case. */
function fullName({ scaleSet, name }: VmId): string {
  return (scaleSet === undefined ? name : `${scaleSet}_${name}`).toLowerCase();
}

function toNamedSet(body: unknown): NamedSet | undefined {
  const set = toScaleSet(body);
  const prefix = textAt(
    body,
    "properties",
    "virtualMachineProfile",
    "osProfile",
    "computerNamePrefix",
  );
  return set && { id: set.id, flexible: set.flexible, prefix: prefix?.toLowerCase() ?? "" };
}
