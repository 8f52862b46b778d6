{{/* Names are fixed, since a cluster has one scalegate. */}}

{{- define "scalegate.selector" -}}
app.kubernetes.io/name: scalegate
{{- end }}

{{- define "scalegate.labels" -}}
{{ include "scalegate.selector" . }}
app.kubernetes.io/instance: {{ .Release.Name | quote }}
app.kubernetes.io/version: {{ .Chart.AppVersion | quote }}
{{- end }}

{{- define "scalegate.namedMetadata" -}}
name: {{ .name }}
labels:
  {{- include "scalegate.labels" .root | nindent 2 }}
{{- end }}

{{- define "scalegate.clusterMetadata" -}}
{{ include "scalegate.namedMetadata" (dict "root" . "name" "scalegate") }}
{{- end }}

{{- define "scalegate.metadata" -}}
namespace: {{ .Release.Namespace | quote }}
{{ include "scalegate.clusterMetadata" . }}
{{- end }}

{{- define "scalegate.image" -}}
{{- if .Values.image.digest -}}
{{ .Values.image.repository }}@{{ .Values.image.digest }}
{{- else -}}
{{ .Values.image.repository }}:{{ .Values.image.tag | default .Chart.AppVersion }}
{{- end }}
{{- end }}

{{/* The Secret to mount the certificate from. Empty when scalegate manages its own. */}}
{{- define "scalegate.tlsSecret" -}}
{{- if eq .Values.certificates.source "certManager" -}}
scalegate-tls
{{- else if eq .Values.certificates.source "secret" -}}
{{ required "certificates.source=secret needs certificates.secret.name" .Values.certificates.secret.name }}
{{- end }}
{{- end }}

{{/* The files of the ConfigMap. Empty when there are none. */}}
{{- define "scalegate.files" -}}
{{- with .Values.catalog }}
catalog.yaml: {{ quote . }}
{{- end }}
{{- with .Values.clientVerification.caBundle }}
client-ca.crt: {{ quote . }}
{{- end }}
{{- end }}

{{/* AKS's admission enforcer would otherwise take namespaceSelector over, and Helm 4's upgrades would conflict. */}}
{{- define "scalegate.webhookMetadata" -}}
{{- $annotations := merge (dict) (.Values.webhook.annotations | default dict) (dict "admissions.enforcer/disabled" "true") -}}
{{- if eq .Values.certificates.source "certManager" -}}
{{- $_ := set $annotations "cert-manager.io/inject-ca-from" (printf "%s/scalegate" .Release.Namespace) -}}
{{- end -}}
{{ include "scalegate.clusterMetadata" . }}
annotations:
  {{- toYaml $annotations | nindent 2 }}
{{- end }}

{{- define "scalegate.failurePolicy" -}}
{{ ternary "Ignore" .Values.webhook.failurePolicy .Values.warnOnly }}
{{- end }}

{{/*
What all webhooks share, given the root context and a path.
caBundle is left out unless you supply it, so that an upgrade does not blank the one that was injected.
*/}}
{{- define "scalegate.webhookClient" -}}
{{- $values := .root.Values -}}
admissionReviewVersions: [v1]
clientConfig:
  service:
    namespace: {{ .root.Release.Namespace | quote }}
    name: scalegate
    port: {{ $values.service.port }}
    path: {{ .path }}
  {{- if eq $values.certificates.source "secret" }}
  caBundle: {{ required "certificates.source=secret needs certificates.secret.caBundle" $values.certificates.secret.caBundle | b64enc }}
  {{- end }}
namespaceSelector:
  {{- with $values.webhook.namespaceSelector.matchLabels }}
  matchLabels:
    {{- toYaml . | nindent 4 }}
  {{- end }}
  matchExpressions:
  - key: kubernetes.io/metadata.name
    operator: NotIn
    values: {{ append $values.webhook.excludedNamespaces .root.Release.Namespace | uniq | toJson }}
  {{- with $values.webhook.namespaceSelector.matchExpressions }}
  {{- toYaml . | nindent 2 }}
  {{- end }}
{{- with $values.webhook.objectSelector }}
objectSelector:
  {{- toYaml . | nindent 2 }}
{{- end }}
{{- end }}

{{/* The same for the webhooks that judge or default an object. It ends inside matchConditions. */}}
{{- define "scalegate.webhook" -}}
{{ include "scalegate.webhookClient" . }}
timeoutSeconds: {{ .root.Values.webhook.timeoutSeconds }}
matchConditions:
- name: not-being-deleted
  {{- /* An object that is being deleted is sent only if the expression "unless" holds. */}}
  expression: >-
    !has(object.metadata.deletionTimestamp){{ with .unless }} || oldObject != null &&
    {{ . }}{{ end }}
{{- end }}
