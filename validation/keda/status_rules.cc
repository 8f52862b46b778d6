#include "validation/keda/status_rules.h"

namespace scalegate::validation {
namespace {

constexpr std::string_view kWorkingScaledObject = R"(
kind: ScaledObject
status: {conditions: [{type: Ready, status: "True", reason: ScaledObjectReady}]})";

constexpr std::string_view kWorkingHpa = R"(
kind: HorizontalPodAutoscaler
status: {conditions: [{type: ScalingActive, status: "True", reason: ValidMetricFound}]})";

}  // namespace

constexpr Rule kKedaNotReady = {
    .id = "keda-not-ready",
    .severity = Severity::kWarn,
    .what = "A stored scaler that KEDA marks not Ready.",
    .why =
        "Only `scalegate audit` reports this, with KEDA's reason. It shows faults that no manifest does, "
        "such as a "
        "broker that is down or a Secret that is gone.",
    .bad = R"(
kind: ScaledObject
status: {conditions: [{type: Ready, status: "False", reason: TriggerError}]})",
    .good = kWorkingScaledObject,
};

constexpr Rule kKedaOnFallback = {
    .id = "keda-on-fallback",
    .severity = Severity::kWarn,
    .what = "A stored ScaledObject that is on its fallback.",
    .why = "A trigger keeps failing, so the count no longer follows the load, though KEDA marks it Ready.",
    .bad = R"(
kind: ScaledObject
spec: {fallback: {failureThreshold: 3, replicas: 4}}
status: {conditions: [{type: Ready, status: "True"}, {type: Fallback, status: "True"}]})",
    .good = kWorkingScaledObject,
};

constexpr Rule kScalerNotReconciled = {
    .id = "scaler-not-reconciled",
    .severity = Severity::kWarn,
    .what = "A stored scaler that its controller has never reconciled, or has stopped polling.",
    .why = "The controller is down, or does not watch the namespace, so nothing scales the workload.",
    .bad = R"(
kind: ScaledObject
metadata: {creationTimestamp: "2026-01-01T00:00:00Z"})",
    .good = kWorkingScaledObject,
};

constexpr Rule kHpaMetricUnavailable = {
    .id = "hpa-metric-unavailable",
    .severity = Severity::kWarn,
    .what = "An HPA that has stopped because it cannot get a metric.",
    .why =
        "The workload keeps its count whatever the load. The audit reports KEDA's HPAs on their "
        "ScaledObjects.",
    .bad = R"(
kind: HorizontalPodAutoscaler
status: {conditions: [{type: ScalingActive, status: "False", reason: FailedGetResourceMetric}]})",
    .good = kWorkingHpa,
};

constexpr Rule kHpaSharesPods = {
    .id = "hpa-shares-pods",
    .severity = Severity::kWarn,
    .what = "An HPA that has stopped because another selects the same pods.",
    .why = "Kubernetes stops both, also when they scale different workloads whose selectors overlap.",
    .bad = R"(
kind: HorizontalPodAutoscaler
status: {conditions: [{type: ScalingActive, status: "False", reason: AmbiguousSelector}]})",
    .good = kWorkingHpa,
};

constexpr Rule kHpaCannotScale = {
    .id = "hpa-cannot-scale",
    .severity = Severity::kWarn,
    .what = "An HPA that cannot read or set its workload's count.",
    .why =
        "The workload's `/scale` lacks a selector, or a permission or a webhook keeps the HPA from using it.",
    .bad = R"(
kind: HorizontalPodAutoscaler
status: {conditions: [{type: AbleToScale, status: "False", reason: FailedUpdateScale}]})",
    .good = kWorkingHpa,
};

constexpr Rule kMetricsApiUnavailable = {
    .id = "metrics-api-unavailable",
    .severity = Severity::kWarn,
    .what = "A metrics API that is down, or that an HPA needs and the cluster lacks.",
    .why = "Every HPA that uses it stops. The audit reports it once, on the APIService.",
    .bad = R"(
kind: HorizontalPodAutoscaler
status:
  conditions:
    - type: ScalingActive
      status: "False"
      reason: FailedGetResourceMetric
      message: the server is currently unable to handle the request (get pods.metrics.k8s.io))",
    .good = kWorkingHpa,
};

constexpr const Rule* kRules[] = {&kKedaNotReady,         &kKedaOnFallback, &kScalerNotReconciled,
                                  &kHpaMetricUnavailable, &kHpaSharesPods,  &kHpaCannotScale,
                                  &kMetricsApiUnavailable};

constexpr RuleSet kStatusRules = {
    .title = "Scalers that have stopped",
    .kinds = {Kind::kScaledObject, Kind::kScaledJob, Kind::kHttpScaledObject, Kind::kHorizontalPodAutoscaler},
    .rules = kRules,
};

}  // namespace scalegate::validation
