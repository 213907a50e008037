// The baseline of an autoscaler's loop: a server whose handlers do no work.
import { promisify } from "node:util";
import { Server, ServerCredentials } from "@grpc/grpc-js";
import { service } from "../service.js";

/** `replies` holds each method's encoded reply, in base64. Returns the port. */
export function serve(replies: Record<string, string>): Promise<number> {
  const server = new Server({ "grpc.enable_channelz": 0 });
  const handlers = Object.entries(replies).map(([method, bytes]) => {
    const reply = service[method]!.responseDeserialize(Buffer.from(bytes, "base64"));
    return [method, (_: unknown, respond: any) => respond(null, reply)];
  });
  server.addService(service, Object.fromEntries(handlers));
  const bind = promisify(server.bindAsync.bind(server));
  return bind("127.0.0.1:0", ServerCredentials.createInsecure());
}
