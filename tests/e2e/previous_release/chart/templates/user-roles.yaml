# Kubernetes adds these rules to its own roles, so whoever may view or edit a namespace may do so with its Functions.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: scalegate-view
  labels:
    {{- include "scalegate.labels" . | nindent 4 }}
    rbac.authorization.k8s.io/aggregate-to-view: "true"
rules:
- apiGroups: [scalegate.dev]
  resources: [functions]
  verbs: [get, list, watch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: scalegate-edit
  labels:
    {{- include "scalegate.labels" . | nindent 4 }}
    rbac.authorization.k8s.io/aggregate-to-admin: "true"
    rbac.authorization.k8s.io/aggregate-to-edit: "true"
rules:
- apiGroups: [scalegate.dev]
  resources: [functions]
  verbs: [get, list, watch, create, update, patch, delete, deletecollection]
