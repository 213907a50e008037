/**
 * For the `trial` command alone, since it writes to a group without the gate. Internal.
 * @module
 */
export type { Assumption } from "./trial/findings.js";
export { Recording } from "./trial/recording.js";
export { runTrial, type TrialOptions, type TrialResult } from "./trial/run.js";
export type { Drain } from "./trial/writer.js";
