{{- $azure := .Values.terminationHandler }}
{{- $oci := .Values.maintenanceHandler }}
{{- $on := include "nodegroups.handlers" . | fromJson }}
{{- if and $on.terminationHandler $on.maintenanceHandler (deepEqual (pick $azure "nodeSelector" "affinity") (pick $oci "nodeSelector" "affinity")) }}
{{- fail "A node must have one handler. Set terminationHandler.enabled to false, or give each handler a nodeSelector of its own." }}
{{- end }}

{{- range $key, $values := pick .Values "terminationHandler" "maintenanceHandler" }}
{{- $self := list $ (kebabcase $key) }}
{{- $webhook := $values.webhook }}
{{- if get $on $key }}
{{- if and (or $webhook.template $webhook.contentType) (not $webhook.secretName) }}
{{- fail (printf "Set %s.webhook.secretName to a Secret that holds the webhook's url." $key) }}
{{- end }}
{{- if and $values.cloudConfig (not $values.secretName) }}
{{- fail (printf "Set %s.secretName to the Secret that holds its cloudConfig." $key) }}
{{- end }}
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {{- include "nodegroups.metadata" $self | nindent 2 }}
spec:
  selector:
    matchLabels: {{- include "nodegroups.labels" $self | nindent 6 }}
  updateStrategy:
    # No surge: a node has one handler at a time.
    rollingUpdate: { maxUnavailable: 10%, maxSurge: 0 }
  template:
    metadata:
      labels: {{ merge (include "nodegroups.labels" $self | fromYaml) ($values.podLabels | default dict) | toJson }}
      annotations: {{ merge (dict "checksum/webhook" (sha256sum $webhook.template)) ($values.podAnnotations | default dict) | toJson }}
    spec:
      {{- include "nodegroups.pod" (append $self $values) | nindent 6 }}
      {{- if or $.Values.openshift $values.hostNetwork }}
      hostNetwork: true
      dnsPolicy: ClusterFirstWithHostNet
      {{- end }}
      {{- with $values.affinity }}
      affinity: {{ toJson . }}
      {{- else }}
      affinity:
        nodeAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            nodeSelectorTerms:
              - matchExpressions:
                  - { key: type, operator: NotIn, values: [virtual-kubelet] }
                  - { key: node-role.kubernetes.io/virtual-node, operator: DoesNotExist }
      {{- end }}
      containers:
        - name: termination-handler
          {{- include "nodegroups.container" (list $ $values) | nindent 10 }}
          args:
            - termination-handler
            - --health-address=:{{ $values.healthPort }}
            - {{ printf "--lead-time=%v" $values.leadTime | quote }}
            {{- range $type, $action := $values.actions }}
            - {{ printf "--action=%s=%s" $type $action | quote }}
            {{- end }}
            {{- with $values.taint }}
            - {{ printf "--taint=%s" . | quote }}
            {{- end }}
            {{- if $values.approve }}
            - --approve
            {{- end }}
            {{- if not $values.events }}
            - --no-events
            {{- end }}
            {{- if $values.dryRun }}
            - --dry-run
            {{- end }}
            {{- if $webhook.template }}
            - --webhook-template=/etc/nodegroups/webhook
            {{- end }}
            {{- with $webhook.contentType }}
            - {{ printf "--webhook-content-type=%s" . | quote }}
            {{- end }}
            {{- with $values.cloudConfig }}
            - {{ printf "--cloud-config=/etc/nodegroups-cloud/%s" . | quote }}
            {{- end }}
            {{- range $values.extraArgs }}
            - {{ quote . }}
            {{- end }}
          env:
            - name: NODE_NAME
              valueFrom:
                fieldRef: { fieldPath: spec.nodeName }
            {{- with $webhook.secretName }}
            - name: NODEGROUPS_WEBHOOK_URL
              valueFrom:
                secretKeyRef: { name: {{ quote . }}, key: url }
            - name: NODEGROUPS_WEBHOOK_AUTHORIZATION
              valueFrom:
                secretKeyRef: { name: {{ quote . }}, key: authorization, optional: true }
            {{- end }}
            {{- include "nodegroups.items" $values.env | indent 12 }}
          volumeMounts:
            {{- if $webhook.template }}
            - { name: webhook, mountPath: /etc/nodegroups, readOnly: true }
            {{- end }}
            {{- if $values.secretName }}
            - { name: cloud, mountPath: /etc/nodegroups-cloud, readOnly: true }
            {{- end }}
            {{- include "nodegroups.items" $values.extraVolumeMounts | indent 12 }}
      volumes:
        {{- if $webhook.template }}
        - name: webhook
          configMap: { name: {{ include "nodegroups.name" $self }} }
        {{- end }}
        {{- with $values.secretName }}
        - name: cloud
          secret: { secretName: {{ quote . }} }
        {{- end }}
        {{- include "nodegroups.items" $values.extraVolumes | indent 8 }}
{{- if $webhook.template }}
---
apiVersion: v1
kind: ConfigMap
metadata: {{- include "nodegroups.metadata" $self | nindent 2 }}
data:
  webhook: {{ toJson $webhook.template }}
{{- end }}
{{- end }}
{{- end }}
