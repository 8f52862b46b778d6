# For `promtool test rules`. deploy_test.cc puts the chart's rules beside it, and checks that every alert fires here.
rule_files: [rules.yaml]
tests:
- name: a healthy installation is silent
  interval: 1m
  input_series:
  - {series: 'scalegate_ready{pod="a"}', values: 1x60}
  - {series: 'scalegate_ready{pod="b"}', values: 0x60}
  - {series: 'scalegate_reviews_total{verdict="denied"}', values: 0+9x60}
  - {series: 'scalegate_reviews_total{verdict="error"}', values: 3x60}
  - {series: 'scalegate_review_duration_seconds_bucket{le="0.5"}', values: 0+9x60}
  - {series: 'scalegate_review_duration_seconds_bucket{le="+Inf"}', values: 0+9x60}
  - {series: 'scalegate_cache_age_seconds{pod="a"}', values: 30x60}
  - {series: 'scalegate_claims_total{result="held"}', values: 0+9x60}
  - {series: 'scalegate_refused_requests_total{reason="untrusted_caller"}', values: 0x60}
  - {series: 'scalegate_refused_requests_total{reason="not_ready"}', values: 0+1x60}
  - {series: 'scalegate_caller_lookups_total{result="answered"}', values: 0+9x60}
  - {series: scalegate_missing_permissions, values: 0x60}
  - {series: scalegate_certificate_refresh_failures_total, values: 2x60}
  - {series: 'scalegate_certificate_expiry_timestamp_seconds{pod="a"}', values: 86400x60}
  - {series: 'scalegate_certificate_expiry_timestamp_seconds{pod="b"}', values: 0x60}
  - {series: 'scalegate_policies{state="active"}', values: 4x60}
  - series: 'apiserver_admission_webhook_rejection_count{name="validate.scalegate.dev", error_type="no_error"}'
    values: 0+9x60
  - {series: 'apiserver_admission_webhook_fail_open_count{name="validate.example.com"}', values: 0+9x60}
  - {series: 'apiserver_admission_webhook_fail_open_count{name="impact-workloads.scalegate.dev"}', values: 0+9x60}
  - {series: scalegate_audit_interval_seconds, values: 1800x60}
  - {series: scalegate_audit_last_success_timestamp_seconds, values: 1x60}
  - {series: scalegate_audit_forbidden_resources, values: 0x60}
  - {series: scalegate_audit_report_errors, values: 0x60}
  - {series: 'scalegate_audit_findings{namespace="shop", severity="warn"}', values: 7x60}
  - {series: 'scalegate_audit_findings{namespace="shop", rule="target-missing", severity="warn"}', values: 1x60}
  promql_expr_test:
  - {expr: ALERTS, eval_time: 1h, exp_samples: []}

- name: each fault fires its alert
  interval: 1m
  input_series:
  - {series: scalegate_ready, values: 0x60}
  - {series: 'scalegate_reviews_total{verdict="error"}', values: 0+1x60}
  - {series: 'scalegate_review_duration_seconds_bucket{le="1"}', values: 0+90x60}
  - {series: 'scalegate_review_duration_seconds_bucket{le="5"}', values: 0+100x60}
  - {series: 'scalegate_review_duration_seconds_bucket{le="+Inf"}', values: 0+100x60}
  - {series: 'scalegate_cache_age_seconds{pod="a"}', values: 0+60x60}
  - {series: 'scalegate_claims_total{result="failed"}', values: 0+1x60}
  - {series: 'scalegate_refused_requests_total{reason="untrusted_caller"}', values: 0x55 1x5}
  - {series: 'scalegate_caller_lookups_total{result="failed"}', values: 0+1x60}
  - {series: scalegate_cache_forbidden, values: 1x60}
  - {series: scalegate_certificate_refresh_failures_total, values: 0+1x60}
  - {series: scalegate_certificate_expiry_timestamp_seconds, values: 7200x60}
  - {series: 'scalegate_policies{state="invalid"}', values: 1x60}
  - series: 'apiserver_admission_webhook_rejection_count{name="mutate.scalegate.dev", error_type="calling_webhook_error"}'
    values: 0+1x60
  - {series: scalegate_audit_interval_seconds, values: 300x60}
  - {series: scalegate_audit_last_success_timestamp_seconds, values: 1x60}
  - {series: scalegate_audit_forbidden_resources, values: 0x60}
  - {series: scalegate_audit_report_errors, values: 2x60}
  - {series: 'scalegate_audit_findings{namespace="shop", severity="deny"}', values: 1x60}
  - {series: 'scalegate_audit_findings{namespace="mail", rule="keda-on-fallback", severity="warn"}', values: 1x60}
  - {series: 'scalegate_audit_findings{namespace="just-now", rule="hpa-metric-unavailable", severity="warn"}', values: 0x50 1x10}
  - {series: 'scalegate_audit_findings{rule="metrics-api-unavailable", severity="warn"}', values: 1x60}
  promql_expr_test:
  - expr: sum by (alertname, namespace) (ALERTS{alertstate="firing"})
    eval_time: 1h
    exp_samples:
    - {labels: '{alertname="ScalegateDown"}', value: 1}
    - {labels: '{alertname="ScalegateCallsFailing"}', value: 1}
    - {labels: '{alertname="ScalegateReviewErrors"}', value: 1}
    - {labels: '{alertname="ScalegateSlow"}', value: 1}
    - {labels: '{alertname="ScalegateCacheStale"}', value: 1}
    - {labels: '{alertname="ScalegateClaimsFailing"}', value: 1}
    - {labels: '{alertname="ScalegateMissingPermissions"}', value: 1}
    - {labels: '{alertname="ScalegateUntrustedCaller"}', value: 1}
    - {labels: '{alertname="ScalegateCallersUnchecked"}', value: 1}
    - {labels: '{alertname="ScalegateCertificateNotRefreshed"}', value: 1}
    - {labels: '{alertname="ScalegateCertificateExpiring"}', value: 1}
    - {labels: '{alertname="ScalegateInvalidPolicy"}', value: 1}
    - {labels: '{alertname="ScalegateAuditStale"}', value: 1}
    - {labels: '{alertname="ScalegateAuditIncomplete"}', value: 1}
    - {labels: '{alertname="ScalegateBrokenScalers", namespace="shop"}', value: 1}
    - {labels: '{alertname="ScalegateScalersStopped", namespace="mail"}', value: 1}
    - {labels: '{alertname="ScalegateMetricsApiDown"}', value: 1}

- name: calls fail open, and the audit is gone
  interval: 1m
  input_series:
  - {series: scalegate_ready, values: 1x60}
  - {series: 'apiserver_admission_webhook_fail_open_count{name="validate.scalegate.dev"}', values: 0+1x60}
  promql_expr_test:
  - expr: sum by (alertname) (ALERTS{alertstate="firing"})
    eval_time: 20m
    exp_samples:
    - {labels: '{alertname="ScalegateCallsFailing"}', value: 1}
    - {labels: '{alertname="ScalegateAuditStale"}', value: 1}
