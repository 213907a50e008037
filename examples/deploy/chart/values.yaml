# Built from ../Dockerfile. No image is published.
image:
  repository: nodegroups
  # Default: the chart's appVersion.
  tag: ""
  pullPolicy: IfNotPresent
imagePullSecrets: []

# Puts the termination handler on the host's network, grants it the hostnetwork-v2
# SecurityContextConstraints, and lets OpenShift choose each pod's user.
openshift: false

# A DaemonSet that drains for Azure's Scheduled Events. On OCI, use maintenanceHandler instead.
terminationHandler:
  enabled: true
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
  extraArgs: []
  # With hostNetwork, it must be free on every node.
  healthPort: 17924
  priorityClassName: system-node-critical
  podLabels: {}
  podAnnotations: {}
  nodeSelector:
    kubernetes.io/os: linux
  # It must outlast every taint, its own included, to undo its marks.
  tolerations:
    - operator: Exists
  resources:
    requests: { cpu: 10m, memory: 96Mi }
    limits: { memory: 256Mi }

# A DaemonSet that drains for OCI's maintenance events. It is the same handler, with credentials.
# Turn terminationHandler off, or give each a nodeSelector for its own cloud's nodes.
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
  extraArgs: []
  healthPort: 17925
  priorityClassName: system-node-critical
  podLabels: {}
  podAnnotations: {}
  nodeSelector:
    kubernetes.io/os: linux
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
  extraArgs: []
  healthPort: 8088
  # For workload identity.
  serviceAccountAnnotations: {}
  podLabels: {}
  podAnnotations: {}
  priorityClassName: system-cluster-critical
  nodeSelector:
    kubernetes.io/os: linux
  tolerations: []
  resources:
    requests: { cpu: 20m, memory: 160Mi }
    limits: { memory: 256Mi }

# One pod: Cluster Autoscaler, with `nodegroups serve` beside it on loopback.
autoscaler:
  enabled: false
  # Required: the Cluster Autoscaler image for your Kubernetes minor version.
  image: ""
  # Flags of Cluster Autoscaler, such as --expander=least-waste.
  extraArgs: []
  resources:
    requests: { cpu: 100m, memory: 300Mi }
  # For workload identity.
  serviceAccountAnnotations: {}
  podLabels: {}
  podAnnotations: {}
  priorityClassName: system-cluster-critical
  nodeSelector:
    kubernetes.io/os: linux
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
    extraArgs: []
    healthPort: 8087
    resources:
      requests: { cpu: 50m, memory: 256Mi }
