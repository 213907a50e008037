export type { OciOptions } from "./config/options.js";
export { oci } from "./driver.js";
