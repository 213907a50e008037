{{- define "nodegroups.handler.rules" }}
- { apiGroups: [""], resources: [nodes], verbs: [get] }
- { apiGroups: [""], resources: [pods], verbs: [get, list, watch] }
- { apiGroups: [apps], resources: [daemonsets], verbs: [get] }
- { apiGroups: [config.openshift.io], resources: [infrastructures], resourceNames: [cluster], verbs: [get] }
{{- if not .dryRun }}
- { apiGroups: [""], resources: [nodes], verbs: [patch] }
- { apiGroups: [""], resources: [pods/eviction], verbs: [create] }
{{- if .approve }}
- { apiGroups: [storage.k8s.io], resources: [volumeattachments], verbs: [get, list] }
- { apiGroups: [""], resources: [persistentvolumeclaims], verbs: [get] }
{{- end }}
{{- end }}
{{- end }}

{{- define "nodegroups.handler.sccRules" }}
- apiGroups: [security.openshift.io]
  resources: [securitycontextconstraints]
  resourceNames: [hostnetwork-v2]
  verbs: [use]
{{- end }}

{{- range $key, $values := pick .Values "terminationHandler" "maintenanceHandler" }}
{{- $self := dict "root" $ "component" (kebabcase $key) "values" $values }}
{{- if get (include "nodegroups.handlers" $ | fromJson) $key }}
{{- include "nodegroups.account" $self }}
{{- include "nodegroups.grant" (merge (dict "rules" (include "nodegroups.handler.rules" $values)) $self) }}
{{- if and $values.events (not $values.dryRun) }}
{{- include "nodegroups.grantEvents" $self }}
{{- end }}
{{- if $.Values.openshift }}
{{- include "nodegroups.grant" (merge (dict "rules" (include "nodegroups.handler.sccRules" $) "namespace" $.Release.Namespace "suffix" ":scc") $self) }}
{{- end }}
{{- end }}
{{- end }}
