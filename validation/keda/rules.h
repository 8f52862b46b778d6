#pragma once

#include "validation/rule_set.h"

// Rules on the fields of KEDA's kinds, other than triggers.
namespace scalegate::validation {

extern const RuleSet kFallbackRules;
extern const RuleSet kPauseRules;
extern const RuleSet kBehaviorRules;
extern const RuleSet kScaledJobRules;
extern const RuleSet kEventRules;
extern const RuleSet kAuthenticationRules;

}  // namespace scalegate::validation
