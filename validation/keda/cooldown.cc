#include <fmt/core.h>

#include "defaults/draft.h"
#include "validation/keda/rules.h"

namespace scalegate::validation {
namespace {

constexpr Rule kCooldownUnused = {
    .id = "cooldown-unused",
    .severity = Severity::kWarn,
    .what =
        "A cooldown on a workload that never scales to zero. KEDA's default is not reported, nor a cooldown "
        "beside a scale-down window.",
    .why =
        "KEDA reads it only on the way to zero. Any other scale-down waits for the HPA's window of 300 "
        "seconds.",
    .bad = "kind: ScaledObject\nspec: {minReplicaCount: 2, cooldownPeriod: 60}",
    .good = R"(kind: ScaledObject
spec:
  minReplicaCount: 2
  advanced: {horizontalPodAutoscalerConfig: {behavior: {scaleDown: {stabilizationWindowSeconds: 60}}}})",
};

// Both KEDA's cooldown and the HPA's window.
constexpr int64_t kDefaultSeconds = 300;
constexpr std::string_view kWindow =
    "advanced.horizontalPodAutoscalerConfig.behavior.scaleDown.stabilizationWindowSeconds";

Field CooldownOf(const Subject& subject) {
  if (subject.kind() == Kind::kFunction) return subject.spec().Walk("scale.keda.cooldownPeriod");
  return subject.spec()[subject.kind() == Kind::kHttpScaledObject ? "scaledownPeriod" : "cooldownPeriod"];
}

void CheckCooldown(const RuleInput& input, Report& report) {
  const Subject& subject = input.subject;
  const Field cooldown = CooldownOf(subject);
  const Field initial = subject.spec()["initialCooldownPeriod"];
  const bool sets_cooldown = cooldown.integer() > 0 && cooldown.integer() != kDefaultSeconds;
  if (!sets_cooldown && initial.integer().value_or(0) <= 0) return;
  const std::optional<Bounds> bounds = subject.bounds();
  if (!bounds || bounds->min <= 0 || bounds->min >= bounds->max || !subject.target() ||
      subject.OnlyRoutes() || subject.spec()["idleReplicaCount"].present())
    return;
  const std::string why =
      fmt::format("this delays only the step to zero, which a minimum of {} rules out", bounds->min);
  const bool is_from_policy =
      defaults::RecordedDefault(subject.object(), cooldown.path().ToString()) == cooldown.value();
  if (sets_cooldown && !is_from_policy && !subject.spec().Walk(kWindow).present()) {
    report.Add(
        kCooldownUnused, cooldown, fmt::format("{}, so scaling down waits the HPA's 300 seconds", why),
        subject.kind() == Kind::kScaledObject ? fmt::format("set spec.{} instead", kWindow) : "remove it");
  }
  if (initial.integer() > 0) report.Add(kCooldownUnused, initial, why, "remove it");
}

constexpr const Rule* kRules[] = {&kCooldownUnused};

}  // namespace

constexpr RuleSet kCooldownRules = {.title = "Cooldown",
                                    .kinds = {Kind::kScaledObject, Kind::kHttpScaledObject, Kind::kFunction},
                                    .rules = kRules,
                                    .check = CheckCooldown};

}  // namespace scalegate::validation
