{{- $values := .Values.autoscaler }}
{{- $serve := $values.serve }}
{{- $self := list . "autoscaler" }}
{{- $address := "127.0.0.1:8086" }}
{{- if $values.enabled }}
{{- if eq (empty $serve.nodes) (empty $serve.autoDiscovery) }}
{{- fail "Set either autoscaler.serve.autoDiscovery or autoscaler.serve.nodes, and not both." }}
{{- end }}
{{- if and $serve.cloudConfigs (not $serve.secretName) }}
{{- fail "Set autoscaler.serve.secretName to the Secret that holds the cloudConfigs." }}
{{- end }}
apiVersion: v1
kind: ConfigMap
metadata: {{- include "nodegroups.metadata" $self | nindent 2 }}
data:
  externalgrpc.yaml: |
    address: {{ $address }}
---
apiVersion: apps/v1
kind: Deployment
metadata: {{- include "nodegroups.metadata" $self | nindent 2 }}
spec:
  # A group must have one writer at a time, so the old pod ends before the new one starts.
  replicas: 1
  strategy: { type: Recreate }
  selector:
    matchLabels: {{- include "nodegroups.labels" $self | nindent 6 }}
  template:
    metadata:
      labels: {{ merge (include "nodegroups.labels" $self | fromYaml) $values.podLabels | toJson }}
      annotations: {{ merge (dict "cluster-autoscaler.kubernetes.io/safe-to-evict" "false") $values.podAnnotations | toJson }}
    spec:
      serviceAccountName: {{ include "nodegroups.name" $self }}
      {{- include "nodegroups.pod" (list . $values) | nindent 6 }}
      terminationGracePeriodSeconds: 60
      initContainers:
        # As a sidecar it is ready before the autoscaler starts, and stops after it.
        - name: serve
          restartPolicy: Always
          {{- include "nodegroups.container" (list . $serve) | nindent 10 }}
          startupProbe:
            httpGet: { path: /readyz, port: health }
            periodSeconds: 2
            failureThreshold: 150
          args:
            - serve
            - --address={{ $address }}
            - --health-address=:{{ $serve.healthPort }}
            {{- range $serve.autoDiscovery }}
            - {{ printf "--node-group-auto-discovery=%s" . | quote }}
            {{- end }}
            {{- range $serve.nodes }}
            - {{ printf "--nodes=%s" . | quote }}
            {{- end }}
            {{- range $serve.cloudConfigs }}
            - {{ printf "--cloud-config=/etc/nodegroups/%s" . | quote }}
            {{- end }}
            {{- range $serve.extraArgs }}
            - {{ quote . }}
            {{- end }}
          env: {{ toJson $serve.env }}
          envFrom: {{ toJson $serve.envFrom }}
          {{- if $serve.secretName }}
          volumeMounts:
            - { name: clouds, mountPath: /etc/nodegroups, readOnly: true }
          {{- end }}
      containers:
        - name: cluster-autoscaler
          image: {{ required "Set autoscaler.image to the Cluster Autoscaler image for your Kubernetes version." $values.image | quote }}
          command: [/cluster-autoscaler]
          args:
            - --cloud-provider=externalgrpc
            - --cloud-config=/etc/cluster-autoscaler/externalgrpc.yaml
            - --namespace={{ .Release.Namespace }}
            {{- range $values.extraArgs }}
            - {{ quote . }}
            {{- end }}
          resources: {{ toJson $values.resources }}
          {{- include "nodegroups.confined" . | nindent 10 }}
          ports:
            - { name: metrics, containerPort: 8085 }
          livenessProbe:
            httpGet: { path: /health-check, port: metrics }
          volumeMounts:
            - { name: externalgrpc, mountPath: /etc/cluster-autoscaler, readOnly: true }
      volumes:
        - name: externalgrpc
          configMap: { name: {{ include "nodegroups.name" $self }} }
        {{- with $serve.secretName }}
        - name: clouds
          secret: { secretName: {{ quote . }} }
        {{- end }}
{{- end }}
