/**
 * The one reader for files and addresses as people write them. Unstable: outside the compatibility promise.
 * @module
 */
export { type Address, isLoopback, parseAddress } from "./parse/address.js";
export { decodeText } from "./parse/decode.js";
export { lineOf, parseDocuments } from "./parse/documents.js";
export { inputName, readText } from "./parse/files.js";
export { pricesFault } from "./prices/overrides.js";
export { overrideFault } from "./templates/override.js";
