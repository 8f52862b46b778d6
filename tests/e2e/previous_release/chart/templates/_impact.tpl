{{/* The webhooks that warn of what a change does to a scaler. They can neither deny nor hold up a write for long. */}}
{{- define "scalegate.impactWebhooks" -}}
- name: impact-workloads.scalegate.dev
  failurePolicy: Ignore
  sideEffects: None
  timeoutSeconds: 1
  rules:
  - apiGroups: [apps]
    apiVersions: [v1]
    resources: [deployments, statefulsets]
    operations: [UPDATE]
    scope: "*"
  {{- include "scalegate.webhookClient" (dict "root" . "path" "/impact") | nindent 2 }}
  matchConditions:
  # A new image, a restart and a controller's annotations are most updates, and cannot matter.
  - name: changes-what-a-scaler-reads
    expression: >-
      {{- include "scalegate.scalerInputs" "object" | nindent 6 }}
      !=
      {{- include "scalegate.scalerInputs" "oldObject" | nindent 6 }}
- name: impact-authentications.scalegate.dev
  failurePolicy: Ignore
  sideEffects: None
  timeoutSeconds: 1
  rules:
  - apiGroups: [keda.sh]
    apiVersions: [v1alpha1]
    resources: [triggerauthentications, clustertriggerauthentications]
    operations: [UPDATE, DELETE]
    scope: "*"
  {{- include "scalegate.webhookClient" (dict "root" . "path" "/impact") | nindent 2 }}
  matchConditions:
  - name: deletes-it-or-changes-its-spec
    expression: request.operation == 'DELETE' || object.spec != oldObject.spec
{{- end }}

{{/* CEL for the parts of a workload that a scaler depends on, given the workload's variable. */}}
{{- define "scalegate.scalerInputs" -}}
{{- $applied := "'kubectl.kubernetes.io/last-applied-configuration'" -}}
[dyn({{ . }}.spec.replicas),
 dyn(has({{ . }}.metadata.annotations) && {{ $applied }} in {{ . }}.metadata.annotations &&
   {{ . }}.metadata.annotations[{{ $applied }}].contains('"replicas":')),
 dyn([{{ . }}.spec.template.spec].map(p, [
   dyn(has(p.resources) ? p.resources : null), dyn(has(p.nodeSelector) ? p.nodeSelector : null),
   dyn((p.containers + (has(p.initContainers) ? p.initContainers : [])).map(c, [
     dyn(c.name), dyn(has(c.resources) ? c.resources : null), dyn(has(c.restartPolicy)),
     dyn(has(c.env) ? c.env : null), dyn(has(c.envFrom) ? c.envFrom : null)]))]))]
{{- end }}
