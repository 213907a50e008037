apiVersion: v2
name: nodegroups
description: Termination handlers, a fence controller, and a cloud provider beside Cluster Autoscaler
type: application
version: 0.3.0
appVersion: 0.3.0
# The provider is a sidecar container.
kubeVersion: ">=1.29.0-0"
