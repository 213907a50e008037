export type { GrpcServer, ServeOptions, TlsFiles } from "./options.js";
export { serve } from "./serve.js";
export type { GroupStatus, ServerStatus } from "./status-types.js";
