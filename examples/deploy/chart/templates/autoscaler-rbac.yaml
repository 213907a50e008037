{{- /* These rights are Cluster Autoscaler's. `serve` only keeps its journal. */}}
{{- define "nodegroups.autoscaler.rules" }}
- { apiGroups: [""], resources: [nodes], verbs: [get, list, watch, update] }
- { apiGroups: [""], resources: [pods/eviction], verbs: [create] }
- { apiGroups: [""], resources: [events], verbs: [create, patch] }
- apiGroups: [""]
  resources: [namespaces, persistentvolumeclaims, persistentvolumes, pods, replicationcontrollers, services]
  verbs: [get, list, watch]
- { apiGroups: [apps], resources: [daemonsets, replicasets, statefulsets], verbs: [get, list, watch] }
- { apiGroups: [batch], resources: [jobs], verbs: [get, list, watch] }
- { apiGroups: [policy], resources: [poddisruptionbudgets], verbs: [list, watch] }
- apiGroups: [storage.k8s.io]
  resources: [csidrivers, csinodes, csistoragecapacities, storageclasses, volumeattachments]
  verbs: [get, list, watch]
- apiGroups: [resource.k8s.io]
  resources: [deviceclasses, resourceclaims, resourceslices]
  verbs: [get, list, watch]
{{- end }}

{{- define "nodegroups.autoscaler.namespaceRules" }}
- { apiGroups: [""], resources: [configmaps], verbs: [create, list, watch] }
- { apiGroups: [""], resources: [configmaps], resourceNames: [cluster-autoscaler-status], verbs: [get, update, delete] }
- { apiGroups: [coordination.k8s.io], resources: [leases], verbs: [create] }
- { apiGroups: [coordination.k8s.io], resources: [leases], resourceNames: [cluster-autoscaler], verbs: [get, update] }
{{- /* `serve` creates it, so that no upgrade, rollback or pruning can empty it. */}}
{{- with include "nodegroups.journal" . }}
- { apiGroups: [""], resources: [configmaps], resourceNames: [{{ quote . }}], verbs: [get, patch] }
{{- end }}
{{- end }}

{{- $self := dict "root" . "component" "autoscaler" "values" .Values.autoscaler }}
{{- if .Values.autoscaler.enabled }}
{{- include "nodegroups.account" $self }}
{{- include "nodegroups.grant" (merge (dict "rules" (include "nodegroups.autoscaler.rules" .)) $self) }}
{{- include "nodegroups.grant" (merge (dict "rules" (include "nodegroups.autoscaler.namespaceRules" .) "namespace" .Release.Namespace) $self) }}
{{- end }}
