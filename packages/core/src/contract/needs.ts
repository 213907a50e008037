/** Somewhere that quota is read with one request, as plain JSON. A driver adds what it needs. */
export interface QuotaSource {
  readonly key: string;
  /** Completes "… could not be read", such as `The quota of eastus2`. */
  readonly title: string;
}

/** What a source says of one quota, in that quota's own units. */
export interface QuotaRow {
  readonly available: number;
  readonly used?: number | undefined;
  /** Only what is charged through this source counts, as under one compartment's own quota. */
  readonly local?: boolean | undefined;
}

/** What one VM takes of one quota. */
export interface Charge {
  readonly source: QuotaSource;
  /** The row. Sources that show the same quota give it the same key. */
  readonly quota: string;
  /** Such as `the cores quota of eastus2`. */
  readonly title: string;
  readonly amount: number;
}

/** One way to launch a group's next VM: one size, in one zone. */
export interface Offering {
  /** The same for all launches that a stock-out would fail alike. */
  readonly key: string;
  /** Such as `spot Standard_D2s_v3 in eastus2-1`. */
  readonly title: string;
  /** Why the cloud does not offer it, if it says so. */
  readonly barred?: string | undefined;
  readonly charges: readonly Charge[];
}

/** What a group's next VM needs. The group can grow while any one offering can. */
export interface Needs {
  readonly offerings: readonly Offering[];
  /** VMs that wait to join the group. They exist, so no quota or stock-out holds them back. */
  readonly standby?: number | undefined;
  /** A sentence for each thing that could not be found out. */
  readonly unknown: readonly string[];
}
