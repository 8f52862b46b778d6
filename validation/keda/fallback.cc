#include <fmt/core.h>

#include "validation/checks.h"
#include "validation/keda/rules.h"
#include "validation/workload/rules.h"

namespace scalegate::validation {

constexpr Rule kIneffectiveFallback = {
    .id = "ineffective-fallback",
    .severity = Severity::kWarn,
    .what = "A fallback above the maximum, or one that does not apply to the triggers.",
    .why =
        "The HPA caps a fallback at maxReplicaCount. It measures cpu and memory itself, so KEDA never sees "
        "them fail. Before 2.18, a fallback skips metrics of type Value.",
    .bad = "kind: ScaledObject\nspec: {maxReplicaCount: 10, fallback: {failureThreshold: 3, replicas: 20}}",
    .good = "kind: ScaledObject\nspec: {maxReplicaCount: 20, fallback: {failureThreshold: 3, replicas: 20}}",
};

namespace {

constexpr Rule kInvalidFallback = {
    .id = "invalid-fallback",
    .severity = Severity::kDeny,
    .what = "A negative fallback count, or the scalingModifiers behavior without a formula.",
    .why =
        "KEDA cannot apply either when a scaler fails, which is when the fallback is needed. "
        "Before 2.20 it stores a negative count, and scales without a fallback.",
    .bad = "kind: ScaledObject\nspec: {fallback: {failureThreshold: 3, replicas: -1}}",
    .good = "kind: ScaledObject\nspec: {fallback: {failureThreshold: 3, replicas: 4}}",
};

void CheckMetricTypes(const RuleInput& input, Report& report) {
  const auto check = [&](const Field& type) {
    if (type.string() != "Value" || input.release.Since(KedaRelease::k2_18)) return;
    report.Add(kIneffectiveFallback, type, "before KEDA 2.18, spec.fallback skips a metric of type \"Value\"",
               "use \"AverageValue\", with a target for each replica, or upgrade KEDA");
  };
  // Before 2.17, each trigger's own type counts even under a formula.
  if (UsesModifiers(input.subject) && input.release.Since(KedaRelease::k2_17)) {
    return check(input.subject.spec().Walk("advanced.scalingModifiers.metricType"));
  }
  for (const Field& trigger : input.subject.triggers().items()) {
    if (!IsResourceTrigger(trigger["type"].string())) check(trigger["metricType"]);
  }
}

void CheckFallback(const RuleInput& input, Report& report) {
  const Subject& subject = input.subject;
  const Field fallback = subject.spec()["fallback"];
  if (!fallback.value().is_object()) return;

  const auto fits = [&](const Field& count) {
    return CheckRange(kInvalidFallback, count, IsBelowCrdFloor(input, count, 0) ? 0 : INT32_MIN, INT32_MAX,
                      report);
  };
  fits(fallback["failureThreshold"]);
  const Field replicas = fallback["replicas"];
  const int64_t max = subject.bounds().value().max;
  if (fits(replicas) && replicas.integer() > max && fallback["behavior"].value() != "currentReplicas") {
    report
        .Add(kIneffectiveFallback, replicas,
             input.release.Since(KedaRelease::k2_17)
                 ? fmt::format("the HPA caps {} at the maximum of {}", *replicas.integer(), max)
                 : fmt::format("before KEDA 2.17, the count swings between {} and the maximum of {}",
                               *replicas.integer(), max),
             "lower it, or raise spec.maxReplicaCount")
        .RestsOn(max);
  }
  if (fallback["behavior"].string() == "scalingModifiers" &&
      subject.spec().Walk("advanced.scalingModifiers.formula").string().empty() &&
      input.release.Since(KedaRelease::k2_20)) {
    report.Add(kInvalidFallback, fallback["behavior"], "\"scalingModifiers\" needs a formula to fall back on",
               "set spec.advanced.scalingModifiers.formula, or use \"static\"");
  }
  if (HasOnlyResourceTriggers(subject)) {
    report.Add(kIneffectiveFallback, fallback,
               "a fallback never applies to cpu or memory, the only triggers here", "remove it");
  }
  CheckMetricTypes(input, report);
}

constexpr const Rule* kRules[] = {&kInvalidFallback, &kIneffectiveFallback};

}  // namespace

constexpr RuleSet kFallbackRules = {
    .title = "Fallback", .kinds = {Kind::kScaledObject}, .rules = kRules, .check = CheckFallback};

}  // namespace scalegate::validation
