#pragma once

#include "validation/rule_set.h"

// The rules that policy/ reports. They are declared here, so that one table holds every rule.
namespace scalegate::validation {

extern const RuleSet kPolicyDefinitionRules;
extern const Rule kPolicyValue;
extern const Rule kPolicySelector;
extern const Rule kPolicyUnknownRule;
extern const Rule kPolicyDefaultBreaksLimit;
extern const Rule kPolicyExpression;
extern const Rule kPolicyUnknownField;
extern const Rule kPolicyNoEffect;
extern const Rule kPolicyDefaultsStillApply;

extern const RuleSet kLimitRules;
extern const Rule kMaxReplicas;
extern const Rule kNamespaceReplicas;
extern const Rule kMinPollingInterval;
extern const Rule kTriggerTypes;
extern const Rule kClusterAuthentications;
extern const Rule kValidationFailed;
extern const Rule kValidationError;

}  // namespace scalegate::validation
