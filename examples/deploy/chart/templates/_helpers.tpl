{{/* These three take (list $ component). */}}
{{- define "nodegroups.name" -}}
{{- printf "%s-%s" (first .).Release.Name (last .) -}}
{{- end -}}

{{- define "nodegroups.labels" -}}
app.kubernetes.io/name: nodegroups
app.kubernetes.io/instance: {{ (first .).Release.Name | quote }}
app.kubernetes.io/component: {{ last . }}
{{- end -}}

{{- define "nodegroups.metadata" -}}
name: {{ include "nodegroups.name" . }}
namespace: {{ (first .).Release.Namespace | quote }}
labels: {{- include "nodegroups.labels" . | nindent 2 }}
{{- end -}}

{{/* A role and its binding. Takes root, component, rules (as YAML) and, for a Role, namespace. */}}
{{- define "nodegroups.grant" -}}
{{- $account := include "nodegroups.name" (list .root .component) }}
{{- $kind := empty .namespace | ternary "ClusterRole" "Role" }}
{{- /* Releases of one name in two namespaces must not share a role. */}}
{{- $name := printf "%s:%s%s" .root.Release.Namespace $account (.suffix | default "") }}
{{- $metadata := dict "name" $name "labels" (include "nodegroups.labels" (list .root .component) | fromYaml) }}
{{- with .namespace }}{{ $_ := set $metadata "namespace" . }}{{ end }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ $kind }}
metadata: {{- toYaml $metadata | nindent 2 }}
rules: {{- .rules | trim | nindent 2 }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ $kind }}Binding
metadata: {{- toYaml $metadata | nindent 2 }}
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: {{ $kind }}
  name: {{ $name | quote }}
subjects:
  - kind: ServiceAccount
    name: {{ $account }}
    namespace: {{ .root.Release.Namespace | quote }}
{{- end -}}

{{/* The Events of Nodes live in the default namespace. Takes root and component. */}}
{{- define "nodegroups.grantEvents" -}}
{{- $rules := `- { apiGroups: [""], resources: [events], verbs: [create] }` }}
{{- include "nodegroups.grant" (merge (dict "rules" $rules "namespace" "default" "suffix" ":events") .) }}
{{- end -}}

{{/* What all pods' specs share. Takes (list $ values). */}}
{{- define "nodegroups.pod" -}}
{{- $root := first . }}
{{- $values := last . -}}
priorityClassName: {{ $values.priorityClassName | quote }}
nodeSelector: {{ toJson $values.nodeSelector }}
tolerations: {{ toJson $values.tolerations }}
imagePullSecrets: {{ toJson $root.Values.imagePullSecrets }}
securityContext:
  runAsNonRoot: true
  seccompProfile: { type: RuntimeDefault }
  {{- if not $root.Values.openshift }}
  runAsUser: 65532
  runAsGroup: 65532
  {{- end }}
{{- end -}}

{{- define "nodegroups.confined" -}}
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities: { drop: [ALL] }
{{- end -}}

{{/* What all of our containers share. Takes (list $ values). */}}
{{- define "nodegroups.container" -}}
{{- $root := first . }}
{{- $values := last . -}}
image: {{ printf "%s:%v" $root.Values.image.repository ($root.Values.image.tag | default $root.Chart.AppVersion) | quote }}
imagePullPolicy: {{ $root.Values.image.pullPolicy }}
resources: {{ toJson $values.resources }}
ports:
  - { name: health, containerPort: {{ $values.healthPort }} }
livenessProbe:
  httpGet: { path: /healthz, port: health }
  timeoutSeconds: 5
  failureThreshold: 6
readinessProbe:
  httpGet: { path: /readyz, port: health }
  timeoutSeconds: 5
{{ include "nodegroups.confined" . }}
{{- end -}}
