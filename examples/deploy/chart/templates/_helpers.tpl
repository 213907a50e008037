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

{{/* These two take root, component and values. */}}
{{- define "nodegroups.accountName" -}}
{{- .values.serviceAccountName | default (include "nodegroups.name" (list .root .component)) | quote -}}
{{- end -}}

{{- define "nodegroups.account" -}}
{{- if .values.createServiceAccount }}
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: {{ include "nodegroups.accountName" . }}
  namespace: {{ .root.Release.Namespace | quote }}
  labels: {{- include "nodegroups.labels" (list .root .component) | nindent 4 }}
  annotations: {{ toJson .values.serviceAccountAnnotations }}
{{- end }}
{{- end -}}

{{/* A role and its binding. Takes root, component, values, rules (as YAML) and, for a Role, namespace. */}}
{{- define "nodegroups.grant" -}}
{{- $kind := empty .namespace | ternary "ClusterRole" "Role" }}
{{- /* Releases of one name in two namespaces must not share a role. */}}
{{- $name := printf "%s:%s%s" .root.Release.Namespace (include "nodegroups.name" (list .root .component)) (.suffix | default "") }}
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
    name: {{ include "nodegroups.accountName" . }}
    namespace: {{ .root.Release.Namespace | quote }}
{{- end -}}

{{/* The Events of Nodes live in the default namespace. Takes root, component and values. */}}
{{- define "nodegroups.grantEvents" -}}
{{- $rules := `- { apiGroups: [""], resources: [events], verbs: [create] }` }}
{{- include "nodegroups.grant" (merge (dict "rules" $rules "namespace" "default" "suffix" ":events") .) }}
{{- end -}}

{{/* What all pods' specs share. Takes (list $ component values). */}}
{{- define "nodegroups.pod" -}}
{{- $root := first . }}
{{- $values := last . -}}
serviceAccountName: {{ include "nodegroups.accountName" (dict "root" $root "component" (index . 1) "values" $values) }}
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

{{/* Keeps a Deployment's replicas on different nodes. Takes (list $ component values). */}}
{{- define "nodegroups.spread" -}}
{{- $values := last . -}}
topologySpreadConstraints: {{ toJson $values.topologySpreadConstraints }}
{{- with $values.affinity }}
affinity: {{ toJson . }}
{{- else }}
affinity:
  podAntiAffinity:
    preferredDuringSchedulingIgnoredDuringExecution:
      - weight: 100
        podAffinityTerm:
          topologyKey: kubernetes.io/hostname
          labelSelector:
            matchLabels: {{- include "nodegroups.labels" (initial .) | nindent 14 }}
{{- end }}
{{- end -}}

