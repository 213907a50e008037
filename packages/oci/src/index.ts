export type { OciOptions } from "./config/options.js";
export { oci } from "./driver.js";
export { type MaintenanceEventsOptions, maintenanceEvents } from "./maintenance/source.js";
