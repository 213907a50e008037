export type { GrpcServer, ScaleUpRefusal, ServeOptions, TlsFiles } from "./options.js";
export { serve } from "./serve.js";
export type { GroupStatus, ServerStatus } from "./status-types.js";
