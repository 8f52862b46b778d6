#include <fmt/core.h>

#include "validation/checks.h"
#include "validation/keda/rules.h"

namespace scalegate::validation {
namespace {

constexpr Rule kInvalidFallback = {
    .id = "invalid-fallback",
    .severity = Severity::kDeny,
    .what = "A negative fallback count, or the scalingModifiers behavior without a formula.",
    .why = "KEDA cannot apply either when a scaler fails, which is when the fallback is needed.",
    .bad = "kind: ScaledObject\nspec: {fallback: {failureThreshold: 3, replicas: -1}}",
    .good = "kind: ScaledObject\nspec: {fallback: {failureThreshold: 3, replicas: 4}}",
};

constexpr Rule kIneffectiveFallback = {
    .id = "ineffective-fallback",
    .severity = Severity::kWarn,
    .what = "A fallback above the maximum, or with only cpu and memory triggers.",
    .why =
        "The HPA caps a fallback at maxReplicaCount. It measures cpu and memory itself, so KEDA never sees "
        "them fail.",
    .bad = "kind: ScaledObject\nspec: {maxReplicaCount: 10, fallback: {failureThreshold: 3, replicas: 20}}",
    .good = "kind: ScaledObject\nspec: {maxReplicaCount: 20, fallback: {failureThreshold: 3, replicas: 20}}",
};

void CheckFallback(const RuleInput& input, Report& report) {
  const Subject& subject = input.subject;
  const Field fallback = subject.spec()["fallback"];
  if (!fallback.value().is_object()) return;

  CheckRange(kInvalidFallback, fallback["failureThreshold"], 0, INT32_MAX, report);
  const Field replicas = fallback["replicas"];
  const int64_t max = subject.bounds().value().max;
  if (CheckRange(kInvalidFallback, replicas, 0, INT32_MAX, report) && replicas.integer() > max) {
    report
        .Add(kIneffectiveFallback, replicas,
             fmt::format("the HPA caps {} at the maximum of {}", *replicas.integer(), max),
             "lower it, or raise spec.maxReplicaCount")
        .RestsOn(max);
  }
  if (fallback["behavior"].string() == "scalingModifiers" &&
      subject.spec().Walk("advanced.scalingModifiers.formula").string().empty()) {
    report.Add(kInvalidFallback, fallback["behavior"], "\"scalingModifiers\" needs a formula to fall back on",
               "set spec.advanced.scalingModifiers.formula, or use \"static\"");
  }
  if (HasOnlyResourceTriggers(subject)) {
    report.Add(kIneffectiveFallback, fallback,
               "a fallback never applies to cpu or memory, the only triggers here", "remove it");
  }
}

constexpr const Rule* kRules[] = {&kInvalidFallback, &kIneffectiveFallback};

}  // namespace

constexpr RuleSet kFallbackRules = {
    .title = "Fallback", .kinds = {Kind::kScaledObject}, .rules = kRules, .check = CheckFallback};

}  // namespace scalegate::validation
