import type { ServiceDefinition } from "@grpc/grpc-js";
import { loadSync } from "@grpc/proto-loader";
import { fromRoot } from "./processes.js";

/** The `externalgrpc` service, with the usual encoder of grpc-js in place of ours. */
export const service = loadSync(fromRoot("packages/grpc/proto/externalgrpc.proto"))[
  "clusterautoscaler.cloudprovider.v1.externalgrpc.CloudProvider"
] as ServiceDefinition;
