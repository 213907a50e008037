{{- define "nodegroups.fence.rules" }}
- { apiGroups: [""], resources: [nodes], verbs: [get, list, watch] }
{{- if not .dryRun }}
- { apiGroups: [""], resources: [nodes], verbs: [patch] }
- { apiGroups: [""], resources: [pods], verbs: [list, delete] }
{{- end }}
{{- end }}

{{- $values := .Values.fenceController | default dict }}
{{- $self := dict "root" . "component" "fence-controller" }}
{{- if $values.enabled }}
apiVersion: v1
kind: ServiceAccount
metadata: {{- include "nodegroups.metadata" (list . $self.component) | nindent 2 }}
  annotations: {{ toJson $values.serviceAccountAnnotations }}
{{- include "nodegroups.grant" (merge (dict "rules" (include "nodegroups.fence.rules" $values)) $self) }}
{{- if not $values.dryRun }}
{{- include "nodegroups.grantEvents" $self }}
{{- end }}
{{- end }}
