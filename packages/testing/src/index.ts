export { simulateAzure } from "./azure/simulator.js";
export type * from "./azure/types.js";
export type * from "./engine/types.js";
export type * from "./http/types.js";
export { simulateOci } from "./oci/simulator.js";
export type * from "./oci/types.js";
export * from "./scheduled-events.js";
