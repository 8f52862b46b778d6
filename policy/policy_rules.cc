#include "policy/policy_rules.h"

#include <array>

#include "policy/definition_rules.h"
#include "policy/limits.h"
#include "policy/validations.h"
#include "validation/workload/capacity.h"

namespace scalegate::policy {

std::span<const validation::RuleSet* const> PolicyRuleSets() {
  static constexpr std::array kSets = {&validation::kCapacityRules, &kPolicyDefinitionRules};
  return kSets;
}

std::span<const Rule* const> LimitRules() {
  static constexpr std::array kRules = {&kMaxReplicas,    &kNamespaceReplicas,      &kMinPollingInterval,
                                        &kTriggerTypes,   &kClusterAuthentications, &kValidationFailed,
                                        &kValidationError};
  return kRules;
}

}  // namespace scalegate::policy
