/** Where an entry of a report's `searched` or `problems` comes from. */
export interface Origin {
  readonly cloud: string;
  /**
   * `listing` and `group` are reads. `setting` lasts until a person acts. `late` is a write that
   * failed after it was accepted: it is reported once.
   */
  readonly kind: "listing" | "group" | "setting" | "late";
  /** The provider has logged it already. */
  readonly logged?: boolean;
}

/** Kept beside the entries, so that a report stays plain JSON. */
const origins = new WeakMap<object, Origin>();

export function withOrigin<T extends object>(entry: T, origin: Origin): T {
  origins.set(entry, origin);
  return entry;
}

export function originOf(entry: object): Origin | undefined {
  return origins.get(entry);
}
