{{- /* Helm renders this file first. With --reuse-values, it leaves out the defaults of the values that are new. */ -}}
{{- if not (and .Values.audit .Values.dashboard (hasKey .Values.webhook "trustedNamespaces")) -}}
{{- fail "some of this chart's values are missing; upgrade with --reset-then-reuse-values, not --reuse-values" -}}
{{- end -}}
{{- if .Values.webhook.enabled -}}
{{- if .Values.webhook.mutating -}}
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
  {{- $changesBounds := "['minReplicaCount', 'maxReplicaCount', 'replicas', 'scale', 'deployer'].exists(key, (has(object.spec) && key in object.spec ? object.spec[key] : null) != (has(oldObject.spec) && key in oldObject.spec ? oldObject.spec[key] : null))" }}
  {{- $ceilingPaths := "[['metadata', 'annotations', 'autoscaling.keda.sh/paused-replicas'], ['spec', 'scaleTargetRef', 'apiVersion'], ['spec', 'scaleTargetRef', 'kind'], ['spec', 'scaleTargetRef', 'name'], ['spec', 'jobTargetRef', 'parallelism'], ['spec', 'jobTargetRef', 'completions'], ['spec', 'scalingStrategy', 'strategy'], ['spec', 'scalingStrategy', 'customScalingQueueLengthDeduction'], ['spec', 'scalingStrategy', 'customScalingRunningJobPercentage']]" }}
  {{- $atPath := "(p[0] in %[1]s && p[1] in %[1]s[p[0]] && p[2] in %[1]s[p[0]][p[1]] ? %[1]s[p[0]][p[1]][p[2]] : '')" }}
  {{- $changesCeiling := printf "(%s || %s.exists(p, %s != %s))" $changesBounds $ceilingPaths (printf $atPath "object") (printf $atPath "oldObject") }}
  {{- include "scalegate.webhook" (dict "root" . "path" "/validate" "unless" $changesCeiling) | nindent 2 }}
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
{{- if .Values.webhook.impact }}
{{ include "scalegate.impactWebhooks" . }}
{{- end }}
{{- end }}
