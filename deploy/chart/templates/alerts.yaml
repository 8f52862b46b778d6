{{- if .Values.alerts.enabled -}}
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  name: scalegate
  namespace: {{ quote .Release.Namespace }}
  labels:
    {{- merge (include "scalegate.labels" . | fromYaml) .Values.alerts.labels | toYaml | nindent 4 }}
spec:
  groups:
  - name: scalegate
    rules:
    - alert: ScalegateDown
      expr: absent(scalegate_ready == 1)
      for: 2m
      labels: {severity: critical}
      annotations:
        summary: No scalegate replica is ready. With failurePolicy Fail, scalers cannot be written.
    - alert: ScalegateCallsFailing
      # Under failurePolicy Ignore a failed call rejects nothing, and only the second counter moves. The impact
      # webhooks are left out of it: they only warn, and have a timeout that a busy cluster may reach.
      expr: >-
        sum(rate(apiserver_admission_webhook_rejection_count{name=~".+[.]scalegate[.]dev", error_type="calling_webhook_error"}[5m])) > 0
        or sum(rate(apiserver_admission_webhook_fail_open_count{name=~"(mutate|validate.*)[.]scalegate[.]dev"}[5m])) > 0
      for: 10m
      labels: {severity: critical}
      annotations:
        summary: The API server cannot call scalegate, so writes fail or go unchecked. Check the network path and the caBundle.
    - alert: ScalegateReviewErrors
      expr: sum(rate(scalegate_reviews_total{verdict="error"}[5m])) > 0
      for: 10m
      labels: {severity: warning}
      annotations:
        summary: Reviews end in an internal error. The log has the cause.
    - alert: ScalegateSlow
      expr: histogram_quantile(0.99, sum by (le) (rate(scalegate_review_duration_seconds_bucket[5m]))) > 1
      for: 10m
      labels: {severity: warning}
      annotations:
        summary: One review in a hundred takes over a second.
    - alert: ScalegateCacheStale
      expr: max by (pod) (scalegate_cache_age_seconds) > 120
      for: 5m
      labels: {severity: warning}
      annotations:
        summary: A replica has lost its watch on the API server, and is not ready.
    - alert: ScalegateClaimsFailing
      expr: sum(rate(scalegate_claims_total{result="failed"}[5m])) > 0
      for: 10m
      labels: {severity: warning}
      annotations:
        summary: scalegate cannot write its Leases, so new scalers are refused.
    - alert: ScalegateMissingPermissions
      expr: max(scalegate_missing_permissions) > 0 or max(scalegate_cache_forbidden) > 0
      for: 15m
      labels: {severity: warning}
      annotations:
        summary: scalegate lacks permissions, so some rules are skipped. The log names them.
    - alert: ScalegateUntrustedCaller
      expr: sum(increase(scalegate_refused_requests_total{reason="untrusted_caller"}[15m])) > 0
      labels: {severity: warning}
      annotations:
        summary: A pod called the webhook and was refused. The log names its namespace. If it relays the API server's calls, add that to webhook.trustedNamespaces.
    - alert: ScalegateCallersUnchecked
      expr: sum(rate(scalegate_caller_lookups_total{result="failed"}[5m])) > 0
      for: 15m
      labels: {severity: warning}
      annotations:
        summary: scalegate cannot look its callers up, so any pod can send it reviews. The log has the cause.
    - alert: ScalegateCertificateNotRefreshed
      expr: rate(scalegate_certificate_refresh_failures_total[5m]) > 0
      for: 15m
      labels: {severity: warning}
      annotations:
        summary: A replica cannot reload, renew or publish its certificate. The log has the cause.
    - alert: ScalegateCertificateExpiring
      expr: (scalegate_certificate_expiry_timestamp_seconds > 0) - time() < 6 * 3600
      for: 5m
      labels: {severity: critical}
      annotations:
        summary: A replica's certificate expires within six hours.
    - alert: ScalegateInvalidPolicy
      expr: max(scalegate_policies{state="invalid"}) > 0
      for: 15m
      labels: {severity: warning}
      annotations:
        summary: A stored ScalingPolicy is invalid and is not applied. The log names it.
    {{- if .Values.audit.enabled }}
    - alert: ScalegateAuditStale
      expr: absent(time() - scalegate_audit_last_success_timestamp_seconds < 2 * scalegate_audit_interval_seconds + 600)
      for: 15m
      labels: {severity: warning}
      annotations:
        summary: The audit is down or keeps failing, so its findings are out of date. Its log has the cause.
    - alert: ScalegateAuditIncomplete
      expr: max(scalegate_audit_forbidden_resources + scalegate_audit_report_errors) > 0
      for: 30m
      labels: {severity: warning}
      annotations:
        summary: The audit may not list some resources, or cannot write its reports. Its log names them.
    - alert: ScalegateBrokenScalers
      expr: sum by (namespace) (scalegate_audit_findings{severity="deny"}) > 0
      for: 30m
      labels: {severity: warning}
      annotations:
        summary: A namespace holds scalers that cannot work or that break a policy. `scalegate audit -n NAMESPACE` lists them.
    - alert: ScalegateScalersStopped
      expr: >-
        sum by (namespace) (scalegate_audit_findings{rule=~"keda-not-ready|keda-on-fallback|scaler-not-reconciled|hpa-metric-unavailable|hpa-shares-pods|hpa-cannot-scale"}) > 0
      for: 15m
      labels: {severity: warning}
      annotations:
        summary: Scalers in a namespace no longer follow their load. `scalegate audit -n NAMESPACE` lists them, and `scalegate why` explains each.
    - alert: ScalegateMetricsApiDown
      expr: sum(scalegate_audit_findings{rule="metrics-api-unavailable"}) > 0
      for: 10m
      labels: {severity: warning}
      annotations:
        summary: A metrics API is down or missing, so the HPAs that use it have stopped. `scalegate audit -A` names it.
    {{- end }}
{{- end }}
