# The defaults of chart 0.1.0, frozen.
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

# A DaemonSet. Azure only: turn it off on OCI.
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
