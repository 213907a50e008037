import type { Instance } from "@nodegroups/core";

/** The autoscaler shows us every Node in each loop, so one not seen for this long has gone. */
const EARLY_MS = 5 * 60_000;

/** How one group's Nodes spell their providerIDs. */
export class Spellings {
  readonly #byInstance = new Map<string, string>();
  /** Of Nodes that registered before their VM was listed, by providerID in lower case. */
  readonly #early = new Map<string, { readonly providerID: string; readonly at: number }>();

  learn(providerID: string, instance: Instance | undefined): void {
    if (!instance) this.#early.set(providerID.toLowerCase(), { providerID, at: Date.now() });
    else if (this.#byInstance.get(instance.id) !== providerID) {
      // The usual spelling shares the instance's own string.
      this.#byInstance.set(instance.id, instance.id === providerID ? instance.id : providerID);
    }
  }

  of({ id }: Instance): string | undefined {
    return this.#byInstance.get(id) ?? this.#early.get(id.toLowerCase())?.providerID;
  }

  /** Forgets all but these instances, and the Nodes that may still get one. */
  keep(instances: readonly Instance[]): void {
    const present = new Set(instances.map(({ id }) => id));
    for (const id of this.#byInstance.keys()) {
      if (!present.has(id)) this.#byInstance.delete(id);
    }
    for (const [key, { at }] of this.#early) {
      if (Date.now() - at > EARLY_MS) this.#early.delete(key);
    }
  }
}
