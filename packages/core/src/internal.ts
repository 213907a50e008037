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
export {
  groupBy,
  inProse,
  isPassing,
  orOk,
  shell,
  untested,
  worstFirst,
} from "./checks/findings.js";
export { findGoneVms } from "./checks/gone.js";
export { argumentFor, deleteIdleVm } from "./checks/group-argument.js";
export { originOf, withOrigin } from "./contract/origins.js";
export { ScopeHealth, type ScopeState } from "./discovery/health.js";
export { hostNames } from "./discovery/hosts.js";
export {
  checkIncrease,
  mayHideIncrease,
  mayRemoveSpares,
  settleTimeOf,
} from "./groups/increases.js";
export { waysToShrink } from "./journal/record.js";
export { proxyAgent } from "./net/agents.js";
export { checkEndpoint, isUnencrypted } from "./net/endpoint.js";
export { type ProxyEnv, parseProxy, proxyFor } from "./net/proxy.js";
export { Renewal } from "./net/renewal.js";
export { LARGEST_REPLY, readReply, replyTooLarge } from "./net/reply.js";
export { fetchRequest, type HttpRequest, sendRequest } from "./net/send.js";
export { trusting } from "./net/trust.js";
export { checkOptions, hasMethods, RULE, type Rule } from "./parse/options.js";
export {
  isRecord,
  nearest,
  plural,
  printable,
  quote,
  roughDuration,
  unquote,
} from "./parse/text.js";
export { isPlaceholderId } from "./reconcile/placeholder-ids.js";
export { type Tally, tallyOf } from "./reconcile/tally.js";
export type { Verdict } from "./removal/deletes.js";
export { type Evacuation, type Removal, type RemovalHooks, removeVms } from "./removal/remove.js";
export { findVictims, isProviderId, throwIfIncomplete, type Victim } from "./removal/victims.js";
export { safeLogger } from "./settings/listeners.js";
