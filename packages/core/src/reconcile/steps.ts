// What the plan can tell the loop to do.
import type { Member } from "../contract/driver.js";
import type { NodeGroupsError } from "../contract/errors.js";
import type { Delete, Increase, NamedVm, Placeholder, Request } from "./state.js";

export type Step =
  | { readonly do: "admit" | "finish"; readonly request: Request }
  | { readonly do: "fail"; readonly request: Request; readonly error: NodeGroupsError }
  | { readonly do: "send"; readonly request: Request; readonly write: Write }
  /** For a dry run: announce these, and finish. */
  | { readonly do: "preview"; readonly request: Request; readonly writes: readonly Write[] }
  /** Find out which of these VMs are fit to park, or to start. */
  | { readonly do: "assess"; readonly request: Delete | Increase; readonly vms: readonly Member[] }
  /** Ask the cloud whether these VMs, which reads no longer list, are gone. */
  | { readonly do: "confirm"; readonly request: Delete; readonly vms: readonly NamedVm[] };

export interface Wait {
  readonly do: "wait";
  /** Completes "It waits because …". */
  readonly reason: string;
  /** Which later deletes would make an increase wait longer: any, or more than it adds. */
  readonly hurtBy?: "any-delete" | "many-deletes" | undefined;
}

export type Write = Resize | Creation | Removal | Park | Start;

export interface Resize {
  readonly kind: "resize";
  readonly size: number;
  /** The queued nodes that it makes a place for. */
  readonly adds: readonly Placeholder[];
  /** The queued nodes that come only if the cloud fills its gap. */
  readonly tries: readonly Placeholder[];
  /** The unwanted places that it gives back or reuses. */
  readonly drops: readonly Placeholder[];
  /** How many nodes it may bring that nobody asked for. */
  readonly surplus: number;
}

export interface Creation {
  readonly kind: "create";
  readonly node: Placeholder;
  readonly max: number;
}

export interface Removal {
  readonly kind: "delete";
  readonly members: readonly Member[];
}

export interface Park {
  readonly kind: "park";
  readonly member: Member;
}

export interface Start {
  readonly kind: "start";
  readonly member: Member;
  readonly node: Placeholder;
}

export function wait(reason: string, hurtBy?: Wait["hurtBy"]): Wait {
  return { do: "wait", reason, hurtBy };
}
