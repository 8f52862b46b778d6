#include "policy/rule_table.h"

#include <algorithm>

#include "policy/rules.h"
#include "validation/apply_rules.h"
#include "validation/function/rules.h"
#include "validation/http/rules.h"
#include "validation/keda/rules.h"
#include "validation/keda/secret_keys.h"
#include "validation/keda/status_rules.h"
#include "validation/neighbours/rules.h"
#include "validation/schema/rules.h"
#include "validation/triggers/rules.h"
#include "validation/upgrade_changes.h"
#include "validation/workload/deletion.h"
#include "validation/workload/rules.h"

namespace scalegate::policy {
namespace {

using namespace validation;

constexpr const RuleSet* kTable[] = {
    &kSchemaRules,  //
    &kNameRules,
    &kReplicaRules,
    &kFunctionScaleRules,
    &kFunctionKafkaRules,
    &kFunctionEnvRules,
    &kFunctionPodRules,
    &kFunctionDeployRules,
    &kLegacyLayoutRules,
    &kCooldownRules,
    &kFallbackRules,
    &kPauseRules,
    &kBehaviorRules,
    &kHpaRules,
    &triggers::kTriggerRules,
    &triggers::kModifierRules,
    &kScaledJobRules,
    &kHttpMetricRules,
    &kHttpBackendRules,
    &kHttpRoutingRules,
    &kHttpTriggerRules,
    &kEventRules,
    &kAuthenticationRules,
    &kSecretStoreRules,
    &kSecretKeyRules,
    &kTargetRules,
    &kContainerRules,
    &kRequestRules,
    &kOneScalerRules,
    &kDeletionRules,
    &kReplicaOwnerRules,
    &kPodOwnerRules,
    &kCapacityRules,
    &kReleaseRules,
    &kUpgradeRules,
    &kStatusRules,
    &kDefinitionRules,
    &kLimitRules,
};

}  // namespace

std::span<const RuleSet* const> RuleTable() { return kTable; }

std::span<const Rule* const> AllRules() {
  static const std::vector<const Rule*> rules = [] {
    std::vector<const Rule*> all;
    for (const RuleSet* set : kTable) all.insert(all.end(), set->rules.begin(), set->rules.end());
    return all;
  }();
  return rules;
}

const Rule* FindRule(std::string_view id) {
  const auto found = std::ranges::find(AllRules(), id, &Rule::id);
  return found == AllRules().end() ? nullptr : *found;
}

}  // namespace scalegate::policy
