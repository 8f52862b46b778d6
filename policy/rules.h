#pragma once

#include "validation/rule_set.h"

namespace scalegate::policy {

// About a ScalingPolicy itself.
extern const validation::RuleSet kDefinitionRules;
extern const Rule kPolicyValue;
extern const Rule kPolicySelector;
extern const Rule kPolicyUnknownRule;
extern const Rule kPolicyDefaultBreaksLimit;
extern const Rule kPolicyExpression;
extern const Rule kPolicyUnknownField;
extern const Rule kPolicyNoEffect;
extern const Rule kPolicyDefaultsStillApply;

// About the scalers that a policy selects. PolicySet applies them.
extern const validation::RuleSet kLimitRules;
extern const Rule kMaxReplicas;
extern const Rule kNamespaceReplicas;
extern const Rule kMinPollingInterval;
extern const Rule kTriggerTypes;
extern const Rule kClusterAuthentications;
extern const Rule kValidationFailed;
extern const Rule kValidationError;

}  // namespace scalegate::policy
