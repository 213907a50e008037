import { Cache, type Call, type Identity, type Spec } from "@nodegroups/core/driver";
import { Session } from "./config/session.js";
import { selectorOf } from "./discovery/spec.js";
import type { Rules } from "./model/groups.js";
import { type Place, parseProviderId, placeKey } from "./model/ids.js";
import type { ListedVm, View, Vm } from "./model/resources.js";
import { DEFAULT_POOL_TAGS } from "./model/tags.js";
import type { AzureOptions } from "./options.js";
import { GrowableGroups } from "./reads/growable.js";
import { ListPace } from "./reads/list-pace.js";
import { SpotPace } from "./reads/spot-pace.js";
import { StandbyPools } from "./reads/standby-pools.js";
import { VmList } from "./reads/vm-list.js";
import type { Sku } from "./templates/skus.js";
import { VmTemplates } from "./templates/vm-templates.js";

const SKU_TTL_MS = 3_600_000;

/** Replies that the reads of one refresh share. */
export interface Shared {
  /** By resource group: its VMs by group, or why they could not be listed. Absent if put off. */
  readonly vms: Map<string, ReadonlyMap<string, readonly ListedVm[]> | Error>;
  /** By Flexible set: its VMs with their power states, if they were read beside a long VM list. */
  readonly ahead: Map<string, Promise<Vm[]>>;
  views?: Promise<ReadonlyMap<string, View | undefined>>;
}

/** The state of one driver. */
export class Context {
  readonly session: Session;
  readonly templates: VmTemplates;
  readonly growable: GrowableGroups;
  readonly poolTags: readonly string[];
  readonly deleteNicsAndOsDisk: boolean | undefined;
  readonly skus = new Cache<readonly Sku[]>(SKU_TTL_MS);
  readonly listPace: ListPace = new ListPace();
  readonly spotPace = new SpotPace();
  readonly standbyPools = new StandbyPools();
  readonly #vmLists = new Map<string, VmList>();
  readonly #shared = new WeakMap<Call, Shared>();

  constructor(options: AzureOptions) {
    this.session = new Session(options);
    this.templates = new VmTemplates(options.vmTemplates);
    this.growable = new GrowableGroups(this.templates);
    this.deleteNicsAndOsDisk = options.deleteNicsAndOsDisk;
    this.poolTags = options.poolTag ? [options.poolTag] : DEFAULT_POOL_TAGS;
  }

  async rules(specs: readonly Spec[], call: Call): Promise<Rules> {
    const places = await this.session.places(call);
    return { selector: selectorOf(specs), poolTags: this.poolTags, qualified: places.length > 1 };
  }

  vmList(place: Place): VmList {
    const list = this.#vmLists.get(placeKey(place)) ?? new VmList(place);
    this.#vmLists.set(placeKey(place), list);
    return list;
  }

  /** A VM outside the resource groups that are searched will not turn up in them. */
  missed({ id, key }: Identity): void {
    const vm = parseProviderId(id);
    if (vm) this.#vmLists.get(placeKey(vm))?.missed(key);
  }

  shared(call: Call): Shared {
    const shared = this.#shared.get(call) ?? { vms: new Map(), ahead: new Map() };
    this.#shared.set(call, shared);
    return shared;
  }
}
