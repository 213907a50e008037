{{- $values := .Values.fenceController }}
{{- $self := list . "fence-controller" }}
{{- if $values.enabled }}
{{- if and $values.cloudConfigs (not $values.secretName) }}
{{- fail "Set fenceController.secretName to the Secret that holds its cloudConfigs." }}
{{- end }}
apiVersion: apps/v1
kind: Deployment
metadata: {{- include "nodegroups.metadata" $self | nindent 2 }}
spec:
  replicas: {{ $values.replicas }}
  selector:
    matchLabels: {{- include "nodegroups.labels" $self | nindent 6 }}
  template:
    metadata:
      labels: {{ merge (include "nodegroups.labels" $self | fromYaml) ($values.podLabels | default dict) | toJson }}
      annotations: {{ toJson $values.podAnnotations }}
    spec:
      {{- include "nodegroups.pod" (append $self $values) | nindent 6 }}
      # A controller cannot fence the node that it ran on.
      {{- include "nodegroups.spread" (append $self $values) | nindent 6 }}
      containers:
        - name: fence-controller
          {{- include "nodegroups.container" (list . $values) | nindent 10 }}
          args:
            - fence-controller
            - --health-address=:{{ $values.healthPort }}
            - {{ printf "--grace=%v" $values.grace | quote }}
            - {{ printf "--min-healthy=%v" $values.minHealthy | quote }}
            - {{ printf "--max-per-minute=%v" $values.maxPerMinute | quote }}
            {{- if include "nodegroups.parks" . }}
            - {{ printf "--journal=configmap:%s/%s" .Release.Namespace (include "nodegroups.journal" .) | quote }}
            {{- end }}
            {{- if $values.dryRun }}
            - --dry-run
            {{- end }}
            {{- range $values.cloudConfigs }}
            - {{ printf "--cloud-config=/etc/nodegroups/%s" . | quote }}
            {{- end }}
            {{- range $values.extraArgs }}
            - {{ quote . }}
            {{- end }}
          env: {{ toJson $values.env }}
          volumeMounts:
            {{- if $values.secretName }}
            - { name: clouds, mountPath: /etc/nodegroups, readOnly: true }
            {{- end }}
            {{- include "nodegroups.items" $values.extraVolumeMounts | indent 12 }}
      volumes:
        {{- with $values.secretName }}
        - name: clouds
          secret: { secretName: {{ quote . }} }
        {{- end }}
        {{- include "nodegroups.items" $values.extraVolumes | indent 8 }}
{{- include "nodegroups.budget" (append $self $values) }}
{{- end }}
