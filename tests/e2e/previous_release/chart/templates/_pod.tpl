{{/* What the pods of the webhook and of the audit share. */}}

{{/* Given the root context, and the text of the mounted files: a change of that restarts the pod. */}}
{{- define "scalegate.podAnnotations" -}}
{{- $checksum := ternary (dict) (dict "checksum/files" (sha256sum .files)) (empty .files) -}}
{{- with merge $checksum .root.Values.podAnnotations -}}
annotations:
  {{- toYaml . | nindent 2 }}
{{- end }}
{{- end }}

{{- define "scalegate.pod" -}}
enableServiceLinks: false
securityContext:
  {{- toYaml .Values.podSecurityContext | nindent 2 }}
{{- range $key, $value := pick .Values "imagePullSecrets" "nodeSelector" "priorityClassName" "tolerations" }}
{{- if $value }}
{{ dict $key $value | toYaml }}
{{- end }}
{{- end }}
{{- end }}

{{- define "scalegate.container" -}}
image: {{ include "scalegate.image" . | quote }}
imagePullPolicy: {{ .Values.image.pullPolicy }}
readinessProbe:
  httpGet: {path: /readyz, port: admin}
  periodSeconds: 2
  timeoutSeconds: 2
livenessProbe:
  httpGet: {path: /healthz, port: admin}
  timeoutSeconds: 5
  failureThreshold: 6
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities: {drop: [ALL]}
{{- end }}

{{- define "scalegate.commonArgs" -}}
- --admin-listen=:{{ .Values.ports.admin }}
- --log-level={{ .Values.log.level }}
- --log-format={{ .Values.log.format }}
{{- with .Values.kedaVersion }}
- --keda-version={{ . }}
{{- end }}
{{- if .Values.catalog }}
- --catalog=/etc/scalegate/files/catalog.yaml
{{- end }}
{{- end }}
