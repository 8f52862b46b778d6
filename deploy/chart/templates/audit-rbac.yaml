{{- if .Values.audit.enabled -}}
{{- $reports := dict "wgpolicyk8s.io" "[policyreports, clusterpolicyreports]" "openreports.io" "[reports, clusterreports]" -}}
apiVersion: v1
kind: ServiceAccount
metadata:
  {{- include "scalegate.auditMetadata" . | nindent 2 }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  {{- include "scalegate.namedMetadata" (dict "root" . "name" "scalegate-audit") | nindent 2 }}
rules:
{{ include "scalegate.readRules" . | replace "[get, list, watch]" "[get, list]" }}
# Kinds that are judged, but not cached.
- apiGroups: [eventing.keda.sh]
  resources: [cloudeventsources, clustercloudeventsources]
  verbs: [get, list]
# Why a scaler has stopped: whether the metrics APIs are up, and the errors of failing triggers.
- apiGroups: [apiregistration.k8s.io]
  resources: [apiservices]
  verbs: [list]
- apiGroups: [""]
  resources: [events]
  verbs: [list]
{{- range .Values.audit.reports }}
# Its own reports, which it creates by server-side apply.
- apiGroups: [{{ . }}]
  resources: {{ get $reports . }}
  resourceNames: [scalegate]
  verbs: [list, create, patch, update, delete]
{{- end }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  {{- include "scalegate.namedMetadata" (dict "root" . "name" "scalegate-audit") | nindent 2 }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: scalegate-audit}
subjects:
- {kind: ServiceAccount, name: scalegate-audit, namespace: {{ quote .Release.Namespace }}}
{{- end }}
