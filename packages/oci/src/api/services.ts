import type { AuthParams, ClientConfiguration } from "oci-common";
import type { ContainerEngineClient } from "oci-containerengine";
import type { ComputeClient, ComputeManagementClient } from "oci-core";
import type { LimitsClient } from "oci-limits";
import type { WorkRequestClient } from "oci-workrequests";

export interface SdkClient {
  endpoint: string;
  regionId: string;
}

/** One of the SDK's clients. Its package, which takes up to a second to load, waits for a call. */
export interface Service<C extends SdkClient> {
  readonly endpoint: "containerEngine" | "compute" | "limits";
  load(): Promise<new (params: AuthParams, configuration: ClientConfiguration) => C>;
}

export const containerEngine: Service<ContainerEngineClient> = {
  endpoint: "containerEngine",
  load: async () => (await import("oci-containerengine")).ContainerEngineClient,
};

export const compute: Service<ComputeClient> = {
  endpoint: "compute",
  load: async () => (await import("oci-core")).ComputeClient,
};

export const computeManagement: Service<ComputeManagementClient> = {
  endpoint: "compute",
  load: async () => (await import("oci-core")).ComputeManagementClient,
};

export const computeWorkRequests: Service<WorkRequestClient> = {
  endpoint: "compute",
  load: async () => (await import("oci-workrequests")).WorkRequestClient,
};

export const limits: Service<LimitsClient> = {
  endpoint: "limits",
  load: async () => (await import("oci-limits")).LimitsClient,
};
