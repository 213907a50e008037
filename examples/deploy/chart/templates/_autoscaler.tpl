{{/* Cluster Autoscaler's arguments, as a JSON list. Takes $. */}}
{{- define "nodegroups.autoscaler.args" -}}
{{- $values := .Values.autoscaler }}
{{- /* Upstream's default namespace, so that both autoscalers compete for one Lease. */}}
{{- $args := list "--cloud-provider=externalgrpc" "--cloud-config=/etc/cluster-autoscaler/externalgrpc.yaml" "--namespace=kube-system" }}
{{- range $values.balancingIgnoreLabels }}
{{- $args = append $args (print "--balancing-ignore-label=" .) }}
{{- end }}
{{- concat $args (include "nodegroups.extraArgs" (dict "given" $values.extraArgs) | fromJsonArray) | toJson }}
{{- end -}}

{{/*
What a list of the autoscaler's arguments sets, as JSON by flag name. The last value counts, and a
flag that is turned off is "". The key `lease` is NAMESPACE/NAME, or "" with no election.
*/}}
{{- define "nodegroups.autoscaler.parse" -}}
{{- $flags := dict
  "leader-elect" "true"
  "leader-elect-resource-name" "cluster-autoscaler"
  "status-config-map-name" "cluster-autoscaler-status"
  "capacity-buffer-pod-dry-run-enabled" "true" }}
{{- $name := "" }}
{{- range . }}
{{- $value := . }}
{{- if hasPrefix "-" . }}
{{- $parts := splitn "=" 2 . }}
{{- $name = trimAll "-" $parts._0 }}
{{- $value = contains "=" . | ternary $parts._1 "true" }}
{{- end }}
{{- $_ := set $flags $name (regexMatch "^(?i:false|f|0)$" $value | ternary "" $value) }}
{{- end }}
{{- $lease := printf "%s/%s" $flags.namespace (get $flags "leader-elect-resource-name") }}
{{- set $flags "lease" (get $flags "leader-elect" | empty | ternary "" $lease) | toJson }}
{{- end -}}

{{/* The flags that this release will run with. Takes $. */}}
{{- define "nodegroups.autoscaler.flags" -}}
{{- include "nodegroups.autoscaler.parse" (include "nodegroups.autoscaler.args" . | fromJsonArray) }}
{{- end -}}

{{/* The flags that it runs with now: none on a first install, or where Helm has no cluster. Takes $. */}}
{{- define "nodegroups.autoscaler.installedFlags" -}}
{{- with lookup "apps/v1" "Deployment" .Release.Namespace (include "nodegroups.name" (list . "autoscaler")) }}
{{- include "nodegroups.autoscaler.parse" (first .spec.template.spec.containers).args }}
{{- else }}{}{{ end }}
{{- end -}}

{{/*
Fails if the default namespace would put this autoscaler beside another leader, or away from its
priorities. It is asked once, when the release first takes that namespace. Takes $.
*/}}
{{- define "nodegroups.autoscaler.checkNamespace" -}}
{{- $flags := include "nodegroups.autoscaler.flags" . | fromJson }}
{{- $installed := include "nodegroups.autoscaler.installedFlags" . | fromJson }}
{{- $given := include "nodegroups.extraArgs" (dict "given" .Values.autoscaler.extraArgs) | fromJsonArray }}
{{- $chosen := (include "nodegroups.autoscaler.parse" $given | fromJson).namespace }}
{{- if and (not $chosen) (ne $flags.namespace (get $installed "namespace")) }}

{{- range (lookup "coordination.k8s.io/v1" "Lease" "" "").items }}
{{- $namespace := .metadata.namespace }}
{{- if and (eq .metadata.name "cluster-autoscaler") (ne $namespace $flags.namespace) .spec.holderIdentity .spec.renewTime }}
{{- $age := sub (now | unixEpoch) (toDate "2006-01-02T15:04:05Z07:00" .spec.renewTime | unixEpoch) }}
{{- $pod := lookup "v1" "Pod" $namespace .spec.holderIdentity }}
{{- $stranger := and $pod (ne (dig "metadata" "labels" "app.kubernetes.io/instance" "" $pod) $.Release.Name) }}
{{- $ours := and (eq $namespace (get $installed "namespace")) (not $stranger) }}
{{- if and (lt $age 60) (not $ours) }}
{{- fail (printf "The Cluster Autoscaler %s leads by the Lease in namespace %s, so this one would lead beside it. To wait until it stops, add --namespace=%s to autoscaler.extraArgs. If it scales other groups, add --namespace=%s." .spec.holderIdentity $namespace $namespace $flags.namespace) }}
{{- end }}
{{- end }}
{{- end }}

{{- if and $installed (contains "priority" (get $flags "expander")) }}
{{- $name := "cluster-autoscaler-priority-expander" }}
{{- $before := (lookup "v1" "ConfigMap" $installed.namespace $name).data }}
{{- if and $before (not (deepEqual $before (lookup "v1" "ConfigMap" $flags.namespace $name).data)) }}
{{- fail (printf "The autoscaler will read its priorities from namespace %s. Copy the ConfigMap %s there from %s, or add --namespace=%s to autoscaler.extraArgs." $flags.namespace $name $installed.namespace $installed.namespace) }}
{{- end }}
{{- end }}

{{- end }}
{{- end -}}
