{{- $values := .Values.monitoring }}
{{- $self := list . "monitoring" }}

{{- /* Takes (list $ component values). */}}
{{- define "nodegroups.monitoring.metadata" }}
{{- $metadata := include "nodegroups.metadata" (initial .) | fromYaml }}
{{- merge $metadata (dict "labels" ((last .).labels | default dict)) | toYaml }}
{{- end }}

{{- if $values.podMonitor.enabled }}
---
apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata: {{- include "nodegroups.monitoring.metadata" (append $self $values.podMonitor) | nindent 2 }}
spec:
  selector:
    matchLabels: {{ omit (include "nodegroups.labels" $self | fromYaml) "app.kubernetes.io/component" | toJson }}
  podMetricsEndpoints:
    {{- /* Ours, and Cluster Autoscaler's. */}}
    {{- range list "health" "metrics" }}
    - { port: {{ . }}, interval: {{ $values.podMonitor.interval | quote }} }
    {{- end }}
{{- end }}

{{- if $values.alerts.enabled }}
{{- $on := dict
  "nodegroups" true
  "nodegroups-serve" .Values.autoscaler.enabled
  "nodegroups-handler" (include "nodegroups.handlers" . | fromJson)
  "nodegroups-fence" .Values.fenceController.enabled }}
{{- $text := .Files.Get "files/alerts.yaml" | replace `namespace="nodegroups"` (printf "namespace=%q" .Release.Namespace) }}
{{- $disabled := $values.alerts.disabled | default list }}
{{- range $disabled }}
{{- if not (contains (printf "alert: %s\n" .) $text) }}
{{- fail (printf "monitoring.alerts.disabled has %q, which is no alert in files/alerts.yaml." .) }}
{{- end }}
{{- end }}
{{- $groups := list }}
{{- range (fromYaml $text).groups }}
{{- $rules := list }}
{{- range .rules }}
{{- if not (has .alert $disabled) }}{{ $rules = append $rules . }}{{ end }}
{{- end }}
{{- if and (get $on .name) $rules }}{{ $groups = append $groups (set . "rules" $rules) }}{{ end }}
{{- end }}
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata: {{- include "nodegroups.monitoring.metadata" (append $self $values.alerts) | nindent 2 }}
spec:
  groups: {{- toYaml $groups | nindent 4 }}
{{- end }}

{{- if $values.dashboard.enabled }}
---
apiVersion: v1
kind: ConfigMap
metadata: {{- include "nodegroups.monitoring.metadata" (append $self $values.dashboard) | nindent 2 }}
data:
  nodegroups.json: {{ .Files.Get "files/dashboard.json" | quote }}
{{- end }}
