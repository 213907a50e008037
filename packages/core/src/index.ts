export type { Check } from "./contract/checks.js";
export { type ErrorCode, NodeGroupsError } from "./contract/errors.js";
export type * from "./contract/options.js";
export type * from "./contract/outdated.js";
export type * from "./contract/provider.js";
export type * from "./contract/termination.js";
export { fileJournal } from "./journal/file.js";
export { parseQuantity } from "./parse/numbers.js";
export { createProvider } from "./provider.js";
