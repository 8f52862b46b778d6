{{/* What the webhook and the audit both read. */}}
{{- define "scalegate.readRules" -}}
# What the cache follows.
- apiGroups: [""]
  resources: [namespaces, nodes, limitranges, resourcequotas]
  verbs: [get, list, watch]
- apiGroups: [apps]
  resources: [deployments, statefulsets]
  verbs: [get, list, watch]
- apiGroups: [autoscaling]
  resources: [horizontalpodautoscalers]
  verbs: [get, list, watch]
- apiGroups: [keda.sh]
  resources: [scaledobjects, scaledjobs, triggerauthentications, clustertriggerauthentications]
  verbs: [get, list, watch]
- apiGroups: [http.keda.sh]
  resources: [httpscaledobjects, interceptorroutes]
  verbs: [get, list, watch]
- apiGroups: [policy]
  resources: [poddisruptionbudgets]
  verbs: [get, list, watch]
- apiGroups: [autoscaling.k8s.io]
  resources: [verticalpodautoscalers]
  verbs: [get, list, watch]
- apiGroups: [scalegate.dev]
  resources: [functions, scalingpolicies]
  verbs: [get, list, watch]
# Other targets, read when a scaler names one.
- apiGroups: ["*"]
  resources: ["*/scale"]
  verbs: [get]
- apiGroups: [apiextensions.k8s.io]
  resources: [customresourcedefinitions]
  verbs: [get]
- apiGroups: [""]
  resources: [replicationcontrollers]
  verbs: [get]
- apiGroups: [apps]
  resources: [replicasets]
  verbs: [get]
{{- range .Values.customWorkloads }}
- apiGroups: [{{ quote .apiGroup }}]
  resources: [{{ quote .resource }}]
  verbs: [get]
{{- end }}
{{- end }}

{{- $managed := eq .Values.certificates.source "managed" -}}
apiVersion: v1
kind: ServiceAccount
metadata:
  {{- include "scalegate.metadata" . | nindent 2 }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  {{- include "scalegate.clusterMetadata" . | nindent 2 }}
rules:
{{ include "scalegate.readRules" . }}
{{- if $managed }}
# To keep caBundle right.
- apiGroups: [admissionregistration.k8s.io]
  resources: [mutatingwebhookconfigurations, validatingwebhookconfigurations]
  resourceNames: [scalegate]
  verbs: [get, update]
{{- end }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  {{- include "scalegate.clusterMetadata" . | nindent 2 }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: scalegate}
subjects:
- {kind: ServiceAccount, name: scalegate, namespace: {{ quote .Release.Namespace }}}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  {{- include "scalegate.metadata" . | nindent 2 }}
rules:
# Claims on workloads.
- apiGroups: [coordination.k8s.io]
  resources: [leases]
  verbs: [get, list, create, update, delete]
{{- if $managed }}
# The CA. It is created by server-side apply, the only way to create that RBAC can restrict by name.
- apiGroups: [""]
  resources: [secrets]
  resourceNames: [scalegate-ca]
  verbs: [get, create, patch, update]
{{- end }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  {{- include "scalegate.metadata" . | nindent 2 }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: scalegate}
subjects:
- {kind: ServiceAccount, name: scalegate, namespace: {{ quote .Release.Namespace }}}
