{{- if .Values.webhook.enabled -}}
{{- /* An upgrade with --reuse-values may lack the key. */ -}}
{{- if ne (toString .Values.webhook.mutating) "false" -}}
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
{{ end -}}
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
  - apiGroups: [http.keda.sh]
    apiVersions: [v1beta1]
    resources: [interceptorroutes]
    operations: [CREATE, UPDATE]
    scope: "*"
  - apiGroups: [eventing.keda.sh]
    apiVersions: [v1alpha1]
    resources: [cloudeventsources, clustercloudeventsources]
    operations: [CREATE, UPDATE]
    scope: "*"
  {{- /* Not the whole spec, which KEDA's operator rewrites as it drops its finalizer. */}}
  {{- $changesBounds := "['minReplicaCount', 'maxReplicaCount', 'replicas', 'scale', 'deployer'].exists(key, object.?spec[?key] != oldObject.?spec[?key])" }}
  {{- include "scalegate.webhook" (dict "root" . "path" "/validate" "unless" $changesBounds) | nindent 2 }}
# Teams that never use KEDA write HPAs too, and KEDA writes its own, so these must not depend on scalegate being up.
- name: validate-hpa.scalegate.dev
  failurePolicy: Ignore
  sideEffects: NoneOnDryRun
  rules:
  - apiGroups: [autoscaling]
    apiVersions: [v2]
    resources: [horizontalpodautoscalers]
    operations: [CREATE, UPDATE]
    scope: "*"
  {{- include "scalegate.webhook" (dict "root" . "path" "/validate" "unless" "object.spec != oldObject.spec") | nindent 2 }}
{{- if ne (toString .Values.webhook.impact) "false" }}
{{ include "scalegate.impactWebhooks" . }}
{{- end }}
{{- end }}
