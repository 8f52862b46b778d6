{{- $dashboard := .Values.dashboard | default dict -}}
{{- if $dashboard.enabled -}}
apiVersion: v1
kind: ConfigMap
metadata:
  name: scalegate-dashboard
  namespace: {{ quote .Release.Namespace }}
  labels:
    {{- merge (include "scalegate.labels" . | fromYaml) ($dashboard.labels | default dict) (dict "grafana_dashboard" "1") | toYaml | nindent 4 }}
data:
  scalegate.json: |
    {{- .Files.Get "dashboard.json" | trim | nindent 4 }}
{{- end }}
