/**
 * For writing a cloud driver, with the helpers that our own packages share.
 * Unstable: outside the compatibility promise.
 * @module
 */
export { abortable, LONGEST_TIMER_MS, sleep } from "./calls/abort.js";
export { Cache } from "./calls/cache.js";
export {
  cloudFailure,
  codeForStatus,
  hasCode,
  messageOf,
  parseRetryAfter,
  readError,
  transportError,
} from "./calls/failures.js";
export type * from "./contract/driver.js";
export { invalidConfig } from "./contract/errors.js";
export { isPlaceholderId } from "./ledger/placeholder-ids.js";
export { safeLogger } from "./listeners.js";
export { type InventoryDocument, OFFLINE } from "./offline.js";
export { parseCount, parseDuration } from "./parse/numbers.js";
export { checkOptions, hasMethods, RULE, type Rule } from "./parse/options.js";
export { isRecord, nearest, plural, printable, quote, unquote } from "./parse/text.js";
export { buildTemplate, type TemplateParts } from "./templates/build.js";
export {
  type KubeletSettings,
  parseKubeletArgs,
  parsePairs,
  parseTaint,
} from "./templates/kubelet.js";
