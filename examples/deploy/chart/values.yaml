# values.schema.json refuses any key that is not here.

image:
  # Required. No image is published: build ../Dockerfile, and name yours with its registry.
  repository: ""
  # Default: the chart's appVersion.
  tag: ""
  # sha256:..., which beats the tag.
  digest: ""
  pullPolicy: IfNotPresent
imagePullSecrets: []

# Puts the termination handler on the host's network, grants it the hostnetwork-v2
# SecurityContextConstraints, and lets OpenShift choose each pod's user.
openshift: false

# A DaemonSet that drains for Azure's Scheduled Events. On OCI, use maintenanceHandler instead.
terminationHandler:
  # true, false or auto, which is true unless every spec in autoscaler.serve is OCI's.
  enabled: auto
  # For other clusters whose pods cannot reach the instance metadata service.
  hostNetwork: false
  # By event type: drain, cordon or ignore. For example, {Freeze: cordon}.
  actions: {}
  leadTime: 15m
  approve: false
  # NoSchedule, PreferNoSchedule or NoExecute.
  taint: ""
  # Kubernetes Events.
  events: true
  dryRun: false
  webhook:
    # A Secret with the key `url`, and optionally `authorization`.
    secretName: ""
    template: ""
    contentType: ""
  # Flags, as a list or a map: [--poll-interval=2s] or {poll-interval: 2s}.
  extraArgs:
  # As in a container and its pod.
  env: []
  envFrom: []
  extraVolumeMounts: []
  extraVolumes: []
  # Default: RELEASE-termination-handler, and likewise for the other parts.
  serviceAccountName: ""
  # With false, the account is yours to make. The chart still grants it its rights.
  createServiceAccount: true
  serviceAccountAnnotations: {}
  # With hostNetwork, it must be free on every node.
  healthPort: 17924
  priorityClassName: system-node-critical
  podLabels: {}
  podAnnotations: {}
  nodeSelector:
    kubernetes.io/os: linux
  # Replaces the default, which keeps off virtual nodes.
  affinity: {}
  # It must outlast every taint, its own included, to undo its marks.
  tolerations:
    - operator: Exists
  resources:
    requests: { cpu: 10m, memory: 96Mi }
    limits: { memory: 256Mi }

# A DaemonSet that drains for OCI's maintenance events. It is the same handler, with credentials.
# If terminationHandler is installed too, give each a nodeSelector for its own cloud's nodes.
maintenanceHandler:
  enabled: false
  # As in a container: OCI's credentials, such as OCI_USE_WORKLOAD_IDENTITY.
  env: []
  envFrom: []
  # A Secret whose files appear in /etc/nodegroups-cloud, and which of them is the --cloud-config.
  secretName: ""
  cloudConfig: ""
  # The rest is as in terminationHandler.
  hostNetwork: false
  actions: {}
  leadTime: 15m
  taint: ""
  events: true
  dryRun: false
  webhook:
    secretName: ""
    template: ""
    contentType: ""
  extraArgs:
  extraVolumeMounts: []
  extraVolumes: []
  serviceAccountName: ""
  createServiceAccount: true
  serviceAccountAnnotations: {}
  healthPort: 17925
  priorityClassName: system-node-critical
  podLabels: {}
  podAnnotations: {}
  nodeSelector:
    kubernetes.io/os: linux
  affinity: {}
  tolerations:
    - operator: Exists
  resources:
    requests: { cpu: 10m, memory: 128Mi }
    limits: { memory: 256Mi }

# A Deployment that fences lost nodes whose VMs are off.
fenceController:
  enabled: false
  # Two are safe, and keep one running when the other's node is the one that is lost.
  replicas: 2
  # Made when there are several replicas.
  disruptionBudget: { enabled: true, maxUnavailable: 1 }
  grace: 30s
  # A count, or a share of the workers.
  minHealthy: 51%
  maxPerMinute: 3
  dryRun: false
  # A Secret whose files appear in /etc/nodegroups, and which of them are a --cloud-config.
  secretName: ""
  cloudConfigs: []
  # As in a container: credentials and settings for the clouds.
  env: []
  envFrom: []
  extraArgs:
  extraVolumeMounts: []
  extraVolumes: []
  healthPort: 8088
  serviceAccountName: ""
  createServiceAccount: true
  # For workload identity.
  serviceAccountAnnotations: {}
  podLabels: {}
  podAnnotations: {}
  priorityClassName: system-cluster-critical
  nodeSelector:
    kubernetes.io/os: linux
  # Replaces the default, which prefers a node for each replica.
  affinity: {}
  topologySpreadConstraints: []
  tolerations: []
  resources:
    requests: { cpu: 20m, memory: 160Mi }
    limits: { memory: 256Mi }

