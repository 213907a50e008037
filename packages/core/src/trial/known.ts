// All that a record may hold of what the clouds send. What is not here is replaced or left out.

const words = (text: string): ReadonlySet<string> =>
  new Set(text.toLowerCase().trim().split(/\s+/));

/** The fixed parts of paths. */
export const PATH_WORDS = words(`
  subscriptions resourceGroups providers Microsoft.Compute locations operations skus
  virtualMachineScaleSets virtualMachines availabilitySets instanceView delete
  20160918 20180222 nodePools node instancePools instances instanceConfigurations shapes
  actions detachInstance workRequests errors
`);

export const OCID_TYPES = words(`
  tenancy compartment cluster nodepool instance instancepool instanceconfiguration
  workrequest clustersworkrequest coreservicesworkrequest
`);

export const QUERY_NAMES = words(`
  api-version $expand $filter statusOnly forceDeletion monitor compartmentId clusterId resourceId
  resourceType sortBy sortOrder limit page isDecrementSize overrideEvictionGraceDuration
  isForceDeletionAfterOverrideGraceDuration
`);

/** States, and other values that come from a fixed list. */
export const VALUES = words(`
  true false * Uniform Flexible instanceView NODEPOOL instancepool instance TIME_ACCEPTED DESC PT0M
  Accepted Active Canceled Canceling Cancelled Created Creating Deallocated Deallocating Deleted
  Deleting Failed Failing Inactive InProgress IN_PROGRESS Migrating Moving NEEDS_ATTENTION
  Provisioning Related Running Scaling Started Starting Stopped Stopping Succeeded Terminated
  Terminating Unknown Updated Updating Waiting Info Warning Error ProvisioningState PowerState
  NODEPOOL_CREATE NODEPOOL_UPDATE NODEPOOL_DELETE NODEPOOL_RECONCILE NODEPOOL_CYCLING
  LaunchInstancesInPool UpdateInstancePool TerminateInstancesInPool DetachInstancePoolInstance
`);

/** `nest` holds more fields. The others are methods of `Scrubber`. */
export type Treatment = "nest" | "value" | "code" | "time" | "path" | "url" | "etag" | "text";

function table(names: Partial<Record<Treatment, string>>): ReadonlyMap<string, Treatment> {
  return new Map(
    Object.entries(names).flatMap(([treatment, text]) =>
      [...words(text)].map((name) => [name, treatment as Treatment] as const),
    ),
  );
}

export const FIELDS = table({
  nest: `value items properties sku instanceView statuses error details innererror tags freeformTags
    virtualMachineScaleSet availabilitySet virtualMachines nodeConfigDetails nodes nodeError resources`,
  value: `capacity size quantityPerSubnet percentComplete status state lifecycleState level
    provisioningState orchestrationMode operationType actionType entityType overprovision
    isVMInStandbyPool isDecrementSize isAutoTerminate nodegroups-trial`,
  code: "code",
  time: "time timeCreated startTime endTime timeAccepted timeStarted timeFinished timestamp",
  path: `id name displayName vmId uniqueId instanceId instanceIds operationId target identifier
    compartmentId clusterId nodePoolId instanceConfigurationId poolName`,
  url: "nextLink",
  etag: "etag",
  text: "message lifecycleDetails",
});

export const HEADERS = table({
  value: "retry-after if-none-match",
  path: "opc-work-request-id opc-retry-token opc-next-page",
  url: "location azure-asyncoperation",
  etag: "etag if-match",
});
