import {
  create,
  type DescMethod,
  fromBinary,
  type Message,
  type MessageInitShape,
  type MessageShape,
  toBinary,
} from "@bufbuild/protobuf";
import {
  type handleUnaryCall,
  type Metadata,
  type Server,
  type StatusObject,
  status,
} from "@grpc/grpc-js";
import { type ErrorCode, type Logger, NodeGroupsError } from "@nodegroups/core";
import { messageOf } from "@nodegroups/core/internal";
import { CloudProvider } from "./externalgrpc_pb.js";

/** The client's side of one call. */
export interface Caller {
  readonly metadata: Metadata;
  readonly cancelled: boolean;
  getDeadline(): Date | number;
  once(event: "cancelled", listener: () => void): unknown;
}

/** Cluster Autoscaler says no more about itself than that it is written in Go. */
export function isAutoscaler({ metadata }: Caller): boolean {
  return String(metadata.get("user-agent")[0]).startsWith("grpc-go/");
}

type Methods = typeof CloudProvider.method;
type Reply<M extends DescMethod> = MessageInitShape<M["output"]>;
type Handler<M extends DescMethod> = (
  request: MessageShape<M["input"]>,
  caller: Caller,
) => Reply<M> | Promise<Reply<M>>;

export type Handlers = { readonly [Name in keyof Methods]: Handler<Methods[Name]> };

const STATUSES: Readonly<Record<ErrorCode, status>> = {
  "invalid-config": status.FAILED_PRECONDITION,
  "invalid-argument": status.INVALID_ARGUMENT,
  "not-ready": status.UNAVAILABLE,
  "out-of-bounds": status.OUT_OF_RANGE,
  "not-a-member": status.FAILED_PRECONDITION,
  "read-only": status.FAILED_PRECONDITION,
  unsupported: status.UNIMPLEMENTED,
  "not-found": status.NOT_FOUND,
  "out-of-resources": status.RESOURCE_EXHAUSTED,
  throttled: status.UNAVAILABLE,
  "permission-denied": status.PERMISSION_DENIED,
  conflict: status.ABORTED,
  unavailable: status.UNAVAILABLE,
  "outcome-unknown": status.UNKNOWN,
};

/** The message travels in a header, and clients limit those. */
const LONGEST_MESSAGE_BYTES = 2000;

export function addCloudProvider(server: Server, handlers: Handlers, logger: Logger): void {
  for (const method of CloudProvider.methods) {
    const handler = handlers[method.localName as keyof Methods] as Handler<DescMethod>;
    const fail = (error: unknown): Partial<StatusObject> => {
      if (error instanceof NodeGroupsError) {
        return statusOf(STATUSES[error.code] ?? status.UNKNOWN, `${error.code}: ${error.message}`);
      }
      logger.error({ method: method.name }, `${method.name} failed: ${messageOf(error)}`);
      return statusOf(status.INTERNAL, messageOf(error));
    };
    const unary: handleUnaryCall<Message, Reply<DescMethod>> = (call, respond) => {
      try {
        const reply = handler(call.request, call);
        if (!(reply instanceof Promise)) return respond(null, reply);
        reply.then(
          (value) => respond(null, value),
          (error) => respond(fail(error)),
        );
      } catch (error) {
        respond(fail(error));
      }
    };
    server.register(
      `/${CloudProvider.typeName}/${method.name}`,
      unary,
      (reply) => Buffer.from(toBinary(method.output, create(method.output, reply))),
      (bytes) => fromBinary(method.input, bytes),
      "unary",
    );
  }
}

function statusOf(code: status, message: string): Partial<StatusObject> {
  // Going through bytes also replaces lone surrogates, on which grpc-js throws.
  return { code, details: Buffer.from(message).toString("utf8", 0, LONGEST_MESSAGE_BYTES) };
}
