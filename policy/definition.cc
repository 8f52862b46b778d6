#include "policy/definition.h"

#include <algorithm>

#include <fmt/core.h>

#include "base/wording.h"
#include "policy/scaling_policy.h"
#include "validation/policy/rules.h"
#include "validation/triggers/catalog/catalog.h"

namespace scalegate::policy {

namespace {

constexpr uint64_t kMaxCompileCost = 250'000;

// Only a warning, and no part of ReadPolicy, because the catalog may be older than the cluster's KEDA.
void CheckTriggerTypes(const Field& list, const triggers::ScalerCatalog& catalog, Report& report) {
  std::vector<std::string_view> known(catalog.types().begin(), catalog.types().end());
  known.insert(known.end(), {"http", "pods", "object"});
  for (const Field& type : list.items()) {
    if (!type.value().is_string() || std::ranges::find(known, type.string()) != known.end()) continue;
    const auto nearest = NearestMatch(type.string(), known);
    report.Add(validation::kPolicyNoEffect, type,
               fmt::format("no trigger has the type {}", Quote(type.string())),
               nearest ? fmt::format("did you mean {}?", Quote(*nearest)) : "remove it");
  }
}

}  // namespace

void CheckDefinition(const validation::RuleInput& input, Report& report) {
  const ScalingPolicy policy = ReadPolicy(input.subject.root(), kMaxCompileCost, report);
  const defaults::CentralDefaults& defaults = policy.defaults;
  if (policy.action != Severity::kDeny &&
      (defaults.max_replicas || defaults.polling_interval || defaults.cooldown_period)) {
    const Field spec = input.subject.spec();
    report
        .Add(validation::kPolicyDefaultsStillApply, spec["defaults"],
             fmt::format("defaults change new scalers even though the action is {}", spec["action"].string()),
             "remove them during a trial, or move them to a policy of their own")
        .part = Part::kKey;
  }
  CheckTriggerTypes(input.subject.spec()["limits"]["triggerTypes"], input.catalog, report);
}

}  // namespace scalegate::policy
