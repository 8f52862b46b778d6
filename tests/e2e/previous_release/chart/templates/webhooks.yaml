{{- if .Values.webhook.enabled -}}
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata:
  {{- include "scalegate.webhookMetadata" . | nindent 2 }}
webhooks:
- name: mutate.scalegate.dev
  failurePolicy: {{ include "scalegate.failurePolicy" . }}
  sideEffects: None
  reinvocationPolicy: IfNeeded
  rules:
  - apiGroups: [scalegate.dev]
    apiVersions: [v1alpha1]
    resources: [functions]
    operations: [CREATE, UPDATE]
    scope: "*"
  - apiGroups: [keda.sh]
    apiVersions: [v1alpha1]
    resources: [scaledobjects, scaledjobs]
    operations: [CREATE, UPDATE]
    scope: "*"
  - apiGroups: [http.keda.sh]
    apiVersions: [v1alpha1]
    resources: [httpscaledobjects]
    operations: [CREATE, UPDATE]
    scope: "*"
  {{- include "scalegate.webhook" (dict "root" . "path" "/mutate") | nindent 2 }}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata:
  {{- include "scalegate.webhookMetadata" . | nindent 2 }}
webhooks:
- name: validate.scalegate.dev
  failurePolicy: {{ include "scalegate.failurePolicy" . }}
  sideEffects: NoneOnDryRun
  rules:
  - apiGroups: [scalegate.dev]
    apiVersions: [v1alpha1]
    resources: [functions, scalingpolicies]
    operations: [CREATE, UPDATE]
    scope: "*"
  - apiGroups: [keda.sh]
    apiVersions: [v1alpha1]
    resources: [scaledobjects, scaledjobs, triggerauthentications, clustertriggerauthentications]
    operations: [CREATE, UPDATE]
    scope: "*"
  - apiGroups: [http.keda.sh]
    apiVersions: [v1alpha1]
    resources: [httpscaledobjects]
    operations: [CREATE, UPDATE]
    scope: "*"
  {{- include "scalegate.webhook" (dict "root" . "path" "/validate") | nindent 2 }}
# Teams that never use KEDA write HPAs too, so these must not depend on scalegate being up.
- name: validate-hpa.scalegate.dev
  failurePolicy: Ignore
  sideEffects: NoneOnDryRun
  rules:
  - apiGroups: [autoscaling]
    apiVersions: [v2]
    resources: [horizontalpodautoscalers]
    operations: [CREATE, UPDATE]
    scope: "*"
  {{- include "scalegate.webhook" (dict "root" . "path" "/validate") | nindent 2 }}
  - name: not-controlled-by-a-scaledobject
    expression: >-
      !has(object.metadata.ownerReferences) || !object.metadata.ownerReferences.exists(owner,
      owner.kind == 'ScaledObject' && owner.apiVersion.startsWith('keda.sh/') &&
      has(owner.controller) && owner.controller)
{{- end }}
