/**
 * What our own packages share. Internal: it may change in any commit.
 * Parsers of files are in `input.ts`, so that only those who read a file load them.
 * @module
 */
export { abortable, LONGEST_TIMER_MS, sleep, withSignals } from "./calls/abort.js";
export { messageOf } from "./calls/failures.js";
export {
  backOffMs,
  endsWithin,
  isTimerMs,
  lingering,
  MILLISECONDS,
  TimeoutError,
  withTimeLimit,
} from "./calls/time.js";
export { isPlaceholderId } from "./ledger/placeholder-ids.js";
export { safeLogger } from "./listeners.js";
export { type InventoryDocument, OFFLINE } from "./offline.js";
export { checkOptions, hasMethods, RULE, type Rule } from "./parse/options.js";
export { isRecord, nearest, plural, printable, quote, unquote } from "./parse/text.js";
