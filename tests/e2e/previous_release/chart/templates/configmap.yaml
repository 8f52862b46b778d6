{{- with include "scalegate.files" . -}}
apiVersion: v1
kind: ConfigMap
metadata:
  {{- include "scalegate.metadata" $ | nindent 2 }}
data:
  {{- trim . | nindent 2 }}
{{- end }}
