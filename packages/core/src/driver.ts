/**
 * For writing a cloud driver. Unstable: outside the compatibility promise.
 * @module
 */
import type { CloudDriver } from "./contract/driver.js";

export { Cache } from "./calls/cache.js";
export {
  cloudFailure,
  codeForStatus,
  hasCode,
  parseRetryAfter,
  readError,
  transportError,
} from "./calls/failures.js";
export type * from "./contract/driver.js";
export { invalidConfig } from "./contract/errors.js";
export type * from "./contract/needs.js";
export { parseCount, parseDuration } from "./parse/numbers.js";
export { amountOf, buildTemplate, type TemplateParts } from "./templates/build.js";
export {
  type KubeletSettings,
  parseKubeletArgs,
  parsePairs,
  parseTaint,
} from "./templates/kubelet.js";

// Only a program that imports this module sees a driver's methods, so the stable types name none.
declare module "./contract/options.js" {
  interface CloudAdapter extends CloudDriver {}
}
