{{- /* Cluster Autoscaler's rights in the cluster. Takes its flags. */}}
{{- define "nodegroups.autoscaler.rules" }}
- { apiGroups: [""], resources: [nodes], verbs: [get, list, watch, update] }
- { apiGroups: [""], resources: [pods/eviction], verbs: [create] }
{{- /* `serve` records Events too. */}}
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
{{- $requests := get . "enable-provisioning-requests" }}
{{- $controller := get . "capacity-buffer-controller-enabled" }}
{{- $buffers := or $controller (get . "capacity-buffer-pod-injection-enabled") }}
{{- if or $requests $buffers }}
- { apiGroups: [""], resources: [podtemplates], verbs: [get, list, watch] }
{{- end }}
{{- if $requests }}
- { apiGroups: [autoscaling.x-k8s.io], resources: [provisioningrequests], verbs: [get, list, watch, update, delete] }
- { apiGroups: [autoscaling.x-k8s.io], resources: [provisioningrequests/status], verbs: [update, patch] }
{{- end }}
{{- if $buffers }}
- { apiGroups: [autoscaling.x-k8s.io], resources: [capacitybuffers], verbs: [get, list, watch] }
- { apiGroups: [autoscaling.x-k8s.io], resources: [capacitybuffers/status], verbs: [update, patch] }
- { apiGroups: [""], resources: [resourcequotas], verbs: [get, list, watch] }
- { apiGroups: [apps], resources: [deployments], verbs: [get, list, watch] }
{{- end }}
{{- if $controller }}
- { apiGroups: [""], resources: [podtemplates], verbs: [create, update] }
- { apiGroups: ["*"], resources: ["*/scale"], verbs: [get] }
{{- if get . "capacity-buffer-pod-dry-run-enabled" }}
{{- /* It creates them only as dry runs, which RBAC cannot tell from real ones. */}}
- { apiGroups: [""], resources: [pods], verbs: [create] }
{{- end }}
{{- end }}
{{- if get . "capacity-quotas-enabled" }}
- { apiGroups: [autoscaling.x-k8s.io], resources: [capacityquotas], verbs: [get, list, watch] }
- { apiGroups: [autoscaling.x-k8s.io], resources: [capacityquotas/status], verbs: [update, patch] }
{{- end }}
{{- end }}

{{- /* Its rights in its --namespace, which holds its Lease, status and priorities. Takes its flags. */}}
{{- define "nodegroups.autoscaler.stateRules" }}
- { apiGroups: [""], resources: [configmaps], verbs: [create, list, watch] }
- { apiGroups: [""], resources: [configmaps], resourceNames: [{{ get . "status-config-map-name" | quote }}], verbs: [get, update, delete] }
- { apiGroups: [coordination.k8s.io], resources: [leases], verbs: [create] }
- { apiGroups: [coordination.k8s.io], resources: [leases], resourceNames: [{{ get . "leader-elect-resource-name" | quote }}], verbs: [get, update] }
{{- end }}

{{- /* `serve` creates its journal, so that no upgrade, rollback or pruning can empty it. Takes the name. */}}
{{- define "nodegroups.autoscaler.journalRules" }}
- { apiGroups: [""], resources: [configmaps], verbs: [create] }
- { apiGroups: [""], resources: [configmaps], resourceNames: [{{ quote . }}], verbs: [get, patch] }
{{- end }}

{{- $self := dict "root" . "component" "autoscaler" "values" .Values.autoscaler }}
{{- if .Values.autoscaler.enabled }}
{{- $flags := include "nodegroups.autoscaler.flags" . | fromJson }}
{{- $rules := print (include "nodegroups.autoscaler.rules" $flags) (include "nodegroups.items" .Values.autoscaler.extraRules) }}
{{- if include "nodegroups.parks" . }}
{{- /* `serve` deletes the Node of a VM that it has parked. */}}
{{- $rules = print $rules "\n" `- { apiGroups: [""], resources: [nodes], verbs: [delete] }` }}
{{- end }}
{{- include "nodegroups.account" $self }}
{{- include "nodegroups.grant" (merge (dict "rules" $rules) $self) }}
{{- include "nodegroups.grant" (merge (dict "rules" (include "nodegroups.autoscaler.stateRules" $flags) "namespace" $flags.namespace "suffix" ":state") $self) }}
{{- with include "nodegroups.journal" . }}
{{- include "nodegroups.grant" (merge (dict "rules" (include "nodegroups.autoscaler.journalRules" .) "namespace" $.Release.Namespace) $self) }}
{{- end }}
{{- end }}
