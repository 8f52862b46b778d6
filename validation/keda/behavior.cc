#include <fmt/core.h>

#include "base/text.h"
#include "validation/checks.h"
#include "validation/keda/rules.h"

namespace scalegate::validation {
namespace {

constexpr Rule kInvalidBehavior = {
    .id = "invalid-behavior",
    .severity = Severity::kDeny,
    .what = "A scaling behavior that the API server refuses in an HPA.",
    .why =
        "KEDA copies it into the HPA, which is then never created. A window lasts at most 3600 seconds and a "
        "policy's period at most 1800.",
    .bad = R"(kind: ScaledObject
spec: {advanced: {horizontalPodAutoscalerConfig: {behavior: {scaleDown: {stabilizationWindowSeconds: 7200}}}}})",
    .good = R"(kind: ScaledObject
spec: {advanced: {horizontalPodAutoscalerConfig: {behavior: {scaleDown: {stabilizationWindowSeconds: 3600}}}}})",
};

constexpr int64_t kMaxWindowSeconds = 3600;
constexpr int64_t kMaxPeriodSeconds = 1800;

void CheckPolicy(const Field& policy, Report& report) {
  for (const char* key : {"type", "value", "periodSeconds"}) {
    if (!policy[key].present() || policy[key].value() == "") {
      report.Add(kInvalidBehavior, policy[key], fmt::format("{} is required in an HPA policy", key),
                 "set it");
    }
  }
  CheckChoice(kInvalidBehavior, policy["type"], "a type of HPA policy", {"Pods", "Percent"}, report);
  CheckRange(kInvalidBehavior, policy["value"], 1, INT32_MAX, report);
  CheckRange(kInvalidBehavior, policy["periodSeconds"], 1, kMaxPeriodSeconds, report);
}

void CheckTolerance(const Field& tolerance, Report& report) {
  const std::optional<Quantity> quantity = Quantity::Parse(Trim(tolerance.string()));
  if (tolerance.value().is_string() ? !quantity || *quantity < Quantity()
                                    : tolerance.value().number().value_or(0) < 0) {
    report.Add(kInvalidBehavior, tolerance, "a tolerance must be a quantity of 0 or more",
               "write 5% as \"0.05\"");
  }
}

void CheckBehavior(const RuleInput& input, Report& report) {
  const bool is_hpa = input.subject.kind() == Kind::kHorizontalPodAutoscaler;
  const Field behavior =
      input.subject.spec().Walk(is_hpa ? "behavior" : "advanced.horizontalPodAutoscalerConfig.behavior");
  if (!behavior.present()) return;
  for (const char* direction : {"scaleUp", "scaleDown"}) {
    const Field rules = behavior[direction];
    CheckRange(kInvalidBehavior, rules["stabilizationWindowSeconds"], 0, kMaxWindowSeconds, report);
    CheckChoice(kInvalidBehavior, rules["selectPolicy"], "a way to select a policy",
                {"Max", "Min", "Disabled"}, report);
    if (const Field select = rules["selectPolicy"]; select.value() == "") {
      report
          .Add(kInvalidBehavior, select, "an HPA refuses an empty selectPolicy",
               "remove it to get the default, \"Max\"")
          .edit = Edit::Remove(select.path());
    }
    // KEDA drops an empty list on the way to its HPA.
    if (const Field policies = rules["policies"]; is_hpa && policies.value() == Array()) {
      report.Add(kInvalidBehavior, policies, "an HPA refuses an empty list of policies",
                 "add a policy, or remove the list to get the defaults");
    }
    CheckTolerance(rules["tolerance"], report);
    for (const Field& policy : rules["policies"].items()) CheckPolicy(policy, report);
  }
}

constexpr const Rule* kRules[] = {&kInvalidBehavior};

}  // namespace

constexpr RuleSet kBehaviorRules = {.title = "HPA behavior",
                                    .kinds = {Kind::kScaledObject, Kind::kHorizontalPodAutoscaler},
                                    .rules = kRules,
                                    .check = CheckBehavior};

}  // namespace scalegate::validation