# A Deployment of Cluster Autoscaler, with `nodegroups serve` beside it on loopback.
autoscaler:
  enabled: false
  # Required: the Cluster Autoscaler image for your Kubernetes minor version.
  image: ""
  # The autoscaler elects a leader, and the other pods stand by.
  replicas: 1
  # Made when there are several replicas.
  disruptionBudget: { enabled: true, maxUnavailable: 1 }
  # How long the autoscaler waits for a call to `serve`.
  grpcTimeout: 30s
  # Labels that may differ between groups that --balance-similar-node-groups takes as alike.
  balancingIgnoreLabels:
    # Those that the autoscaler ignores by itself only under --cloud-provider=azure.
    - agentpool
    - aksEngineVersion
    - creationSource
    - kubernetes.azure.com/agentpool
    - kubernetes.azure.com/consolidated-additional-properties
    - kubernetes.azure.com/node-image-version
    - poolName
    - resourceNameSuffix
    - topology.disk.csi.azure.com/zone
    # A tag of AKS's scale sets, and so a label of their templates.
    - aks-managed-poolName
    # Those that differ between OKE's nodes.
    - displayName
    - hostname
    - internal_addr
    - oci.oraclecloud.com/fault-domain
  # Cluster Autoscaler's flags, as a list or a map: [--expander=priority] or {expander: priority}.
  # Its Lease, status and priorities are in kube-system, unless --namespace names another.
  extraArgs:
  # More rules for its ClusterRole. The chart adds those that its flags need.
  extraRules: []
  # As in a container, for Cluster Autoscaler's.
  env: []
  envFrom: []
  extraVolumeMounts: []
  # As in a pod, for either container to mount.
  extraVolumes: []
  resources:
    requests: { cpu: 100m, memory: 300Mi }
  serviceAccountName: ""
  createServiceAccount: true
  # For workload identity.
  serviceAccountAnnotations: {}
  podLabels: {}
  podAnnotations: {}
  priorityClassName: system-cluster-critical
  nodeSelector:
    kubernetes.io/os: linux
  # Replaces the default, which prefers a node for each replica.
  affinity: {}
  topologySpreadConstraints: []
  tolerations: []
  serve:
    # Give one of these two lists of specs.
    autoDiscovery: []
    nodes: []
    # A Secret whose files appear in /etc/nodegroups, and which of them are a --cloud-config.
    secretName: ""
    cloudConfigs: []
    # As in a container: credentials and settings for the clouds.
    env: []
    envFrom: []
    extraArgs:
    extraVolumeMounts: []
    # A ConfigMap of recent writes, which makes a restart or a hand-over safe. `serve` creates it.
    journal:
      enabled: true
      # Default: RELEASE-autoscaler-journal.
      name: ""
    # On Azure: deallocates the VMs that are scaled down, and starts them first. It needs the journal.
    parking:
      # The most parked VMs, by group. For example, {workers: 5}. With any, `serve` may delete Nodes.
      groups: {}
      # A VM that has been parked for longer is deleted.
      maxAge: 72h
    healthPort: 8087
    resources:
      requests: { cpu: 50m, memory: 256Mi }

# The labels are those by which your Prometheus or Grafana selects objects.
monitoring:
  # These two need the Prometheus Operator.
  podMonitor:
    enabled: false
    labels: {}
    interval: 30s
  alerts:
    enabled: false
    labels: {}
    # Names of alerts to leave out.
    disabled: []
  # A ConfigMap, for Grafana's sidecar to load.
  dashboard:
    enabled: false
    labels: { grafana_dashboard: "1" }
