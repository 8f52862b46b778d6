#pragma once

#include "validation/rule_set.h"

// The rules that judge a ScalingPolicy itself.
namespace scalegate::policy {

extern const Rule kPolicyValue;
extern const Rule kPolicySelector;
extern const Rule kPolicyUnknownRule;
extern const Rule kPolicyDefaultBreaksLimit;
extern const Rule kPolicyExpression;
extern const Rule kPolicyNoEffect;

extern const validation::RuleSet kPolicyDefinitionRules;

}  // namespace scalegate::policy
