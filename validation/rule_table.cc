#include "validation/rule_table.h"

#include "validation/function/rules.h"
#include "validation/keda/rules.h"
#include "validation/schema/rules.h"
#include "validation/triggers/rules.h"
#include "validation/workload/rules.h"

namespace scalegate::validation {
namespace {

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
    &kFallbackRules,
    &kPauseRules,
    &kBehaviorRules,
    &triggers::kTriggerRules,
    &triggers::kModifierRules,
    &kScaledJobRules,
    &kHttpRules,
    &kAuthenticationRules,
    &kTargetRules,
    &kContainerRules,
    &kRequestRules,
    &kOneScalerRules,
};

}  // namespace

std::span<const RuleSet* const> RuleTable() { return kTable; }

void ApplyRules(const RuleInput& input, Report& report) {
  for (const RuleSet* set : kTable) {
    if (set->kinds.Contains(input.subject.kind())) set->check(input, report);
  }
}

}  // namespace scalegate::validation
