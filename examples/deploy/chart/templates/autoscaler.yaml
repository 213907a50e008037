{{- $values := .Values.autoscaler }}
{{- $serve := $values.serve }}
{{- $self := list . "autoscaler" }}
{{- $address := "127.0.0.1:8086" }}
{{- if $values.enabled }}
{{- $config := printf "address: %s\ngrpc_timeout: %s\n" $address $values.grpcTimeout }}
{{- $journal := include "nodegroups.journal" . }}
{{- $replicas := int $values.replicas }}
{{- $lease := (include "nodegroups.autoscaler.flags" . | fromJson).lease }}
{{- include "nodegroups.autoscaler.checkNamespace" . }}
{{- if and (gt $replicas 1) (not $journal) }}
{{- fail "Replicas take turns through the journal. Set autoscaler.serve.journal.enabled to true, or autoscaler.replicas to 1." }}
{{- end }}
{{- if and (include "nodegroups.parks" .) (not $journal) }}
{{- fail "The journal holds the marks of parked VMs. Set autoscaler.serve.journal.enabled to true, or turn parking off." }}
{{- end }}
{{- if and (gt $replicas 1) (not $lease) }}
{{- fail "Replicas need a leader. Take --leader-elect out of autoscaler.extraArgs, or set autoscaler.replicas to 1." }}
{{- end }}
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
  externalgrpc.yaml: {{ quote $config }}
---
apiVersion: apps/v1
kind: Deployment
metadata: {{- include "nodegroups.metadata" $self | nindent 2 }}
spec:
  replicas: {{ $replicas }}
  {{- if and (gt $replicas 1) (eq $lease (get (include "nodegroups.autoscaler.installedFlags" . | fromJson) "lease")) }}
  # No surge: a pod that waited for a spare node would stall the rollout.
  strategy:
    type: RollingUpdate
    rollingUpdate: { maxUnavailable: 1, maxSurge: 0 }
  {{- else }}
  # The old pods end first, unless they are known to share a Lease with the new ones.
  strategy: { type: Recreate }
  {{- end }}
  selector:
    matchLabels: {{- include "nodegroups.labels" $self | nindent 6 }}
  template:
    metadata:
      labels: {{ merge (include "nodegroups.labels" $self | fromYaml) ($values.podLabels | default dict) | toJson }}
      annotations: {{ merge (dict "cluster-autoscaler.kubernetes.io/safe-to-evict" "false" "checksum/externalgrpc" (sha256sum $config)) ($values.podAnnotations | default dict) | toJson }}
    spec:
      {{- include "nodegroups.pod" (append $self $values) | nindent 6 }}
      {{- include "nodegroups.spread" (append $self $values) | nindent 6 }}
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
            - {{ printf "--journal=%s" (empty $journal | ternary "none" (printf "configmap:%s/%s" .Release.Namespace $journal)) | quote }}
            {{- range $serve.autoDiscovery }}
            - {{ printf "--node-group-auto-discovery=%s" . | quote }}
            {{- end }}
            {{- range $serve.nodes }}
            - {{ printf "--nodes=%s" . | quote }}
            {{- end }}
            {{- range $serve.cloudConfigs }}
            - {{ printf "--cloud-config=/etc/nodegroups/%s" . | quote }}
            {{- end }}
            {{- range $group, $most := ($serve.parking).groups }}
            - {{ printf "--park=%s=%d" $group (int $most) | quote }}
            {{- end }}
            {{- if and ($serve.parking).groups $serve.parking.maxAge }}
            - {{ printf "--park-for=%s" $serve.parking.maxAge | quote }}
            {{- end }}
            {{- range $serve.extraArgs }}
            - {{ quote . }}
            {{- end }}
          env: {{ toJson $serve.env }}
          volumeMounts:
            {{- if $serve.secretName }}
            - { name: clouds, mountPath: /etc/nodegroups, readOnly: true }
            {{- end }}
            {{- include "nodegroups.items" $serve.extraVolumeMounts | indent 12 }}
      containers:
        - name: cluster-autoscaler
          image: {{ required "Set autoscaler.image to the Cluster Autoscaler image for your Kubernetes version." $values.image | quote }}
          command: [/cluster-autoscaler]
          args:
            {{- include "nodegroups.items" (include "nodegroups.autoscaler.args" . | fromJsonArray) | indent 12 }}
          env: {{ toJson $values.env }}
          envFrom: {{ toJson $values.envFrom }}
          resources: {{ toJson $values.resources }}
          {{- include "nodegroups.confined" . | nindent 10 }}
          ports:
            - { name: metrics, containerPort: 8085 }
          livenessProbe:
            httpGet: { path: /health-check, port: metrics }
          volumeMounts:
            - { name: externalgrpc, mountPath: /etc/cluster-autoscaler, readOnly: true }
            {{- include "nodegroups.items" $values.extraVolumeMounts | indent 12 }}
      volumes:
        - name: externalgrpc
          configMap: { name: {{ include "nodegroups.name" $self }} }
        {{- with $serve.secretName }}
        - name: clouds
          secret: { secretName: {{ quote . }} }
        {{- end }}
        {{- include "nodegroups.items" $values.extraVolumes | indent 8 }}
{{- include "nodegroups.budget" (append $self $values) }}
{{- end }}
