// Compute API versions are dates, so they compare as text.

/** The version of the recorded replies that the driver is tested against. */
export const DEFAULT_VERSION = "2025-04-01";
/** What the cloud controller sends to Azure Stack Hub, which has no recent version. */
export const STACK_VERSION = "2019-07-01";
/** The first with `deleteOption`, and with NICs that a VM creates for itself. */
export const ATTACHMENTS_VERSION = "2021-03-01";

/** The SKU API has versions of its own. */
export function skuVersion(compute: string): string {
  return compute < "2021-07-01" ? "2019-04-01" : "2021-07-01";
}
