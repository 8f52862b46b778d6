{{- if .Values.serviceMonitor.enabled -}}
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: scalegate
  namespace: {{ quote .Release.Namespace }}
  labels:
    {{- merge (include "scalegate.labels" . | fromYaml) .Values.serviceMonitor.labels | toYaml | nindent 4 }}
spec:
  selector:
    matchLabels:
      {{- include "scalegate.selector" . | nindent 6 }}
  endpoints:
  # honorLabels keeps the `namespace` of the audit's findings from being renamed.
  - {port: admin, path: /metrics, interval: {{ .Values.serviceMonitor.interval }}, honorLabels: true}
{{- end }}
