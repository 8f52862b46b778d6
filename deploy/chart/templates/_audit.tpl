{{/* The audit's pod has a name of its own, or the webhook's Service and Deployment would select it. */}}
{{- define "scalegate.auditSelector" -}}
app.kubernetes.io/name: scalegate-audit
{{- end }}

{{- define "scalegate.auditMetadata" -}}
namespace: {{ .Release.Namespace | quote }}
{{ include "scalegate.namedMetadata" (dict "root" . "name" "scalegate-audit") }}
{{- end }}
