import type { NodeTemplate } from "@nodegroups/core";
import type { Call, Member, Operation, Reading } from "@nodegroups/core/driver";
import type { Place, Selector } from "../specs/parse.js";
import type { Blueprint } from "../templates/blueprint.js";
import type { OciGroup } from "./group.js";

/** What differs between node pools and instance pools. */
export interface Pools<G extends OciGroup = OciGroup> {
  list(place: Place, selectors: readonly Selector[], call: Call): Promise<G[]>;
  /** One pool, as `list` would give it. */
  find(id: string, call: Call): Promise<G>;
  read(group: G, selectors: readonly Selector[], fresh: boolean, call: Call): Promise<Reading<G>>;
  blueprint(group: G, call: Call): Promise<Blueprint>;
  template(group: G, call: Call): Promise<NodeTemplate>;
  setSize(
    group: G,
    to: { readonly size: number; readonly etag: string | undefined; readonly token: string },
    call: Call,
  ): Promise<Operation>;
  remove(
    group: G,
    member: Member,
    guards: { readonly token: string; readonly etag: string | undefined },
    call: Call,
  ): Promise<Operation>;
  /** Takes up a delete by the id of its work request. */
  follow(group: G, id: string): Operation;
}
