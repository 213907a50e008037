apiVersion: v2
name: nodegroups
description: Azure's termination handler, and a cloud provider beside Cluster Autoscaler
type: application
version: 0.1.0
appVersion: 0.1.0
# The provider is a sidecar container.
kubeVersion: ">=1.29.0-0"
