/**
 * Everything that a cloud driver needs; the Azure and OCI drivers import nothing else but the
 * stable API. Unstable: outside the compatibility promise.
 * Parsers and HTTP modules load on first use, so importing this stays quick.
 * @module
 */
import type { CloudDriver } from "./contract/driver.js";

// Caching and waiting, for work that no `Call` covers, such as signing in.
export { abortable, sleep } from "./calls/abort.js";
export { Cache } from "./calls/cache.js";
// Errors.
export {
  cloudFailure,
  codeForStatus,
  hasCode,
  parseRetryAfter,
  readError,
  transportError,
} from "./calls/failures.js";
export { backOffMs, endsWithin, withTimeLimit } from "./calls/time.js";
// The findings of `probes`.
export { groupBy, inProse, isPassing, orOk, shell, untested } from "./checks/findings.js";
// The contract.
export type * from "./contract/driver.js";
export { invalidConfig } from "./contract/errors.js";
export { TRIAL_TAG } from "./contract/names.js";
export type * from "./contract/needs.js";
// A driver that reads an exported inventory.
export { type InventoryDocument, OFFLINE } from "./inventory/offline.js";
// HTTP, with the user's proxies and a limit on the size of a reply.
export { checkEndpoint } from "./net/endpoint.js";
export { observed } from "./net/observe.js";
export { type ProxyEnv, proxyFor, withProcessProxies } from "./net/proxy.js";
export { Renewal } from "./net/renewal.js";
export { fetchRequest, type HttpReply, type HttpRequest, sendRequest } from "./net/send.js";
// Options and configuration files.
export { parseDocuments } from "./parse/documents.js";
export { inputName, readText } from "./parse/files.js";
// Reading replies, and putting other people's text in messages.
export { intern } from "./parse/intern.js";
export { parseCount, parseDuration } from "./parse/numbers.js";
export { checkOptions, hasMethods, RULE, type Rule } from "./parse/options.js";
export { isRecord, nearest, plural, printable, quote, unquote } from "./parse/text.js";
export { fetchPricePage } from "./prices/fetch.js";
export { safeLogger } from "./settings/listeners.js";
// Node templates.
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
