/**
 * The one reader for files as people save them. Unstable: outside the compatibility promise.
 * @module
 */
export { parseDocuments } from "./parse/documents.js";
export { decodeText, inputName, readText } from "./parse/files.js";
