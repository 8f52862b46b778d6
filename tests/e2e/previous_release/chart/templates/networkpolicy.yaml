{{- if .Values.networkPolicy.enabled -}}
# Egress stays open: the API server's address differs from cluster to cluster.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  {{- include "scalegate.metadata" . | nindent 2 }}
spec:
  podSelector:
    matchLabels:
      {{- include "scalegate.selector" . | nindent 6 }}
  policyTypes: [Ingress]
  ingress:
  - ports: [{port: {{ .Values.ports.webhook }}}]
    {{- with .Values.networkPolicy.webhookFrom }}
    from:
    {{- toYaml . | nindent 4 }}
    {{- end }}
  - ports: [{port: {{ .Values.ports.admin }}}]
    {{- with .Values.networkPolicy.adminFrom }}
    from:
    {{- toYaml . | nindent 4 }}
    {{- end }}
{{- if (include "scalegate.auditValues" . | fromYaml).enabled }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  {{- include "scalegate.auditMetadata" . | nindent 2 }}
spec:
  podSelector:
    matchLabels:
      {{- include "scalegate.auditSelector" . | nindent 6 }}
  policyTypes: [Ingress]
  ingress:
  - ports: [{port: {{ .Values.ports.admin }}}]
    {{- with .Values.networkPolicy.adminFrom }}
    from:
    {{- toYaml . | nindent 4 }}
    {{- end }}
{{- end }}
{{- end }}
