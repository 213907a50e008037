import type { Behaviour, Json, Tags } from "./types.js";
import type { CloudError, VmView } from "./vm.js";

export interface Failure extends CloudError {
  readonly at: number;
}

/** What a read of a group shows. */
export interface View {
  readonly size: number;
  readonly etag: string;
  readonly tags: Tags;
  readonly body: Json | undefined;
  /** An operation is at work on it. */
  readonly busy: boolean;
  /** Why its last launch failed, until it is resized again. */
  readonly failure: Failure | undefined;
  readonly vms: readonly VmView[];
  /** The last few VMs that went, which some lists still show. */
  readonly departed: readonly VmView[];
  /** Failed launches that are listed although they have no VM. */
  readonly failedSlots: number;
}

/** The past states of a group whose reads lag. */
export class History {
  #states: { readonly at: number; readonly view: View }[] = [];

  record(at: number, live: View): void {
    const view = { ...live, vms: live.vms.map((vm) => ({ ...vm })) };
    this.#states.push({ at: this.#states.length === 0 ? -Infinity : at, view });
  }

  clear(): void {
    this.#states = [];
  }

  /** Never goes back: a state that was shown replaces those before it. */
  read(live: View, { lagMs = 0, lags = "all" }: Behaviour): View {
    const horizon = Date.now() - lagMs;
    const shown = this.#states.findLastIndex((state) => state.at <= horizon);
    if (shown > 0) this.#states.splice(0, shown);
    const old = this.#states[0]?.view ?? live;
    if (lags === "all") return old;
    const [group, { vms, departed, failedSlots }] = lags === "size" ? [old, live] : [live, old];
    return { ...group, vms, departed, failedSlots };
  }
}
