{{- $audit := include "scalegate.auditValues" . | fromYaml -}}
{{- if $audit.enabled -}}
{{- $podLabels := merge (include "scalegate.auditSelector" . | fromYaml) (include "scalegate.labels" . | fromYaml) .Values.podLabels -}}
apiVersion: apps/v1
kind: Deployment
metadata:
  {{- include "scalegate.auditMetadata" . | nindent 2 }}
spec:
  # Two would do the same work, and overwrite each other's reports.
  replicas: 1
  strategy: {type: Recreate}
  selector:
    matchLabels:
      {{- include "scalegate.auditSelector" . | nindent 6 }}
  template:
    metadata:
      labels:
        {{- toYaml $podLabels | nindent 8 }}
      {{- include "scalegate.podAnnotations" (dict "root" . "files" .Values.catalog) | nindent 6 }}
    spec:
      serviceAccountName: scalegate-audit
      {{- include "scalegate.pod" . | nindent 6 }}
      {{- /* Pod anti-affinity is meant for the webhook's replicas, and could leave this pod without a node. */}}
      {{- with pick (.Values.affinity | default dict) "nodeAffinity" }}
      affinity:
        {{- toYaml . | nindent 8 }}
      {{- end }}
      containers:
      - name: audit
        {{- include "scalegate.container" . | nindent 8 }}
        args:
        - audit
        - --all-namespaces
        - --interval={{ $audit.interval }}
        {{- range $audit.reports }}
        - --publish={{ . }}
        {{- end }}
        {{- include "scalegate.commonArgs" . | nindent 8 }}
        ports:
        - {name: admin, containerPort: {{ .Values.ports.admin }}}
        resources:
          {{- toYaml $audit.resources | nindent 10 }}
      {{- if .Values.catalog }}
        volumeMounts:
        - {name: files, mountPath: /etc/scalegate/files, readOnly: true}
      volumes:
      - {name: files, configMap: {name: scalegate}}
      {{- end }}
---
apiVersion: v1
kind: Service
metadata:
  {{- include "scalegate.auditMetadata" . | nindent 2 }}
spec:
  selector:
    {{- include "scalegate.auditSelector" . | nindent 4 }}
  ports:
  - {name: admin, port: {{ .Values.ports.admin }}, targetPort: admin, appProtocol: http}
{{- end }}
