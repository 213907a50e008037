import type { AutoScalingClient } from "oci-autoscaling";
import type { ClientConfiguration, HttpClient } from "oci-common";
import type { ContainerEngineClient } from "oci-containerengine";
import type { LimitsClient } from "oci-limits";
import type { WorkRequestClient } from "oci-workrequests";
import type { Compute } from "./compute.js";

export interface SdkClient {
  endpoint: string;
  regionId: string;
}

/** One of the SDK's clients. Its package is slow to load, so it waits for a call. */
export interface Service<C extends SdkClient> {
  readonly endpoint: "containerEngine" | "compute" | "limits" | "autoscaling";
  load(): Promise<
    new (
      params: { httpClient: HttpClient },
      configuration: ClientConfiguration,
    ) => C
  >;
}

export const containerEngine: Service<ContainerEngineClient> = {
  endpoint: "containerEngine",
  load: async () => (await import("oci-containerengine")).ContainerEngineClient,
};

export const compute: Service<Compute> = {
  endpoint: "compute",
  load: async () => (await import("./compute.js")).Compute,
};

export const computeWorkRequests: Service<WorkRequestClient> = {
  endpoint: "compute",
  load: async () => (await import("oci-workrequests")).WorkRequestClient,
};

export const limits: Service<LimitsClient> = {
  endpoint: "limits",
  load: async () => (await import("oci-limits")).LimitsClient,
};

export const autoscaling: Service<AutoScalingClient> = {
  endpoint: "autoscaling",
  load: async () => (await import("oci-autoscaling")).AutoScalingClient,
};
