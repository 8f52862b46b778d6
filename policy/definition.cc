#include <algorithm>

#include <fmt/core.h>

#include "base/wording.h"
#include "policy/rules.h"
#include "policy/scaling_policy.h"
#include "validation/triggers/catalog/catalog.h"

namespace scalegate::policy {

constexpr Rule kPolicyValue = {
    .id = "policy-value",
    .severity = Severity::kDeny,
    .what = "A field of a ScalingPolicy is missing, out of range, or not one of its choices.",
    .why = "A policy that cannot be read is skipped as a whole, so it would enforce nothing.",
    .bad = "kind: ScalingPolicy\nspec: {action: Block, limits: {maxReplicas: 50}}\n",
    .good = "kind: ScalingPolicy\nspec: {action: Deny, limits: {maxReplicas: 50}}\n",
};

constexpr Rule kPolicySelector = {
    .id = "policy-selector",
    .severity = Severity::kDeny,
    .what = "A policy's `namespaceSelector` or `objectSelector` is not a valid label selector.",
    .why = "scalegate cannot tell which objects the policy applies to.",
    .bad = R"(kind: ScalingPolicy
spec:
  namespaceSelector:
    matchExpressions: [{key: tier, operator: Equals, values: [shared]}]
)",
    .good = R"(kind: ScalingPolicy
spec:
  namespaceSelector:
    matchExpressions: [{key: tier, operator: In, values: [shared]}]
)",
};

constexpr Rule kPolicyUnknownRule = {
    .id = "policy-unknown-rule",
    .severity = Severity::kDeny,
    .what = "A policy's `rules`, or one of its exemptions, names a rule that does not exist.",
    .why = "A misspelt id would silently do nothing.",
    .bad = "kind: ScalingPolicy\nspec: {rules: {literal-pasword: Deny}}\n",
    .good = "kind: ScalingPolicy\nspec: {rules: {literal-password: Deny}}\n",
};

constexpr Rule kPolicyDefaultBreaksLimit = {
    .id = "policy-default-breaks-limit",
    .severity = Severity::kDeny,
    .what = "One of a policy's defaults is outside its own limits.",
    .why = "Every scaler that took the default would break the policy.",
    .bad = "kind: ScalingPolicy\nspec: {limits: {maxReplicas: 10}, defaults: {maxReplicas: 20}}\n",
    .good = "kind: ScalingPolicy\nspec: {limits: {maxReplicas: 50}, defaults: {maxReplicas: 20}}\n",
};

constexpr Rule kPolicyExpression = {
    .id = "policy-expression",
    .severity = Severity::kDeny,
    .what =
        "A validation's expression does not parse, names an unknown field, is not a condition, or may cost "
        "too much.",
    .why = "It would fail on every scaler that the policy selects, or slow every write.",
    .bad = R"(kind: ScalingPolicy
spec:
  validations: [{name: stay-warm, expression: scaling.minimum >= 1}]
)",
    .good = R"(kind: ScalingPolicy
spec:
  validations: [{name: stay-warm, expression: scaling.min >= 1}]
)",
};

constexpr Rule kPolicyUnknownField = {
    .id = "policy-unknown-field",
    .severity = Severity::kWarn,
    .what = "A validation reads a field of `spec` that none of the kinds it applies to has.",
    .why = "The field is always absent, so the validation passes every scaler or fails every one.",
    .bad = R"(kind: ScalingPolicy
spec:
  validations: [{name: cool-down, expression: "object.spec.?coolDownPeriod.orValue(300) >= 60"}]
)",
    .good = R"(kind: ScalingPolicy
spec:
  validations: [{name: cool-down, expression: "object.spec.?cooldownPeriod.orValue(300) >= 60"}]
)",
};

constexpr Rule kPolicyNoEffect = {
    .id = "policy-no-effect",
    .severity = Severity::kWarn,
    .what = "An entry of a policy can never apply.",
    .why =
        "An exemption lifts only its own policy's findings, a misspelt trigger type permits nothing, and no "
        "policy changes how policies are judged.",
    .bad = R"(kind: ScalingPolicy
spec:
  exemptions: [{namespace: payments, rules: [literal-password]}]
)",
    .good = R"(kind: ScalingPolicy
spec:
  rules: {literal-password: Deny}
  exemptions: [{namespace: payments, rules: [literal-password]}]
)",
};

constexpr Rule kPolicyDefaultsStillApply = {
    .id = "policy-defaults-still-apply",
    .severity = Severity::kWarn,
    .what = "A policy has `defaults`, and its `action` is `Audit` or `Warn`.",
    .why =
        "Such a policy looks like a trial that changes nothing, but its defaults are written into new "
        "scalers.",
    .bad =
        "kind: ScalingPolicy\nspec: {action: Audit, limits: {maxReplicas: 50}, defaults: {maxReplicas: "
        "20}}\n",
    .good = "kind: ScalingPolicy\nspec: {action: Audit, limits: {maxReplicas: 50}}\n",
};

namespace {

constexpr uint64_t kMaxCompileCost = 250'000;

// Only a warning, and no part of ReadPolicy, because the catalog may be older than the cluster's KEDA.
void CheckTriggerTypes(const Field& list, const triggers::ScalerCatalog& catalog, Report& report) {
  std::vector<std::string_view> known(catalog.types().begin(), catalog.types().end());
  known.insert(known.end(), {"http", "pods", "object"});
  for (const Field& type : list.items()) {
    if (!type.value().is_string() || std::ranges::find(known, type.string()) != known.end()) continue;
    const auto nearest = NearestMatch(type.string(), known);
    report.Add(kPolicyNoEffect, type, fmt::format("no trigger has the type {}", Quote(type.string())),
               nearest ? fmt::format("did you mean {}?", Quote(*nearest)) : "remove it");
  }
}

void CheckDefinition(const validation::RuleInput& input, Report& report) {
  const ScalingPolicy policy = ReadPolicy(input.subject.root(), kMaxCompileCost, report);
  const defaults::CentralDefaults& defaults = policy.defaults;
  if (policy.action != Severity::kDeny &&
      (defaults.max_replicas || defaults.polling_interval || defaults.cooldown_period)) {
    const Field spec = input.subject.spec();
    report
        .Add(kPolicyDefaultsStillApply, spec["defaults"],
             fmt::format("defaults change new scalers even though the action is {}", spec["action"].string()),
             "remove them during a trial, or move them to a policy of their own")
        .part = Part::kKey;
  }
  CheckTriggerTypes(input.subject.spec()["limits"]["triggerTypes"], input.catalog, report);
}

constexpr const Rule* kRules[] = {
    &kPolicyValue,      &kPolicySelector,     &kPolicyUnknownRule, &kPolicyDefaultBreaksLimit,
    &kPolicyExpression, &kPolicyUnknownField, &kPolicyNoEffect,    &kPolicyDefaultsStillApply};

}  // namespace

constexpr validation::RuleSet kDefinitionRules = {
    .title = "ScalingPolicy", .kinds = {Kind::kScalingPolicy}, .rules = kRules, .check = CheckDefinition};

}  // namespace scalegate::policy
