{{- define "nodegroups.fence.rules" }}
- { apiGroups: [""], resources: [nodes], verbs: [get, list, watch] }
{{- if not .dryRun }}
- { apiGroups: [""], resources: [nodes], verbs: [patch] }
- { apiGroups: [""], resources: [pods], verbs: [list, delete] }
{{- end }}
{{- end }}

{{- $values := .Values.fenceController }}
{{- $self := dict "root" . "component" "fence-controller" "values" $values }}
{{- if $values.enabled }}
{{- include "nodegroups.account" $self }}
{{- include "nodegroups.grant" (merge (dict "rules" (include "nodegroups.fence.rules" $values)) $self) }}
{{- if include "nodegroups.parks" . }}
{{- /* The journal says which VMs are parked. */}}
{{- $rules := printf `- { apiGroups: [""], resources: [configmaps], resourceNames: [%q], verbs: [get] }` (include "nodegroups.journal" .) }}
{{- include "nodegroups.grant" (merge (dict "rules" $rules "namespace" .Release.Namespace "suffix" ":journal") $self) }}
{{- end }}
{{- if not $values.dryRun }}
{{- include "nodegroups.grantEvents" $self }}
{{- end }}
{{- end }}