{{/* Takes (list $ component values). One replica gets none: it could only block a drain. */}}
{{- define "nodegroups.budget" -}}
{{- $values := last . }}
{{- if and (gt (int $values.replicas) 1) $values.disruptionBudget.enabled }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {{- include "nodegroups.metadata" (initial .) | nindent 2 }}
spec:
  maxUnavailable: {{ toJson $values.disruptionBudget.maxUnavailable }}
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {{- include "nodegroups.labels" (initial .) | nindent 6 }}
{{- end }}
{{- end -}}

{{/* The user's own items, to end a list that the chart has begun. */}}
{{- define "nodegroups.items" -}}
{{- range . }}
- {{ toJson . }}
{{- end }}
{{- end -}}

{{- define "nodegroups.confined" -}}
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities: { drop: [ALL] }
{{- end -}}

{{/* The name of the ConfigMap that `serve` keeps its journal in, or nothing. Takes $. */}}
{{- define "nodegroups.journal" -}}
{{- $serve := .Values.autoscaler.serve }}
{{- if $serve.journal.enabled }}
{{- $serve.journal.name | default (include "nodegroups.name" (list . "autoscaler-journal")) }}
{{- end }}
{{- end -}}

{{/* "true" if `serve` parks VMs, by its values or its extraArgs. Takes $. */}}
{{- define "nodegroups.parks" -}}
{{- $serve := .Values.autoscaler.serve }}
{{- $args := include "nodegroups.extraArgs" (dict "given" $serve.extraArgs "switches" true) }}
{{- if and .Values.autoscaler.enabled (or ($serve.parking).groups (regexMatch `"--park["=]` $args)) }}true{{ end }}
{{- end -}}

{{/*
An extraArgs value as a JSON list. A map is read as upstream's chart reads it: a null is a flag with
no value, and a key ends at its first "_". Takes given and, for our commands, switches: their
switches take no "=true".
*/}}
{{- define "nodegroups.extraArgs" -}}
{{- $args := .given | default list }}
{{- if kindIs "map" $args }}
{{- $args = list }}
{{- range $key, $given := .given }}
{{- $flag := print "--" ($key | trimPrefix "--" | regexFind "^[^_]+") }}
{{- range $value := kindIs "slice" $given | ternary $given (list $given) }}
{{- $switch := and $.switches (kindIs "bool" $value) }}
{{- if and $switch (not $value) }}
{{- fail (printf "extraArgs has %s: false, and a switch of nodegroups takes no value. Leave it out, or set its --no- form to true." $key) }}
{{- else if or $switch (kindIs "invalid" $value) }}
{{- $args = append $args $flag }}
{{- else }}
{{- /* As JSON, a large number has no exponent. */}}
{{- $args = append $args (print $flag "=" (kindIs "string" $value | ternary $value (toJson $value))) }}
{{- end }}
{{- end }}
{{- end }}
{{- end }}
{{- toJson $args }}
{{- end -}}

{{/* The handlers that are installed, as JSON: true by each one's key in the values. Takes $. */}}
{{- define "nodegroups.handlers" -}}
{{- $serve := .Values.autoscaler.serve }}
{{- $specs := concat ($serve.nodes | default list) ($serve.autoDiscovery | default list) }}
{{- $azure := empty $specs }}
{{- range $specs }}
{{- if or (regexMatch `(?i)^\W*label\s*:` .) (not (regexMatch `(?i)\bocid\d\.|pooltags\s*:` .)) }}{{ $azure = true }}{{ end }}
{{- end }}
{{- $handlers := dict }}
{{- range $key, $values := pick .Values "terminationHandler" "maintenanceHandler" }}
{{- if eq (toString $values.enabled) "auto" | ternary $azure $values.enabled }}{{ $_ := set $handlers $key true }}{{ end }}
{{- end }}
{{- toJson $handlers }}
{{- end -}}

{{/* What all of our containers share. Takes (list $ values), and makes their extraArgs a list. */}}
{{- define "nodegroups.container" -}}
{{- $root := first . }}
{{- $values := last . -}}
{{- $_ := set $values "extraArgs" (include "nodegroups.extraArgs" (dict "given" $values.extraArgs "switches" true) | fromJsonArray) }}
{{- $image := $root.Values.image }}
{{- $repository := required "Set image.repository to your own build of examples/deploy/Dockerfile. No image is published." $image.repository }}
{{- /* `helm upgrade --reuse-values` carries this name over from a release that had it as its default. */}}
{{- if and (eq $repository "nodegroups") (not $image.digest) (ne $image.pullPolicy "Never") }}
{{- fail "image.repository \"nodegroups\" names no registry, so a node would pull a stranger's image. Name your registry, or set image.pullPolicy to Never for an image that the nodes already have." }}
{{- end }}
{{- $digest := empty $image.digest | ternary "" (print "@" $image.digest) -}}
image: {{ printf "%s:%v%s" $repository ($image.tag | default $root.Chart.AppVersion) $digest | quote }}
imagePullPolicy: {{ $image.pullPolicy }}
envFrom: {{ toJson $values.envFrom }}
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
