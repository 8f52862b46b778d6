{{/* An upgrade with --reuse-values does not see what is new in values.yaml, so the defaults are here too. */}}
{{- define "scalegate.auditValues" -}}
{{- $values := dict "enabled" true "interval" "5m" "reports" (list "wgpolicyk8s.io" "openreports.io") -}}
{{- $_ := set $values "resources" (dict "requests" (dict "cpu" "20m" "memory" "64Mi") "limits" (dict "memory" "256Mi")) -}}
{{- range $key, $value := .Values.audit }}
{{- $_ = set $values $key $value }}
{{- end }}
{{- toYaml $values }}
{{- end }}

{{/* The audit's pod has a name of its own, or the webhook's Service and Deployment would select it. */}}
{{- define "scalegate.auditSelector" -}}
app.kubernetes.io/name: scalegate-audit
{{- end }}

{{- define "scalegate.auditMetadata" -}}
namespace: {{ .Release.Namespace | quote }}
{{ include "scalegate.namedMetadata" (dict "root" . "name" "scalegate-audit") }}
{{- end }}
